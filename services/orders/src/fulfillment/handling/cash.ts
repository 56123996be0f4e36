import { waybillKey } from '@sanad/carriers';
import type { Money } from '@sanad/contracts';
import { minorOf, toMoney } from '@sanad/money';
import { type Fulfillment, handedOver, hasOpenUnits, type Package, shippedBy } from '../../order/fulfillment';
import { fulfillmentsOf, type Handling } from '../../order/handling';
import type { CashEvidence, Parcel } from '../../order/parcel';
import { covers, hasUnits } from '../../order/units';
import { currencyOf } from '../../payments/journal/amounts';
import { paidAhead } from '../../payments/journal/cash-collection';
import { journalTotals } from '../../payments/journal/journal-totals';
import type { OrderContext } from './order-context';
import { valueOfUnits } from './return-refunds';
import { parcelsAsPacked, shippedByAll, type UnitPositions, unitPositionsIn } from './unit-positions';

// Cash on delivery goes whole with one parcel, so that it is collected once.

/** The one whose label from Salla has the sum, or else the first to leave. */
export const cashParcelOf = ({ packages }: Fulfillment): Package | undefined =>
  packages.find(({ collects }) => collects) ?? packages.find(({ shipped_at }) => shipped_at);

/** Its sum has left, or is still to. Until a stop's parcels have been reported, any of them may have it. */
export function carriesCash(fulfillment: Fulfillment): boolean {
  const hasLeft =
    hasUnits(shippedBy(fulfillment)) &&
    (!covers(handedOver(fulfillment), fulfillment.left) || cashParcelOf(fulfillment)?.shipped_at);
  return fulfillment.collect !== null && (hasOpenUnits(fulfillment) || Boolean(hasLeft));
}

/** What has not been paid ahead of the units that are still wanted. */
export function unpaidOf({ order, journal, handling }: OrderContext): number {
  if (order.payment_method !== 'cod' || !order.total) return 0;
  const paid = paidAhead(journalTotals(journal, order.total.currency));
  return Math.max(0, minorOf(order.total) - paid - valueOfUnits(order, handling.dropped));
}

/** What the order's own units are to be sent with. Units that left by another way have taken the sum with them. */
export function cashDue(context: OrderContext): Money | null {
  const [minor, currency] = [unpaidOf(context), currencyOf(context.order)];
  return minor > 0 && !hasUnits(unitPositionsIn(context).elsewhere) ? toMoney({ minor, currency }) : null;
}

const lastSentWithCash = ({ fulfillments }: Handling): Fulfillment | undefined =>
  fulfillments.findLast(
    (fulfillment) => carriesCash(fulfillment) && (!fulfillment.reship_id || hasUnits(shippedBy(fulfillment))),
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
export function cashSent(handling: Handling, { elsewhere }: UnitPositions): number | null {
  if (!hasUnits(shippedByAll(handling.fulfillments))) return null;
  const sent = lastSentWithCash(handling);
  if (sent) return minorOf(sent.collect);
  return hasUnits(shippedByAll(fulfillmentsOf(handling))) && !hasUnits(elsewhere) ? 0 : null;
}
