import type { OrderStockLine } from '@sanad/contracts';
import { type Refusal, refuse } from '@sanad/refusals';
import type { Place } from '../ledger/balance';
import type { StockBatch } from '../stock/stock-batch';
import { hasLocation, locationName, unknownLocation } from '../store-copy/store-copy';
import { itemsWithSkuOf, labelOf } from './match-line';
import type { Match, OrderRecord } from './order-record';
import { MAPPINGS } from './order-stock.store';

/** Remembers the item for other lines that say the same, unless those could as well be another of its variants. */
async function remember(batch: StockBatch, line: OrderStockLine, item: string): Promise<void> {
  const { store, catalog } = batch;
  const twins = itemsWithSkuOf(line, { store, catalog, mappings: new Map() });
  const namesVariant = line.item?.includes(':') ?? false;
  if (item.includes(':') && !namesVariant && (line.sku === null || twins.length > 1)) return;
  await MAPPINGS.upsert(batch, [{ label: labelOf(line), item }]);
  store.rematch_after = '';
}

/** A line's match with the item or location that a person chose.  */
export async function chooseMatch(
  batch: StockBatch,
  { claim, matches }: OrderRecord,
  lineId: string,
  { item, location }: Partial<Place>,
): Promise<Match | Refusal> {
  const at = claim.lines.findIndex(({ id }) => id === lineId);
  const [line, known] = [claim.lines[at], matches[at]];
  if (!line || !known) return refuse('stock_line_not_found', { line: lineId });
  if (!item && !location) return refuse('mapping_is_empty', { field: 'item' });
  if (location && !hasLocation(batch.store, location)) return unknownLocation('location', location);
  if (location && known.location_by === 'order' && location !== known.location)
    return refuse('line_located_by_salla', { location: locationName(batch.store, known.location ?? '') });

  const choice: Match = { ...known, ...(location && { location, location_by: 'person' }) };
  if (item) {
    await batch.load([item], line.sku ? [line.sku] : []);
    if (!batch.catalog.get(item)) return refuse('mapping_item_unknown', { field: 'item', item });
    Object.assign(choice, { item, item_by: 'person', parts: null });
    await remember(batch, line, item);
  }
  return choice;
}
