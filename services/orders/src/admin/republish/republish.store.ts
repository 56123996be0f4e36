import { BATCH_RECORDS } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from '../../order/orders.store';
import type { Relocations } from '../../relocation/relocations';

export const ordersAfter = (manager: EntityManager, storeId: string, afterId: string): Promise<OrderRef[]> =>
  manager.query(
    `SELECT store_id, id AS order_id FROM orders WHERE store_id = $1 AND id > $2 ORDER BY id LIMIT ${BATCH_RECORDS}`,
    [storeId, afterId],
  );

export async function findRelocation(
  { writes }: Relocations,
  manager: EntityManager,
  ref: OrderRef,
  id: string,
) {
  return (await writes.select(manager, ref.store_id, 'AND subject = $3 AND id = $4', ref.order_id, id))[0];
}
