import { contentDigest } from '@sanad/http';
import { type Refusal, refuse } from '@sanad/refusals';
import { isDeepStrictEqual } from 'node:util';
import type { OrderView } from '../../order/order-view';
import type { Contact } from '../../order/order.entity';
import { type PlaceOrder, requestedContact } from './placement-requests';

/** An order that a request may repeat. */
export interface PlacedOrder {
  order: OrderView;
  contact: Contact;
  /** Absent if it was placed before Sanad kept these. */
  request_digest: string | undefined;
}

/**
 * Undefined for an order with no reference, payment or reservation to know it by: two of those are two sales. The customer's details
 * are left out, since the digest outlives their erasure.
 */
export function requestDigestOf(asked: PlaceOrder): string | undefined {
  if ((asked.reference ?? asked.payment.paid ?? asked.reservation_id) === undefined) return undefined;
  const replaced = { channel: asked.channel ?? 'api', customer: undefined, shipping_address: undefined };
  return contentDigest(Object.assign({}, asked, replaced));
}

/** No index finds an order by its reservation, so one that has nothing else is remembered under its digest for a day. */
export const reservedDigestOf = (asked: PlaceOrder): string | undefined =>
  asked.reference === undefined && asked.reservation_id !== undefined ? requestDigestOf(asked) : undefined;

/** The order that this request has placed already, or the refusal of a reference that another order has. */
export function repeatAmong(earlier: PlacedOrder[], asked: PlaceOrder): PlacedOrder | Refusal | undefined {
  const digest = requestDigestOf(asked);
  if (digest === undefined) return undefined;
  const { channel = 'api', reference } = asked;
  const contact = requestedContact(asked);
  const isCancelled = ({ order }: PlacedOrder): boolean => order.states.commercial === 'cancelled';
  const same = earlier.filter(
    (placed) => placed.request_digest === digest && isDeepStrictEqual(placed.contact, contact),
  );
  const holder = earlier.find(
    (placed) =>
      placed.order.channel === channel && placed.order.reference === reference && !isCancelled(placed),
  );
  const repeated = same.find((placed) => !isCancelled(placed)) ?? (holder ? undefined : same[0]);
  // A declined order's reference is free, so that its customer can try another card.
  if (repeated || !holder) return repeated;
  const { id, placed_at, updated_at } = holder.order;
  const first = { id, at: placed_at ?? updated_at };
  return refuse('placement_reference_taken', { channel, reference: reference ?? '', id }, { first });
}
