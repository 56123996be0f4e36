import type { WithReason } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import { SALLA_CHANGE } from '../fulfillment/handling/messages';
import { lockStoreCopies, type OrderRef, type StoredOrder } from '../order/orders.store';

export type FoundOrder = Pick<StoredOrder, 'order_id' | 'snapshot' | 'handling'>;

/** By customer, it scans the store's orders: an index would slow every order down, for a rare request. */
export function findOrdersToErase(
  manager: EntityManager,
  storeId: string,
  { customer_id, order_id }: { customer_id?: string; order_id?: string },
): Promise<FoundOrder[]> {
  const column = order_id === undefined ? `snapshot ->> 'customer_id'` : 'id';
  const sql = `SELECT id AS order_id, snapshot, handling FROM orders WHERE store_id = $1 AND ${column} = $2 ORDER BY id`;
  return manager.query(sql, [storeId, order_id ?? customer_id]);
}

export async function recordErasure(
  manager: EntityManager,
  storeId: string,
  subjects: string[],
  { actor = 'api', reason }: WithReason,
): Promise<void> {
  await lockStoreCopies(manager, [storeId]);
  await manager.query(
    `WITH noted AS (UPDATE store_copies SET has_erasures = true WHERE id = $1)
     INSERT INTO erasures SELECT $1, unnest($2::text[]), now(), $3, $4
     ON CONFLICT (store_id, subject) DO UPDATE SET erased_at = now(), actor = $3, reason = $4`,
    [storeId, subjects, actor, reason],
  );
}

/** Call it before locking the orders, since a write's row is locked before its order's. */
export async function eraseAddressEvidence(
  manager: EntityManager,
  storeId: string,
  refs: OrderRef[],
): Promise<void> {
  await manager.query(
    `UPDATE remote_writes SET evidence = '{"address_before": null}', detail = CASE WHEN reply <> 'rejected' THEN detail END
     WHERE store_id = $1 AND kind = $2 AND subject = ANY ($3)`,
    [storeId, SALLA_CHANGE, refs.map(({ order_id }) => order_id)],
  );
}
