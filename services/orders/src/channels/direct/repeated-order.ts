import { contentDigest, type Problem, repeatedRequest } from '@sanad/http';
import { isDeepStrictEqual } from 'node:util';
import type { OrderView } from '../../order/order-view';
import type { Contact } from '../../order/order.entity';
import type { PlaceOrder } from './placement-requests';

/** An order that a request may repeat. */
export interface PlacedOrder {
  order: OrderView;
  contact: Contact;
  /** Absent if it was placed before Sanad kept these. */
  request_digest: string | undefined;
}

/**
 * Undefined for an order with no reference, payment or reservation to know it by: two such are two sales. The customer's details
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
export function repeatAmong(
  earlier: PlacedOrder[],
  asked: PlaceOrder,
  contact: Contact,
): PlacedOrder | Problem | undefined {
  const digest = requestDigestOf(asked);
  if (digest === undefined) return undefined;
  const { channel = 'api', reference } = asked;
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
  const detail = `Order ${id} has the reference ${reference ?? ''} of channel ${channel}, with other details`;
  return repeatedRequest('order', { id, at: placed_at ?? updated_at }, detail);
}
