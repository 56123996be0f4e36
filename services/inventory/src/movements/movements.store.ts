import type { Movement } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';
import { MOVEMENTS } from '../ledger/ledger.store';

/** The references that the index `movements_by_reference` leaves out. */
const SANADS_OWN = /^(order|reservation|relocation|count):/;

/** Every movement that has one of these items and one of these references, oldest first for each balance. */
export async function referencedMovements(
  manager: EntityManager,
  storeId: string,
  wanted: { item: string; reference: string }[],
): Promise<Movement[]> {
  if (wanted.length === 0) return [];
  const references = wanted.map(({ reference }) => reference);
  // A caller's reference may look like one of Sanad's. Then the item's own movements are searched.
  const indexed = references.some((reference) => SANADS_OWN.test(reference))
    ? ''
    : `AND reference !~ '${SANADS_OWN.source}'`;
  return MOVEMENTS.select(
    manager,
    storeId,
    `AND reference = ANY ($2) AND item = ANY ($3) ${indexed} ORDER BY seq`,
    references,
    wanted.map(({ item }) => item),
  );
}
