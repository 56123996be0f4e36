import type { Shipment } from '@sanad/contracts';
import type { ShippingExtract } from '@sanad/extracts';
import type { EntityManager } from 'typeorm';

/** Each order's shipments and dispatched parcels, for reconciliation to compare. Call with one snapshot. */
export async function extractsOf(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<ShippingExtract[]> {
  const extracts = new Map(
    orderIds.map((order_id): [string, ShippingExtract] => [
      order_id,
      { order_id, shipments: [], dispatched: [] },
    ]),
  );
  const [theirs, parameters] = ['WHERE store_id = $1 AND order_id = ANY ($2)', [storeId, orderIds]];
  await manager.query('SET LOCAL enable_seqscan = off; SET LOCAL jit = off');
  const shipments = await manager.query<{ version: number; snapshot: Shipment }[]>(
    `SELECT version, snapshot FROM shipments ${theirs}`,
    parameters,
  );
  for (const { version, snapshot } of shipments) {
    const { id, order_id, status, has_left, picked_up_at, pickup_source } = snapshot;
    extracts.get(order_id)?.shipments.push({ id, version, status, has_left, picked_up_at, pickup_source });
  }
  const parcels = await manager.query<{ id: string; order_id: string }[]>(
    `SELECT id, order_id FROM parcels ${theirs} AND held ->> 'fate' = 'shipped'`,
    parameters,
  );
  for (const { id, order_id } of parcels) extracts.get(order_id)?.dispatched.push(id);
  return [...extracts.values()];
}
