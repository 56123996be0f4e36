import type { Instant, MatchedLine, OrderStockLine } from '@sanad/contracts';
import { isSallaItem, productOf } from '@sanad/salla';
import { hash } from 'node:crypto';
import { type Catalog, currentAmong, type EarlierBundle, type Part } from '../catalog/catalog';
import { hasLocation, stockBranchesOf, type StoreCopy } from '../store-copy/store-copy';
import type { Match, OrderRecord } from './order-record';

export interface MatchContext {
  store: StoreCopy;
  catalog: Catalog;
  /** The items that a person chose, by label. */
  mappings: Map<string, string>;
  /** Of the bundles in other channels' orders, oldest first. */
  earlierBundles?: EarlierBundle[];
}

/** All that a line says of its item. */
export const labelOf = ({ item, sku, name }: OrderStockLine): string =>
  hash('sha1', JSON.stringify([item, sku, name]), 'base64');

/** A line that names a product cannot mean another of Salla's that happens to share its SKU. */
export function itemsWithSkuOf({ item, sku }: OrderStockLine, { store, catalog }: MatchContext): string[] {
  const ids = currentAmong(sku ? catalog.withSku(sku) : [], store.swept_at).map((found) => found.item);
  return ids.filter((id) => item === null || !isSallaItem(id) || productOf(id) === productOf(item));
}

/** A match is kept once made, so that a SKU which is renamed later moves nothing. Only Salla's own report replaces it. */
function itemOf(
  line: OrderStockLine,
  known: Match | undefined,
  context: MatchContext,
): Pick<Match, 'item' | 'item_by'> {
  const named = line.item && [line.item, productOf(line.item)].find((id) => context.catalog.get(id));
  if (named && known?.item_by !== 'person') return { item: named, item_by: 'order' };
  if (known?.item) return { item: known.item, item_by: known.item_by };
  const mapped = context.mappings.get(labelOf(line));
  if (mapped) return { item: mapped, item_by: 'mapping' };
  const [only, another] = itemsWithSkuOf(line, context);
  return only && !another ? { item: only, item_by: 'sku' } : { item: null, item_by: null };
}

function locationOf(
  { location, located_by_filter }: OrderStockLine,
  known: Match | undefined,
  store: StoreCopy,
): Pick<Match, 'location' | 'location_by'> {
  if (location && hasLocation(store, location) && !(located_by_filter && known?.location_by === 'person'))
    return { location, location_by: located_by_filter ? 'branch_filter' : 'order' };
  const branches = stockBranchesOf(store);
  // It names a branch that has yet to be read, so it is at none of those that have been.
  if (location && branches.length > 0 && known?.location_by !== 'person')
    return { location: null, location_by: null };
  if (known?.location) return { location: known.location, location_by: known.location_by };
  const [only, another] = branches.length > 0 ? branches : store.locations.filter(({ active }) => active);
  return only && !another
    ? { location: only.id, location_by: 'only_location' }
    : { location: null, location_by: null };
}

function partsAt(
  item: string,
  moment: Instant | undefined,
  { catalog, earlierBundles }: MatchContext,
): Part[] | null {
  const earlier =
    moment && earlierBundles?.find((bundle) => bundle.item === item && bundle.replaced_at > moment);
  return earlier ? catalog.partsIn(earlier.components) : catalog.partsOf(item);
}

/** Another channel names its items exactly, so they are read as its reservation read them. It is `heldAt` if it names no location. */
export function matchReservedLine(
  line: OrderStockLine,
  known: Match | undefined,
  context: MatchContext,
  heldAt: string | undefined,
  reservedAt?: Instant,
): Match {
  const { item, item_by } = known?.item ? known : { item: line.item, item_by: 'order' as const };
  const parts = item === null ? null : (known?.parts ?? partsAt(item, reservedAt, context));
  const location = line.location ?? known?.location ?? heldAt ?? line.allocation?.[0]?.location ?? null;
  const location_by = line.location ? 'order' : (known?.location_by ?? (location ? 'order' : null));

  let unmatched: Match['unmatched'] = null;
  if (item === null) unmatched = 'item_unknown';
  else if (parts === null) unmatched = 'components_unknown';
  else if (location === null && parts.length > 0) unmatched = 'location_unknown';
  return { line_id: line.id, item, item_by: item ? item_by : null, parts, location, location_by, unmatched };
}

export function matchLine(line: OrderStockLine, known: Match | undefined, context: MatchContext): Match {
  const { store, catalog } = context;
  let found = itemOf(line, known, context);
  // Until the first sweep ends, its SKU's twin or its branch's anchor may be still to come.
  if (found.item !== known?.item && store.swept_at === null && catalog.get(found.item ?? '')?.listed_at)
    found = { item: null, item_by: null };
  const { item } = found;
  const parts = item === null ? null : ((item === known?.item ? known.parts : null) ?? catalog.partsOf(item));
  const place = locationOf(line, known, store);

  let unmatched: Match['unmatched'] = null;
  if (item === null) unmatched = itemsWithSkuOf(line, context).length > 1 ? 'sku_ambiguous' : 'item_unknown';
  else if (parts === null) unmatched = 'components_unknown';
  else if (place.location === null && parts.some(({ pooled }) => !pooled)) unmatched = 'location_unknown';
  return { line_id: line.id, ...found, parts, ...place, unmatched };
}

/** The matches that the order itself lacks: those of lines for which Salla named no item. */
export function matchedItemsOf({ claim, matches }: OrderRecord): MatchedLine[] {
  const unnamed = new Set(claim.lines.flatMap(({ id, item }) => (item === null ? id : [])));
  return matches.flatMap(({ line_id, item }) =>
    item !== null && unnamed.has(line_id) ? { line_id, item } : [],
  );
}
