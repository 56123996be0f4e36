import { waybillKey } from '@sanad/carriers';
import type { Money } from '@sanad/contracts';
import { minorOf, toMoney } from '@sanad/money';
import { currencyOf } from '../journal/amounts';
import { paidAhead } from '../journal/cash-collection';
import { tally } from '../journal/tally';
import type { CashEvidence, Parcel } from '../parcels';
import { type Fulfillment, handedOver, isLive, type Package, shippedBy } from './fulfillment';
import { type Case, fulfillmentsOf, type Handling } from './handling';
import { parcelsAsPacked, type Position, positionIn, shippedByAll } from './position';
import { worthOf } from './return-refunds';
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

const lastSentWithCash = ({ fulfillments }: Handling): Fulfillment | undefined =>
  fulfillments.findLast(
    (fulfillment) => carriesCash(fulfillment) && (!fulfillment.reship_id || any(shippedBy(fulfillment))),
  );

/** Narrows what the parcels show to the one with the cash, and adds the returns and statements that bear on it. */
export function cashEvidenceOf(
  byParcels: CashEvidence | undefined,
  all: Parcel[],
  handling: Handling,
): CashEvidence {
  const sent = lastSentWithCash(handling);
  const shipmentId = sent && cashParcelOf(sent)?.label?.shipment_id;
  const known = all.find(({ id, status }) => id === shipmentId && status !== 'cancelled');
  // A reship that collects nothing says nothing of the cash.
  const { own } = parcelsAsPacked(all, handling);
  const counting = (byParcels?.parcels ?? []).filter(({ id }) => own.some((parcel) => parcel.id === id));
  const left = own.filter(({ direction, has_left }) => direction === 'outbound' && has_left);
  const parcels = known ? [known] : sent?.reship_id ? [] : counting.length > 0 ? counting : left;

  const returns = handling.returns.filter(({ ended }) => ended === null || ended === 'completed');
  const isUndelivered = returns.some(({ undelivered, shipment_id, asked_at }) =>
    shipment_id === null
      ? undelivered && !(sent?.reship_id && sent.queued_at >= asked_at)
      : parcels.some(({ id }) => id === shipment_id),
  );
  const isByCustomer = returns.some(({ undelivered }) => !undelivered);
  const waybills = parcels.map(({ shipping_number }) => waybillKey(shipping_number ?? ''));
  const isAnother = (waybill: string): boolean =>
    !waybills.includes(waybill) &&
    all.some(({ shipping_number }) => waybillKey(shipping_number ?? '') === waybill);
  return {
    parcels,
    isParcelKnown: known !== undefined,
    hasDeliveredParcel: byParcels?.hasDeliveredParcel ?? false,
    returns: isUndelivered ? 'undelivered' : isByCustomer ? 'by_customer' : undefined,
    isListedUndelivered: handling.listed_undelivered?.some((waybill) => !isAnother(waybill)),
  };
}

/** What the carrier was last told to collect, which may be nothing. Null unless all that has left is a warehouse's. */
export function cashSent(handling: Handling, { elsewhere }: Position): number | null {
  if (!any(shippedByAll(handling.fulfillments))) return null;
  const sent = lastSentWithCash(handling);
  if (sent) return minorOf(sent.collect);
  return any(shippedByAll(fulfillmentsOf(handling))) && !any(elsewhere) ? 0 : null;
}
