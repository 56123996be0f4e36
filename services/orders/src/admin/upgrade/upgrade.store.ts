import { BATCH_RECORDS } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { type OrderRef, refSet } from '../../order/orders.store';

/** The next orders of one store. `notWaiting` is an SQL condition. */
export async function nextToUpgrade(manager: EntityManager, notWaiting: string): Promise<OrderRef[]> {
  const next = await manager.query<OrderRef[]>(
    `SELECT store_id, order_id FROM orders_to_upgrade WHERE ${notWaiting} ORDER BY store_id, order_id LIMIT ${BATCH_RECORDS}`,
  );
  return next.filter(({ store_id }) => store_id === next[0]?.store_id);
}

export async function markUpgraded(manager: EntityManager, refs: OrderRef[]): Promise<void> {
  const done = refSet(refs);
  await manager.query(
    `DELETE FROM orders_to_upgrade WHERE (store_id, order_id) IN (${done.select})`,
    done.parameters,
  );
}
