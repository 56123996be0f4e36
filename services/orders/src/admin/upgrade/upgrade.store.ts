import type { Job } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { notAwaitingRetry } from '../../channels/order-rows.store';
import { type OrderRef, refSet } from '../../order/orders.store';

/** The next orders of one store. */
export async function nextToUpgrade(manager: EntityManager, job: Job): Promise<OrderRef[]> {
  const next = await manager.query<OrderRef[]>(
    `SELECT store_id, order_id FROM orders_to_upgrade WHERE ${notAwaitingRetry(job)} ORDER BY store_id, order_id LIMIT ${BATCH_RECORDS}`,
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
