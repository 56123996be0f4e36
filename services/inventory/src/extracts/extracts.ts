import type { Reservation } from '@sanad/contracts';
import { type StockExtract, type StockTimelineData, waitFor } from '@sanad/extracts';
import { sumOf } from '@sanad/money';
import type { EntityManager } from 'typeorm';
import { keyOf, type Place, shortOf } from '../ledger/balance';
import { holdsOf } from '../ledger/holds';
import { BALANCES } from '../ledger/ledger.store';
import { ORDER_STOCK, type OrderRecord } from '../orders/order-record';
import { RESERVATIONS } from '../reservations/reservations';
import { readStoreCopy } from '../store-copies/store-copy';
import { unbookedIn } from './unbooked';

async function readOrders(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<[OrderRecord[], Reservation[]]> {
  const reservations = await RESERVATIONS.find(manager, storeId, 'order_id', orderIds);
  return [
    await ORDER_STOCK.find(manager, storeId, 'order_id', orderIds),
    reservations.sort((a, b) => (a.id < b.id ? -1 : 1)),
  ];
}

/** What is booked and reserved for each order, for reconciliation to compare. Call with one snapshot. */
export async function extractsOf(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<StockExtract[]> {
  const copy = await readStoreCopy(manager, storeId);
  const [records, reservations] = await readOrders(manager, storeId, orderIds);
  const extracts = new Map(
    orderIds.map((order_id): [string, StockExtract] => [
      order_id,
      { order_id, claim: null, unbooked: [], reservations: [] },
    ]),
  );
  for (const record of records) {
    const { order_id, claim } = record;
    const lines = claim.lines.map(({ id, wanted, shipped }) => ({ id, wanted, shipped }));
    extracts.set(order_id, {
      order_id,
      claim: { version: claim.version, lines },
      unbooked: unbookedIn(copy, record),
      reservations: [],
    });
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
async function restockWaits(
  manager: EntityManager,
  storeId: string,
  orderId: string,
  places: Place[],
): Promise<StockTimelineData['waits']> {
  const wanted = new Set(places.map(keyOf));
  const items = places.map(({ item }) => item);
  const balances = await BALANCES.find(manager, storeId, 'item', items);
  const short = balances.filter((balance) => wanted.has(keyOf(balance)) && shortOf(balance) > 0);
  if (short.length === 0) return [];
  const holds = await holdsOf(manager, storeId, short);
  return short.flatMap(({ item, location }, at) =>
    (holds[at] ?? [])
      .filter((hold) => hold.order_id === orderId && hold.short > 0)
      .map((hold) =>
        waitFor(
          'restock',
          hold.since.toISOString(),
          item,
          `Item ${item} at ${location} is ${hold.short} short`,
        ),
      ),
  );
}

/** One for each line that moves no stock until it is mapped. */
async function mappingWaits(
  manager: EntityManager,
  storeId: string,
  record: OrderRecord | undefined,
): Promise<StockTimelineData['waits']> {
  // A store that keeps no stock in Sanad has nothing to match its lines to.
  if (!record?.unmatched_at || (await readStoreCopy(manager, storeId)).stocked_since === null) return [];
  return record.matches.flatMap(({ line_id, unmatched }) =>
    unmatched ? waitFor('mapping', record.claim.placed_at, line_id, unmatched) : [],
  );
}

/** What happened to an order's stock, and what it waits for, for the gateway to explain. Call with one snapshot. */
export async function storyOf(
  manager: EntityManager,
  storeId: string,
  orderId: string,
): Promise<StockTimelineData> {
  const [[record], reservations] = await readOrders(manager, storeId, [orderId]);
  const places = [
    ...(record?.totals ?? []),
    ...(record?.reships ?? []),
    ...reservations.flatMap(({ lines }) => lines),
  ];
  return {
    steps: stepsOf(record, reservations),
    waits: [
      ...(await restockWaits(manager, storeId, orderId, places)),
      ...(await mappingWaits(manager, storeId, record)),
    ],
  };
}
