import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type Shipment, type ShipmentEvent, shipmentEvents } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { awaitCreation } from '../order/orders.store';
import type { Parcel } from '../order/parcels';
import { addReferences, type Reference } from '../order/references.store';
import { OrderBatch } from './order-batch';
import { OrderRecomputer } from './order-recomputer';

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

function waybillsOf(
  store_id: string,
  { id, order_id, shipping_number, tracking_number }: Shipment,
): Reference[] {
  const about = { store_id, order_id, subject_type: 'shipment', subject_id: id, actor: 'shipments' } as const;
  return [shipping_number, tracking_number].flatMap((waybill) =>
    waybill === null ? [] : { ...about, system: 'carrier', type: 'waybill', id: waybill },
  );
}

@Controller()
export class ShipmentEventsConsumer {
  constructor(private readonly orders: OrderRecomputer) {}

  /** The copy keeps the highest version, so these need not wait for each other. */
  @Consumes(shipmentEvents, { ordered: false })
  async copy(@Payload() messages: Message<ShipmentEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    const copies = messages.flatMap(({ body: { store_id, order_id, shipment_version, shipment }, cause }) =>
      shipment ? { store_id, order_id, version: shipment_version, shipment, cause } : [],
    );
    await awaitCreation(work.manager, copies);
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
    await work.manager.query(
      `INSERT INTO parcels SELECT DISTINCT ON (store_id, order_id, id) * FROM (${rows.select}) AS heard
       ORDER BY store_id, order_id, id, version DESC
       ON CONFLICT (store_id, order_id, id) DO UPDATE SET version = excluded.version, parcel = excluded.parcel
       WHERE parcels.version < excluded.version`,
      rows.parameters,
    );
    const batch = await OrderBatch.open(work, copies);
    await addReferences(
      work.manager,
      copies.flatMap(({ store_id, shipment }) => waybillsOf(store_id, shipment)),
    );
    const by = { actor: 'shipments', action: 'shipment.changed', source: 'event', stamp: null };
    await this.orders.recompute(
      batch,
      copies.map(({ store_id, order_id, cause }) => ({ store_id, order_id, audit: { ...by, cause } })),
    );
  }
}
