import { sharesOf, type SimulatedAddress, type SimulatedOrder, wholeSecond } from './order';
import { faultsOfShipTo, partsLacking, type ShipTo } from './order-edits';
import { COURIERS, makeParcel, type Parcel } from './parcels';
import { shipment } from './payloads';
import { failure, invalid, type Reply, success } from './replies';
import type { SimulatedStore } from './store';

interface NewShipment {
  courier_id?: number;
  external_id?: string;
  payment_method?: string;
  cash_on_delivery?: { amount: number };
  ship_from?: { branch_id?: number };
  ship_to?: ShipTo & { name?: string };
  packages?: { external_id?: string; quantity: number }[];
}

/** An id may have more digits than `JSON.parse` keeps. */
const orderIdIn = (body: string): string => /"order_ids?":\[?(\d+)/.exec(body)?.[1] ?? '';

/** The labels that an app asks for. No call has an idempotency key, so each repeat buys another. */
export class Labelling {
  /** Each that has been asked for, in order. */
  readonly bought: Parcel[] = [];
  /** While it is down, a shipment stays at `creating` until `issue`. */
  carrierIsDown = false;
  /** The carrier's words, while it refuses every label. */
  refusal: string | null = null;

  constructor(private readonly store: SimulatedStore) {}

  issue(parcel: Parcel): void {
    Object.assign(parcel, { status: 'created', number: `WB${parcel.id}` });
    parcel.history.push({ status: 'created', at: wholeSecond(Date.now()) });
    this.store.sendWebhook('shipment.created', shipment(parcel, this.store.readings));
  }

  /** `POST /orders/actions`, which answers 200 even if its operation fails. */
  act(body: string): Reply {
    const action_name = 'create_shipping_policy';
    const order = this.store.orders.get(orderIdIn(body));
    if (!body.includes(`"action_name":"${action_name}"`)) return invalid('operations.0.action_name');
    if (!order) return invalid('filters.order_ids.0');
    if (this.store.readings.labelActionNeedsValue && !body.includes(`"value":[${order.id}]`))
      return invalid('operations.0.value');
    const message = order.status === 'canceled' ? 'الطلب ملغي' : this.refusal;
    if (message !== null) return success([{ action_name, status: 'failed', message }]);
    this.buy(order, { contents: sharesOf(order) });
    return success([{ action_name, status: 'in_progress' }]);
  }

  create(body: string): Reply {
    const { store } = this;
    const { courier_id, ship_from, ship_to, packages = [], ...asked } = JSON.parse(body) as NewShipment;
    const order = store.orders.get(orderIdIn(body));
    const courier = Object.values(COURIERS).find(({ id }) => id === courier_id);
    const branch = store.branches.find(({ id }) => id === ship_from?.branch_id)?.id;
    if (!order) return invalid('order_id');
    if (!courier) return invalid('courier_id');
    if (!branch) return invalid('ship_from.branch_id');
    const contents = packages.flatMap(({ external_id, quantity }) =>
      order.lines.filter(({ id }) => String(id) === external_id).map((line) => ({ line, branch, quantity })),
    );
    if (contents.length === 0) return invalid('packages');
    const faults = this.faultsOf(ship_to);
    if (faults.length > 0) return faultsOfShipTo(faults);
    if (this.refusal !== null) return failure(422, this.refusal);
    const isAsSent = ship_to && store.readings.labelAddress === 'as_sent';
    const parcel = this.buy(order, {
      courier,
      branch,
      contents,
      externalId: asked.external_id ?? null,
      address: isAsSent ? ({ ...ship_to, country_code: ship_to.country } as SimulatedAddress) : order.address,
      collects:
        asked.payment_method === 'cod' ? Math.round((asked.cash_on_delivery?.amount ?? 0) * 100) : null,
    });
    return success({
      ...shipment(parcel, store.readings),
      status: 'creating',
      shipping_number: '0',
      tracking_number: '0',
      label: [],
    });
  }

  cancel(parcel: Parcel): Reply {
    const { readings, shipping } = this.store;
    if (!readings.appCancelsLabels || !['creating', 'created', 'in_progress'].includes(parcel.status))
      return failure(422, 'لا يمكن إلغاء الشحنة');
    shipping.move(parcel, 'cancelled');
    return success(shipment(parcel, readings));
  }

  private faultsOf(to: NewShipment['ship_to']): string[] {
    if (!to) return this.store.readings.labelNeedsWholeAddress ? ['name'] : [];
    const needed = ['name', 'country', 'city', 'geo_coordinates'] as const;
    return [...needed.filter((part) => !to[part]), ...partsLacking(to, String(to.country))];
  }

  private buy(order: SimulatedOrder, changes: Partial<Parcel>): Parcel {
    const made = makeParcel(order, order.parcels.length, order.branch);
    const parcel = {
      ...made,
      status: 'creating',
      source: 'api',
      createdAt: wholeSecond(Date.now()),
      ...changes,
    };
    order.parcels.push(parcel);
    this.bought.push(parcel);
    this.store.sendWebhook('shipment.creating', shipment(parcel, this.store.readings));
    if (!this.carrierIsDown) this.issue(parcel);
    return parcel;
  }
}
