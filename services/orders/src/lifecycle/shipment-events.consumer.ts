import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type Shipment, type ShipmentEvent, shipmentEvents } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { awaitCreation } from '../order/orders.store';
import { saveParcels } from '../order/parcels.store';
import { addReferences, type Reference } from '../order/references.store';
import { OrderBatch } from './order-batch';
import { OrderRecomputer } from './order-recomputer';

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
    await saveParcels(work.manager, copies);
    const batch = await OrderBatch.open(work, copies);
    await addReferences(
      work.manager,
      copies.flatMap(({ store_id, shipment }) => waybillsOf(store_id, shipment)),
    );
    const by = { actor: 'shipments', action: 'shipment.changed', source: 'event', stamp: null } as const;
    await this.orders.recompute(
      batch,
      copies.map(({ store_id, order_id, cause }) => ({ store_id, order_id, audit: { ...by, cause } })),
    );
  }
}
