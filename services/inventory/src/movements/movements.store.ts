import type { Movement } from '@sanad/contracts';
import type { StoreScope } from '../common/table.store';
import { MOVEMENTS } from '../ledger/ledger.store';

/** The references that the index `movements_by_reference` leaves out. */
const SANADS_OWN = /^(order|reservation|relocation|count):/;

/** Every movement that has one of these items and one of these references, oldest first for each balance. */
export async function referencedMovements(
  scope: StoreScope,
  wanted: { item: string; reference: string }[],
): Promise<Movement[]> {
  if (wanted.length === 0) return [];
  const references = wanted.map(({ reference }) => reference);
  // A caller's reference may look like one of Sanad's. Then the item's own movements are searched.
  const indexed = references.some((reference) => SANADS_OWN.test(reference))
    ? ''
    : `AND reference !~ '${SANADS_OWN.source}'`;
  const rest = `AND reference = ANY ($2) AND item = ANY ($3) ${indexed} ORDER BY seq`;
  const items = wanted.map(({ item }) => item);
  return MOVEMENTS.select(scope, rest, references, items);
}

/** Newest first. Returns one more than `limit`, if there is a next page. */
export function listMovements(
  scope: StoreScope,
  query: { item: string; location?: string; limit: number },
  locations: string[] | null,
  [beforeLocation, beforeSeq]: string[],
): Promise<Movement[]> {
  const rest = `AND item = $2 AND ($3::text IS NULL OR location = $3) AND ($4::text IS NULL OR (location, seq) < ($4, $5))
     AND ($6::text[] IS NULL OR location = ANY ($6)) ORDER BY location DESC, seq DESC LIMIT ${query.limit + 1}`;
  return MOVEMENTS.select(scope, rest, query.item, query.location, beforeLocation, beforeSeq, locations);
}
