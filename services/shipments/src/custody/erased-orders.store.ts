import { allowRewriting } from '@sanad/database';
import type { EntityManager } from 'typeorm';

export async function eraseOrders(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<void> {
  if (orderIds.length === 0) return;
  await manager.query('INSERT INTO erased_orders SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING', [
    storeId,
    orderIds,
  ]);
  await manager.query(
    'UPDATE parcels SET sealed_contact = NULL WHERE store_id = $1 AND order_id = ANY ($2)',
    [storeId, orderIds],
  );
  await dropErasedPayloads(manager, storeId, orderIds);
}

/** A carrier's payload may name the receiver. The observation stays, with the payload's hash. */
export async function dropErasedPayloads(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<void> {
  const erased = await manager.query<{ order_id: string }[]>(
    'SELECT order_id FROM erased_orders WHERE store_id = $1 AND order_id = ANY ($2)',
    [storeId, orderIds],
  );
  if (erased.length === 0) return;
  await allowRewriting(manager);
  await manager.query(
    `DELETE FROM payloads WHERE store_id = $1 AND hash = ANY (ARRAY(
       SELECT payload_hash FROM shipments
       JOIN subjects ON (subjects.store_id, shipment_id) = (shipments.store_id, shipments.id)
       JOIN observations ON (observations.store_id, observations.subject) = (subjects.store_id, subjects.subject)
       WHERE shipments.store_id = $1 AND order_id = ANY ($2)
     ))`,
    [storeId, erased.map(({ order_id }) => order_id)],
  );
}
