import type {
  Instant,
  ObservedFields,
  OrderObservation,
  SallaPayment,
  ShipmentSighting,
} from '@sanad/contracts';
import { parsePayload, type Payload, TooDeeplyNested, Untranslatable } from './payload';
import { readInvoice, readRefundNotice } from './payments';
import { type Grant, readGrant } from './read-grant';
import { currencyOf, readLines, readOrderFields, scopeOf, stampOf } from './read-order';
import { readProof } from './read-proof';
import { readShipment, readShipments } from './shipments';
import { readStatus } from './stages';

const EVENT_NAME = /^[\w.-]{1,100}$/;

/** A return's waybill and destination are not the order's. */
const OF_A_RETURN = { has_label: null, receiver: null, address: null, national_address: null };

/** Salla's order events, and what each says beyond its payload. */
const ORDER_EVENTS = new Map<string, Partial<ObservedFields>>([
  ['order.created', {}],
  ['order.updated', {}],
  ['order.status.updated', {}],
  ['order.cancelled', { stage: 'canceled' }],
  ['order.refunded', {}],
  ['order.deleted', { stage: 'deleted' }],
  ['order.products.updated', {}],
  ['order.payment.updated', {}],
  ['order.coupon.updated', {}],
  ['order.total.price.updated', {}],
  ['order.shipping.address.updated', {}],
  ['order.customer.updated', {}],
  ['order.shipment.creating', {}],
  ['order.shipment.created', { has_label: true }],
  ['order.shipment.cancelled', { has_label: false }],
  ['order.shipment.return.creating', { ...OF_A_RETURN, return_label: 'requested' }],
  ['order.shipment.return.created', { ...OF_A_RETURN, return_label: 'created' }],
  ['order.shipment.return.cancelled', { ...OF_A_RETURN, return_label: 'cancelled' }],
]);

const BRANCH_EVENTS = ['created', 'updated', 'setDefault', 'activated', 'deleted'].map(
  (change) => `store.branch.${change}`,
);

const SHIPMENT_EVENTS = ['creating', 'created', 'updated', 'cancelled'].map((change) => `shipment.${change}`);

const INVOICE_EVENT = 'invoice.created';

/** What a store must be subscribed to. `app.*` events come without asking. */
export const SUBSCRIBED_EVENTS = [
  ...ORDER_EVENTS.keys(),
  ...SHIPMENT_EVENTS,
  INVOICE_EVENT,
  ...BRANCH_EVENTS,
];

const SIGNALS = new Map<string, string>([
  ['app.store.authorize', 'app.authorized'],
  ['app.uninstalled', 'app.uninstalled'],
  ...BRANCH_EVENTS.map((event) => [event, 'branches.changed'] as const),
]);

/** A webhook about the store itself. */
export interface Signal {
  type: string;
  sentAt: Instant | null;
  grant: Grant | null;
}

/** What a webhook says of an order, its shipments and its money. */
export interface OrderWebhook {
  orderId: string;
  observation: OrderObservation | null;
  /** Empty if the webhook says only that the shipments have changed. Null if it does not mention them. */
  sightings: ShipmentSighting[] | null;
  payment: SallaPayment | null;
}

export type Webhook =
  | { outcome: 'translated'; event: string; storeId: string; signal: Signal }
  | ({ outcome: 'translated'; event: string; storeId: string } & OrderWebhook)
  | { outcome: 'ignored'; event: string; storeId: string }
  | {
      outcome: 'parked';
      event: string | null;
      storeId: string | null;
      orderId: string | null;
      cause: string;
    };

/** A bug in Sanad, with what had been read of the webhook before it. */
export class WebhookBug extends Error {
  constructor(
    readonly known: Pick<Webhook & { outcome: 'parked' }, 'event' | 'storeId' | 'orderId'>,
    cause: unknown,
  ) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}

/**
 * Parses a webhook into an order's observation or a store's signal. An event that Sanad has no use for is `ignored`, and
 * a body that cannot be read is `parked`. Throws only `TooDeeplyNested` and `WebhookBug`.
 */
export function readWebhook(body: Buffer, receivedAt: Date): Webhook {
  let event: string | null = null;
  let storeId: string | null = null;
  let orderId: string | null = null;
  try {
    const envelope = parsePayload(body);
    const name = envelope.at('event').text() ?? envelope.at('event').refuse('is missing');
    event = EVENT_NAME.test(name) ? name : envelope.at('event').refuse('is not an event name');
    storeId = envelope.at('merchant').requiredId();
    const type = SIGNALS.get(event);
    if (type) {
      const grant = type === 'app.authorized' ? readGrant(envelope.at('data'), receivedAt) : null;
      const signal = { type, sentAt: stampOf(envelope.at('created_at'), receivedAt), grant };
      return { outcome: 'translated', event, storeId, signal };
    }
    if (SHIPMENT_EVENTS.includes(event))
      return { outcome: 'translated', event, storeId, ...shipmentUpdate(event, envelope, receivedAt) };
    if (event === INVOICE_EVENT) {
      const invoice = readInvoice(envelope.at('data'), receivedAt);
      return { outcome: 'translated', event, storeId, ...invoice, observation: null, sightings: null };
    }
    if (!event.startsWith('order.')) return { outcome: 'ignored', event, storeId };
    if (!ORDER_EVENTS.has(event))
      throw new Untranslatable(`${event} is not an order event that this release knows`);
    orderId = orderIn(event, envelope).at('id').requiredId();
    return { outcome: 'translated', event, storeId, ...orderUpdate(event, envelope, receivedAt) };
  } catch (error) {
    if (error instanceof Untranslatable)
      return { outcome: 'parked', event, storeId, orderId, cause: error.message };
    throw error instanceof TooDeeplyNested ? error : new WebhookBug({ event, storeId, orderId }, error);
  }
}

function shipmentUpdate(event: string, envelope: Payload, receivedAt: Date): OrderWebhook {
  const stamp = stampOf(envelope.at('created_at'), receivedAt);
  const observation = readShipment(envelope.at('data'), { is_read: false, stamp });
  if (event === 'shipment.cancelled') observation.status = 'cancelled';
  return { orderId: observation.order_id, observation: null, sightings: [observation], payment: null };
}

/** In a status update, `data` is a history entry, and its id is not the order's. */
const orderIn = (event: string, envelope: Payload): Payload =>
  event === 'order.status.updated' ? envelope.at('data').at('order') : envelope.at('data');

function orderUpdate(event: string, envelope: Payload, receivedAt: Date): OrderWebhook {
  const data = envelope.at('data');
  const entry = event === 'order.status.updated' ? data : null;
  const order = orderIn(event, envelope);
  const orderId = order.at('id').requiredId();
  const currency = currencyOf(order);

  const status = entry ? order.at('status').or(entry.at('status')) : order.at('status');
  const custom = status.at('customized').or(data.at('customized'));
  const fields = readOrderFields(event, order, readStatus(status, custom), currency);
  Object.assign(fields, entry ? reportedByEntry(fields) : ORDER_EVENTS.get(event));
  const proves = readProof(event, order, fields);
  if (proves.paid) fields.unpaid = false;

  const sentAt = stampOf(envelope.at('created_at'), receivedAt);
  const changedAt =
    stampOf(order.at('updated_at'), receivedAt) ?? stampOf(entry?.at('created_at'), receivedAt);

  // A return's items are those coming back, which says nothing of what was ordered.
  const items = event.startsWith('order.shipment.return.') ? [] : order.at('items').list();
  const observations = readShipments(order.at('shipments'), { is_read: false, stamp: sentAt }, orderId);
  const observation: OrderObservation = {
    source: 'webhook',
    event,
    // Deleting an order need not touch its `updated_at`.
    stamp: event === 'order.deleted' ? (sentAt ?? changedAt) : (changedAt ?? sentAt),
    sent_at: sentAt,
    observed_at: receivedAt.toISOString(),
    fields,
    lines: readLines(
      items.filter((item) => !item.isEmpty),
      currency,
    ),
    lines_are: event.startsWith('order.shipment.') ? 'parcel' : scopeOf(order.at('items'), items, fields),
    proves,
  };
  return {
    orderId,
    observation,
    sightings: observations.length > 0 || event.startsWith('order.shipment.') ? observations : null,
    payment: event === 'order.refunded' ? readRefundNotice(orderId, observation) : null,
  };
}

function reportedByEntry({ placed_at, stage }: ObservedFields): Partial<ObservedFields> {
  // Moving an order back to one of these is how a store refuses a return.
  const endsReturn = stage === 'completed' || stage === 'delivered';
  return { placed_at: null, placed_at_per_entry: placed_at, return_label: endsReturn ? 'cancelled' : null };
}
