import { Problem } from '@sanad/http';
import type { DataSource, EntityManager } from 'typeorm';
import { FULFILLMENT_POLICY } from '../fulfillment/handling/fulfillment-policy';
import type { CurrentOrder } from '../fulfillment/handling/order-context';
import { COMMAND_POLICY } from '../order/command-policy';
import { keyOf, noSuchOrder, type OrderRef, parcelsOf, type StoredOrder } from '../order/orders.store';
import { StoreCopy, UNKNOWN_STORE } from '../order/store-copy.entity';
import { withHandlingDefaults, withOrderDefaults } from '../order/stored-defaults';
import { parcelsThatCount } from '../order/withdrawn-parcels';
import { journalOf } from '../payments/journal/journal.store';

/** Reads from one database snapshot, and takes no lock. */
export const readCurrentOrder = (database: DataSource, ref: OrderRef): Promise<CurrentOrder> =>
  database.transaction('REPEATABLE READ', (manager) => currentOrderIn(manager, ref));

export async function currentOrderIn(manager: EntityManager, ref: OrderRef): Promise<CurrentOrder> {
  const { store_id, order_id } = ref;
  const [stored] = await manager.query<StoredOrder[]>(
    'SELECT version, snapshot, contact, handling, created_at FROM orders WHERE store_id = $1 AND id = $2',
    [store_id, order_id],
  );
  if (!stored) throw noSuchOrder(ref);
  const parcels = (await parcelsOf(manager, [ref])).get(keyOf(ref)) ?? [];
  const context = {
    order: withOrderDefaults(stored.snapshot),
    contact: stored.contact,
    handling: withHandlingDefaults(stored.handling),
    journal: await journalOf(manager, ref),
    parcels: parcelsThatCount(parcels, stored.snapshot.flags, stored.snapshot.milestones.shipped),
    store: (await manager.findOneBy(StoreCopy, { id: store_id })) ?? UNKNOWN_STORE,
    policy: await FULFILLMENT_POLICY.read(manager, store_id),
    createdAt: stored.created_at,
    now: new Date().toISOString(),
  };
  return { context, version: stored.version, policy: await COMMAND_POLICY.read(manager, store_id) };
}

export async function orderWith(
  manager: EntityManager,
  what: 'fulfillment' | 'return',
  { store, id }: { store: string; id: string },
): Promise<OrderRef> {
  const [ref] = await manager.query<OrderRef[]>(
    `SELECT store_id, order_id FROM ${what}s WHERE store_id = $1 AND id = $2`,
    [store, id],
  );
  if (!ref) throw Problem.of(`${what}_not_found`, { id });
  return ref;
}

/**
 * Selects from `fulfillments` or `returns`, aliased `found`. Each row comes with its entry in the order's handling, as
 * `entry`.
 */
export const selectEntries = (table: 'fulfillments' | 'returns'): string =>
  `SELECT found.order_id, orders.reference, orders.snapshot ->> 'channel' AS channel, (
     SELECT entry FROM json_array_elements(orders.handling -> '${table}') AS entry WHERE entry ->> 'id' = found.id::text
   ) AS entry
   FROM ${table} AS found JOIN orders ON (orders.store_id, orders.id) = (found.store_id, found.order_id)`;

export interface Entry<Value> {
  order_id: string;
  reference: string | null;
  channel: string | null;
  entry: Value;
}
