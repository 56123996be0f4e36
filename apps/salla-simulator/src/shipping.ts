import { type SimulatedOrder, wholeSecond } from './order';
import { makeParcel, type Parcel, parcelsOf } from './parcels';
import { shipment, trackingOf } from './payloads';
import { failure, invalid, type Reply, success } from './replies';
import type { SimulatedStore } from './store';

const NOT_YET_LEFT = ['created', 'in_progress'];
const MOVES_THE_ORDER = ['shipped', 'delivering', 'delivered'] as const;

const WRITABLE = [
  ...NOT_YET_LEFT,
  ...MOVES_THE_ORDER,
  ...['in_transit', 'received_at_final_hub', 'to_be_reattempted', 'reattempted', 'unable_to_deliver'],
  ...['partially_delivered', 'cancelled', 'lost', 'damaged', 'return_to_origin', 'return_in_progress'],
];

type Update = Partial<
  Record<'shipment_number' | 'status' | 'actual_picked_up_at' | 'actual_delivered_at', string>
>;

/** A store's shipments, and what its carriers do to them. */
export class Shipping {
  /** Each update that has been applied, in order, with the status that it found. */
  readonly updates: { parcel: Parcel; found: string; update: Update }[] = [];

  constructor(private readonly store: SimulatedStore) {}

  /** Gives the order one more parcel, with its waybill. */
  label(order: SimulatedOrder, changes: Partial<Parcel> = {}): Parcel {
    const made = makeParcel(order, order.parcels.length, order.branch);
    const parcel = { ...made, status: 'created', number: `WB${made.id}`, ...changes };
    parcel.history.push({ status: parcel.status, at: parcel.createdAt });
    order.parcels.push(parcel);
    this.store.sendWebhook('shipment.created', shipment(parcel, this.store.readings));
    return parcel;
  }

  move(parcel: Parcel, status: string): void {
    if (status !== parcel.status) parcel.history.push({ status, at: wholeSecond(Date.now()) });
    parcel.status = status;
    this.store.sendWebhook(
      status === 'cancelled' ? 'shipment.cancelled' : 'shipment.updated',
      shipment(parcel, this.store.readings),
    );
  }

  details(id: string): Reply {
    return this.withParcel(id, (parcel) => success(shipment(parcel, this.store.readings)));
  }

  tracking(id: string): Reply {
    return this.withParcel(id, (parcel) => success(trackingOf(parcel, this.store.readings)));
  }

  /** It has no version check: a stale status takes the shipment back, unless that is to before it left. */
  update(id: string, body: string): Reply {
    const update = JSON.parse(body) as Update;
    const { status = '', shipment_number, ...times } = update;
    const { readings } = this.store;
    return this.withParcel(id, (parcel) => {
      const { order } = parcel;
      if (!readings.anyAppUpdatesShipments) return failure(403, 'لا تملك صلاحية تحديث هذه الشحنة');
      if (!shipment_number || (parcel.number !== '0' && shipment_number !== parcel.number))
        return invalid('shipment_number');
      const hasLeft = MOVES_THE_ORDER.some((left) => left === parcel.status);
      if (!WRITABLE.includes(status) || (hasLeft && NOT_YET_LEFT.includes(status))) return invalid('status');

      if (order.parcels.length === 0)
        order.parcels = parcelsOf(order, readings).map((item) => (item.id === parcel.id ? parcel : item));
      this.updates.push({ parcel, found: parcel.status, update });
      this.move(Object.assign(parcel, times, { number: shipment_number }), status);
      const ofOrder = MOVES_THE_ORDER.find((moving) => moving === status && moving !== order.status);
      if (ofOrder && readings.updateMovesOrder) this.store.change(order, { status: ofOrder });
      // As in Salla's example, the reply has the order's status where a read has the shipment's.
      return success({ id: parcel.id, order_id: order.id, status: { slug: order.status } });
    });
  }

  withParcel(id: string, answer: (parcel: Parcel) => Reply): Reply {
    for (const order of this.store.orders.values()) {
      const parcel =
        order.reference === Number(id) % 1e7 &&
        parcelsOf(order, this.store.readings).find((parcel) => String(parcel.id) === id);
      if (parcel) return answer(parcel);
    }
    return failure(404, 'الشحنة غير موجودة');
  }
}
