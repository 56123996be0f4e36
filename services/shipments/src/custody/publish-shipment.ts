import { type Shipment, type ShipmentEvent, shipmentEvents } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';

type News = Pick<ShipmentEvent, 'store_id' | 'shipment_version'> & { shipment: Shipment; republished?: true };

export function publishShipment(work: UnitOfWork, news: News, cause: Cause): void {
  const type = news.shipment_version === 1 ? 'shipment.created' : 'shipment.updated';
  const about = { order_id: news.shipment.order_id, occurred_at: work.now, epoch: work.restores.epoch };
  work.publish(shipmentEvents, { type, ...about, republished: null, ...news }, cause);
}
