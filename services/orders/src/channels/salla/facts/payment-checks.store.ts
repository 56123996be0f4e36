import type { EntityManager } from 'typeorm';
import type { OrderRef } from '../../../order/orders.store';

/** `condition` is SQL on `salla_facts`. */
export async function storesWithChecksDue(manager: EntityManager, condition: string): Promise<string[]> {
  const stores = await manager.query<{ id: string }[]>(
    `SELECT id FROM store_copies,
     LATERAL (SELECT FROM salla_facts WHERE store_id = store_copies.id AND check_at <= $1 AND ${condition} LIMIT 1) AS due
     WHERE readable`,
    [new Date()],
  );
  return stores.map(({ id }) => id);
}

/** The newest first, so that a refund which has just been made does not wait behind a backlog. */
export async function nextCheck(
  manager: EntityManager,
  storeId: string,
  condition: string,
): Promise<{ order_id: string; check_at: Date } | undefined> {
  const [next] = await manager.query<{ order_id: string; check_at: Date }[]>(
    `SELECT order_id, check_at FROM salla_facts WHERE store_id = $1 AND check_at <= $2 AND ${condition}
     ORDER BY check_at DESC LIMIT 1`,
    [storeId, new Date()],
  );
  return next;
}

/** The longer a check has been due, the longer it waits, from 10 seconds to an hour. */
export async function postponeCheck(manager: EntityManager, { store_id, order_id }: OrderRef): Promise<void> {
  await manager.query(
    `UPDATE salla_facts SET check_at = now() + least(interval '1 hour', interval '10 seconds' + 4 * (now() - check_at))
     WHERE store_id = $1 AND order_id = $2 AND check_at <= now()`,
    [store_id, order_id],
  );
}
