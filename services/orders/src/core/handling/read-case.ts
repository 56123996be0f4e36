import { Problem } from '@sanad/http';
import type { DataSource, EntityManager } from 'typeorm';
import { COMMAND_POLICY } from '../command-rules';
import { accountOf } from '../journal/accounts.store';
import type { Standing } from '../order-commands';
import { type HeldOrder, keyOf, noSuchOrder, type OrderRef, parcelsOf } from '../orders.store';
import { StoreCopy, UNKNOWN_STORE } from '../store-copy.entity';
import { parcelsThatCount } from '../withdrawn-parcels';
import { FULFILLMENT_POLICY } from './fulfillment-policy';
import { noHandling } from './handling';

/** From one snapshot, and with no lock. */
export const readStanding = (database: DataSource, ref: OrderRef): Promise<Standing> =>
  database.transaction('REPEATABLE READ', (manager) => standingIn(manager, ref));

export async function standingIn(manager: EntityManager, ref: OrderRef): Promise<Standing> {
  const { store_id, order_id } = ref;
  const [held] = await manager.query<HeldOrder[]>(
    'SELECT version, snapshot, contact, handling, created_at FROM orders WHERE store_id = $1 AND id = $2',
    [store_id, order_id],
  );
  if (!held) throw noSuchOrder(ref);
  const parcels = (await parcelsOf(manager, [ref])).get(keyOf(ref)) ?? [];
  const its = {
    order: held.snapshot,
    contact: held.contact,
    handling: held.handling ?? noHandling(),
    account: await accountOf(manager, ref),
    parcels: parcelsThatCount(parcels, held.snapshot.flags, held.snapshot.milestones.shipped),
    store: (await manager.findOneBy(StoreCopy, { id: store_id })) ?? UNKNOWN_STORE,
    policy: await FULFILLMENT_POLICY.read(manager, store_id),
    createdAt: held.created_at,
    now: new Date().toISOString(),
  };
  return { its, version: held.version, policy: await COMMAND_POLICY.read(manager, store_id) };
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
  if (!ref) throw Problem.notFound(`${what} ${id}`);
  return ref;
}

/** For a query on one of those two tables, as `found`: its row's own entry in its order's handling, as `one`. */
export const selectEntries = (table: 'fulfillments' | 'returns'): string =>
  `SELECT found.order_id, orders.reference, orders.snapshot ->> 'channel' AS channel, (
     SELECT one FROM json_array_elements(orders.handling -> '${table}') AS one WHERE one ->> 'id' = found.id::text
   ) AS one
   FROM ${table} AS found JOIN orders ON (orders.store_id, orders.id) = (found.store_id, found.order_id)`;

export interface Entry<One> {
  order_id: string;
  reference: string | null;
  channel: string | null;
  one: One;
}
