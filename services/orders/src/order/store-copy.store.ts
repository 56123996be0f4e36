import type { Instant, Store } from '@sanad/contracts';
import type { StoreRecord } from '@sanad/service';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from './orders.store';

/** Keeps the higher version. */
export async function saveStoreCopy(manager: EntityManager, { store, version }: StoreRecord): Promise<void> {
  const { fulfillment = null, status = null } = store.automation_since ?? {};
  const hasToken = (store.connection?.state ?? 'no_token') !== 'no_token';
  await manager.query(
    `INSERT INTO store_copies AS copy (id, version, timezone, connected_at, readable, stock_owner, locations, fulfillment_since, status_since, is_restored)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
     ON CONFLICT (id) DO UPDATE SET version = $2, timezone = $3, readable = $5, stock_owner = $6, locations = $7,
       fulfillment_since = $8, status_since = $9, is_restored = $10
     WHERE copy.version <= $2`,
    [
      store.id,
      version,
      store.timezone,
      store.connected_at,
      hasToken,
      store.stock_owner,
      JSON.stringify(store.locations ?? []),
      fulfillment,
      status,
      Boolean(store.restored),
    ],
  );
}

/** Has the fulfillment clock look at each unreleased order that was placed since the switch went on. */
export async function scheduleUnreleasedOrders(
  manager: EntityManager,
  storeId: string,
  since: Instant,
): Promise<void> {
  await manager.query(
    `UPDATE orders SET due_at = now()
     WHERE store_id = $1 AND listed_at >= date_trunc('second', $2::timestamptz) AND created_at >= $2 AND handling ->> 'released_at' IS NULL`,
    [storeId, since],
  );
}

/** The orders that are marked historical only because they arrived before the store's record. */
export const findEarlyOrders = (manager: EntityManager, store: Store): Promise<OrderRef[]> =>
  manager.query(
    `SELECT store_id, id AS order_id FROM orders
     WHERE store_id = $1 AND (listed_at >= $2 OR placed_at IS NULL) AND (snapshot ->> 'historical')::boolean`,
    [store.id, store.connected_at],
  );
