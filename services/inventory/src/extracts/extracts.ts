import type { Reservation } from '@sanad/contracts';
import { type StockExtract, type StockTimelineData, waitFor } from '@sanad/extracts';
import { sumOf } from '@sanad/money';
import type { StoreScope } from '../common/table.store';
import { type Place, shortOf } from '../ledger/balance';
import { holdsOf } from '../ledger/holds.store';
import type { OrderRecord } from '../orders/order-record';
import { ORDER_STOCK } from '../orders/order-stock.store';
import { RESERVATIONS } from '../reservations/reservations.store';
import type { LoadedStock } from '../stock/loaded-stock';
import type { StoreCopy } from '../store-copy/store-copy';
import { unbookedIn } from './unbooked';

type Waits = StockTimelineData['waits'];

async function readOrders(scope: StoreScope, orderIds: string[]): Promise<[OrderRecord[], Reservation[]]> {
  const reservations = await RESERVATIONS.find(scope, 'order_id', orderIds);
  return [
    await ORDER_STOCK.find(scope, 'order_id', orderIds),
    reservations.sort((a, b) => (a.id < b.id ? -1 : 1)),
  ];
}

/** What is booked and reserved for each order, for reconciliation to compare.  */
export async function extractsOf(stock: LoadedStock, orderIds: string[]): Promise<StockExtract[]> {
  const [records, reservations] = await readOrders(stock, orderIds);
  const empty = (order_id: string): StockExtract => ({
    order_id,
    claim: null,
    unbooked: [],
    reservations: [],
  });
  const extracts = new Map(orderIds.map((id) => [id, empty(id)]));
  for (const record of records) {
    const { order_id, claim } = record;
    const lines = claim.lines.map(({ id, wanted, shipped }) => ({ id, wanted, shipped }));
    const unbooked = unbookedIn(stock.store, record);
    extracts.set(order_id, { ...empty(order_id), claim: { version: claim.version, lines }, unbooked });
  }
  for (const { order_id, id, version, state, lines } of reservations) {
    const held = state === 'held' ? sumOf(lines.map(({ quantity, shipped }) => quantity - shipped)) : 0;
    extracts.get(order_id ?? '')?.reservations.push({ id, version, state, held });
  }
  return [...extracts.values()];
}

function stepsOf(record: OrderRecord | undefined, reservations: Reservation[]): StockTimelineData['steps'] {
  const { totals = [], reships = [] } = record ?? {};
  return [
    ...totals.flatMap(({ item, location, steps }) => steps.map((step) => ({ item, location, ...step }))),
    ...reships.flatMap(({ item, location, held, shipped, since, left_at }) => [
      ...(held > 0 ? [{ item, location, at: since, held, units: 0 }] : []),
      ...(shipped > 0 ? [{ item, location, at: left_at, held: 0, units: -shipped }] : []),
    ]),
    ...reservations.flatMap(({ lines, created_at: at }) =>
      lines.map(({ item, location, quantity }) => ({ item, location, at, held: quantity, units: 0 })),
    ),
  ];
}

/** One for each of the order's holds that stock does not cover. */
async function restockWaits(stock: LoadedStock, orderId: string, places: Place[]): Promise<Waits> {
  const { ledger } = stock;
  await stock.load(places.map(({ item }) => item));
  const short = [...new Set(places.map((place) => ledger.at(place)))].filter(
    (balance) => shortOf(balance) > 0,
  );
  if (short.length === 0) return [];
  const holds = await holdsOf(stock, short);
  return short.flatMap((balance, at) =>
    (holds[at] ?? [])
      .filter((hold) => hold.order_id === orderId && hold.short > 0)
      .map(({ since, short }) =>
        waitFor('restock', since.toISOString(), balance.item, `${ledger.label(balance)} is ${short} short`),
      ),
  );
}

/** One for each line that moves no stock until it is mapped. */
function mappingWaits(store: StoreCopy, record: OrderRecord | undefined): Waits {
  // A store that keeps no stock in Sanad has nothing to match its lines to.
  if (!record?.unmatched_at || store.stocked_since === null) return [];
  return record.matches.flatMap(({ line_id, unmatched }) =>
    unmatched ? waitFor('mapping', record.claim.placed_at, line_id, unmatched) : [],
  );
}

/** What happened to an order's stock, and what it waits for, for the gateway to explain.  */
export async function timelineDataOf(stock: LoadedStock, orderId: string): Promise<StockTimelineData> {
  const [[record], reservations] = await readOrders(stock, [orderId]);
  const places = [
    ...(record?.totals ?? []),
    ...(record?.reships ?? []),
    ...reservations.flatMap(({ lines }) => lines),
  ];
  const waits = [...(await restockWaits(stock, orderId, places)), ...mappingWaits(stock.store, record)];
  return { steps: stepsOf(record, reservations), waits };
}
