import { type Shipment, type ShipmentEvent, shipmentEvents } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';

type ShipmentUpdate = Pick<ShipmentEvent, 'store_id' | 'shipment_version'> & {
  shipment: Shipment;
  republished?: true;
};

export function publishShipment(work: UnitOfWork, change: ShipmentUpdate, cause: Cause): void {
  const type = change.shipment_version === 1 ? 'shipment.created' : 'shipment.updated';
  const about = { order_id: change.shipment.order_id, occurred_at: work.now, epoch: work.restores.epoch };
  work.publish(shipmentEvents, { type, ...about, republished: null, ...change }, cause);
}
