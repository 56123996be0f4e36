import type { Shipment } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from './orders.store';
import type { Parcel } from './parcel';
/** Keeps the highest version of each shipment. */
export async function saveParcels(
  manager: EntityManager,
  copies: (OrderRef & { version: number; shipment: Shipment })[],
): Promise<void> {
  const rows = rowSet(
    { store_id: 'text', order_id: 'text', id: 'text', version: 'int', parcel: 'json' },
    copies.map(({ store_id, order_id, version, shipment }) => ({
      store_id,
      order_id,
      id: shipment.id,
      version,
      parcel: JSON.stringify(parcelOf(shipment)),
    })),
  );
  await manager.query(
    `INSERT INTO parcels SELECT DISTINCT ON (store_id, order_id, id) * FROM (${rows.select}) AS received
       ORDER BY store_id, order_id, id, version DESC
       ON CONFLICT (store_id, order_id, id) DO UPDATE SET version = excluded.version, parcel = excluded.parcel
       WHERE parcels.version < excluded.version`,
    rows.parameters,
  );
}

function parcelOf(shipment: Shipment): Omit<Parcel, 'id' | 'version'> {
  const { direction, status, branch_id, lines, has_left, picked_up_at, pickup_bound } = shipment;
  const { delivered_at, carrier_name, shipping_number } = shipment;
  return {
    direction,
    status,
    branch_id,
    lines,
    has_left,
    picked_up_at,
    pickup_bound,
    delivered_at,
    carrier_name,
    shipping_number,
  };
}
