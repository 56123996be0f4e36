import { type Instant, salesChannelOf } from '@sanad/contracts';
import { minorOf } from '@sanad/money';
import { isCancelled, pendingRequestOf } from '../../order/handling';
import { isWeighedGoods, needsShipping } from '../../order/shipping-needs';
import { covers, hasUnits } from '../../order/units';
import { sharesOf } from './fulfillment-groups';
import type { OrderContext } from './order-context';
import { unitPositionsIn } from './unit-positions';

export const UNPAID = 'It has not been paid';
export const UNLOCATED = 'Its branch is not known yet';

/** Salla's times have whole seconds, so in the switch's own second it is Sanad's first sight of the order that decides. */
export function isPlacedSince(since: Date | null, placedAt: Instant | null, createdAt: Date | null): boolean {
  if (!since || !placedAt || !createdAt) return false;
  return createdAt >= since && Date.parse(placedAt) >= Math.floor(since.getTime() / 1000) * 1000;
}

function whyUnpaid({
  order: { states, status, channel, payment_method, total, payments },
}: OrderContext): string | null {
  if (states.payment === 'refunded') return 'It has been refunded';
  // Another channel's order is confirmed only with its payment.
  const needsNone =
    !salesChannelOf({ channel }).ownsOrder || payment_method === 'cod' || minorOf(total) === 0;
  const isPaid =
    status !== 'awaiting_payment' && (needsNone || minorOf(payments?.captured) >= minorOf(total));
  return isPaid ? null : UNPAID;
}

export const holdReason = ({ handling }: OrderContext): string | null =>
  handling.holds.some(({ stops }) => stops) ? 'It is on hold' : null;

/** Why none of the order's own units may be at a warehouse. Nobody can override these. */
export function blockReason(context: OrderContext): string | null {
  const { order, handling } = context;
  const { status, channel, stop_reason, states } = order;
  if (isCancelled(order)) return 'It is cancelled';
  if (status === 'draft') return 'It is a draft or a price quote';
  if (!order.complete) return 'It has not been read whole';
  if (order.flags.includes('missing_in_salla')) return 'Salla has no such order';
  if (!salesChannelOf({ channel }).ownsOrder && (stop_reason !== null || status === 'pending_inventory'))
    return 'It is not confirmed';
  if (pendingRequestOf(handling)?.kind === 'cancel') return 'A cancel is pending';
  if (states.fulfillment === 'partially_fulfilled' && !hasUnits(unitPositionsIn(context).gone))
    return 'Part of it has left by another way';
  return whyUnpaid(context) ?? holdReason(context);
}

/** Why even a person's choice would not release it. */
export function cannotReleaseReason(context: OrderContext): string | null {
  if (!context.store.fulfillment_since) return "The store's fulfillment switch is off";
  const asChosen = { ...context, handling: { ...context.handling, chosen: true } };
  const { wanted, gone } = unitPositionsIn(asChosen);
  const isDone = covers(gone, wanted) || !context.order.lines.some(needsShipping);
  return blockReason(asChosen) ?? (isDone ? 'Nothing is left to ship' : null);
}

/** Why it does not go to a warehouse for the first time now. */
export function notReleasedReason(context: OrderContext): string | null {
  const { order, handling, store, policy, createdAt } = context;
  const why = cannotReleaseReason(context);
  if (why) return why;
  if (!handling.chosen) {
    if (order.flags.includes('payment_conflict') || order.flags.includes('shipment_conflict'))
      return "Salla's records of it disagree, so a person must choose it";
    if (order.lines.some(isWeighedGoods))
      return 'A line has a fractional quantity. Pack that line by hand, and fulfill the order to send the rest';
    if (context.journal.standing.some(({ kind, minor }) => kind === 'refund' && minor === null))
      return 'Salla has refunded an unknown amount of it';
    if (!isPlacedSince(store.fulfillment_since, order.placed_at, createdAt))
      return 'It was placed before the switch went on, so a person must choose it';
    if (order.activity !== 'open' || order.status === 'unknown')
      return 'Its status does not show it to be open';
    const isConfirmed = salesChannelOf(order).ownsOrder && order.states.commercial === 'confirmed';
    if (order.payment_method === 'cod' && policy.confirm_cod && !isConfirmed)
      return 'Cash on delivery waits for confirmation';
  }
  return sharesOf(context).length > 0 ? null : UNLOCATED;
}
