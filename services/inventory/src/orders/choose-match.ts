import type { OrderStockLine } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import type { Place } from '../ledger/balance';
import type { Book } from '../ledger/book';
import { Refusal } from '../refusal';
import { hasLocation, unknownLocation } from '../store-copies/store-copy';
import { itemsWithSkuOf, labelOf } from './match-line';
import type { Match, OrderRecord } from './order-record';
import { MAPPINGS } from './order-stocks';

/** Remembers the item for other lines that say the same, unless those could as well be another of its variants. */
async function remember(book: Book, line: OrderStockLine, item: string): Promise<void> {
  const { store, catalogue } = book;
  const twins = itemsWithSkuOf(line, { store, catalogue, mappings: new Map() });
  const namesVariant = line.item?.includes(':') ?? false;
  if (item.includes(':') && !namesVariant && (line.sku === null || twins.length > 1)) return;
  await MAPPINGS.upsert(book.work.manager, book.storeId, [{ label: labelOf(line), item }]);
  store.rematch_after = '';
}

/** A line's match with the item or location that a person chose. Throws if the choice cannot stand. */
export async function chooseMatch(
  book: Book,
  { order_id, claim, matches }: OrderRecord,
  lineId: string,
  { item, location }: Partial<Place>,
): Promise<Match> {
  const at = claim.lines.findIndex(({ id }) => id === lineId);
  const [line, known] = [claim.lines[at], matches[at]];
  if (!line || !known) throw Problem.notFound(`line ${lineId} in order ${order_id}`);
  if (!item && !location) throw Refusal.invalid('item', 'or location must be given').toProblem();
  if (location && !hasLocation(book.store, location)) throw unknownLocation('location', location).toProblem();
  if (location && known.location_by === 'order' && location !== known.location)
    throw new Problem(
      409,
      'located_by_salla',
      `Salla says that this order ships from ${String(known.location)}`,
    );

  const choice: Match = { ...known, ...(location && { location, location_by: 'person' }) };
  if (item) {
    await book.load([item], line.sku ? [line.sku] : []);
    if (!book.catalogue.get(item)) throw Refusal.invalid('item', 'is not an item of this store').toProblem();
    Object.assign(choice, { item, item_by: 'person', parts: null });
    await remember(book, line, item);
  }
  return choice;
}
