import type { Money } from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { currencyOf, minorOf } from '../journal/amounts';
import { paidAhead } from '../journal/order-money';
import { tally } from '../journal/tally';
import { type Fulfillment, handedOver, isLive, type Package, shippedBy } from './fulfillment';
import { type Case, fulfillmentsOf, type Handling } from './handling';
import { type Position, positionIn, shippedByAll } from './position';
import { worthOf } from './returns';
import { any, covers } from './units';

// Cash on delivery goes whole with one parcel, so that it is collected once.

/** The one whose label from Salla has the sum, or else the first to leave. */
export const cashParcelOf = ({ packages }: Fulfillment): Package | undefined =>
  packages.find(({ collects }) => collects) ?? packages.find(({ shipped_at }) => shipped_at);

/** Its sum has left, or is still to. Until a stop's parcels have been told of, any of them may have it. */
export function carriesCash(one: Fulfillment): boolean {
  const hasLeft =
    any(shippedBy(one)) && (!covers(handedOver(one), one.left) || cashParcelOf(one)?.shipped_at);
  return one.collect !== null && (isLive(one) || Boolean(hasLeft));
}

/** What has not been paid ahead of the units that are still wanted. */
export function unpaidOf({ order, account, handling }: Case): number {
  if (order.payment_method !== 'cod' || !order.total) return 0;
  const paid = paidAhead(tally(account, order.total.currency));
  return Math.max(0, minorOf(order.total) - paid - worthOf(order, handling.dropped));
}

/** What the order's own units are to be sent with. Units that left by another way have taken the sum with them. */
export function cashDue(its: Case): Money | null {
  const [minor, currency] = [unpaidOf(its), currencyOf(its.order)];
  return minor > 0 && !any(positionIn(its).elsewhere) ? toMoney({ minor, currency }) : null;
}

/** What the carrier was last told to collect, which may be nothing. Null unless all that has left is a warehouse's. */
export function cashSent(handling: Handling, { elsewhere }: Position): number | null {
  if (!any(shippedByAll(handling.fulfillments))) return null;
  const sent = handling.fulfillments.findLast(
    (one) => carriesCash(one) && (!one.reship_id || any(shippedBy(one))),
  );
  if (sent) return minorOf(sent.collect);
  return any(shippedByAll(fulfillmentsOf(handling))) && !any(elsewhere) ? 0 : null;
}
