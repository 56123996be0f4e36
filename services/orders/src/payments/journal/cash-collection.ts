import type { Instant, Money, Order } from '@sanad/contracts';
import { formatMoney, minorOf } from '@sanad/money';
import { isCancelled, type Progress } from '../../order/derive-states';
import type { Finding } from '../../order/findings';
import { currencyOf } from './amounts';
import type { Journal } from './journal';
import { isCash, journalTotals, type JournalTotals, ofKind, sumAmounts } from './journal-totals';

type Side = { source: string; value: string };

/** What became of the cash that an order's customer was to pay at the door. */
export type Collection =
  { outcome: 'due' | 'collected' | 'returned' } | { outcome: 'conflict'; sides: [Side, Side] };

export const paidAhead = ({ counted }: JournalTotals): number =>
  sumAmounts(ofKind(counted, 'capture').filter((entry) => !isCash(entry)));

/** What its parcel was sent to collect, or else what has not been paid ahead. */
export const dueAtDoor = (money: JournalTotals, total: number, { handled }: Progress): number =>
  handled?.cash ?? Math.max(0, total - paidAhead(money));

const recordedCash = ({ counted }: JournalTotals): number =>
  sumAmounts(counted.filter((entry) => isCash(entry) && entry.source !== 'delivery'));

/** What has been collected, and not remitted. */
export function dueFromCarrier(journal: Journal, order: Order): number {
  const money = journalTotals(journal, currencyOf(order));
  return sumAmounts(money.counted.filter(isCash)) - money.remitted;
}

const side = (source: string, value: string): Side => ({ source, value });

/** Who says that the customer has had the parcel with the cash. */
function evidenceFor(progress: Progress, isRemitted: boolean): Side | null {
  const { proven, cash, takenBack } = progress;
  const parcels = cash?.parcels ?? [];
  const isDelivered = parcels.length > 0 && parcels.every(({ status }) => status === 'delivered');
  if (isDelivered && (proven.delivered || cash?.isParcelKnown)) return side('carrier', 'delivered');
  if (isRemitted) return side('statement', 'collected');
  if (proven.delivered) return side('orders', 'delivered');
  return takenBack?.delivered && cash?.returns === 'by_customer'
    ? side('orders', 'returned by the customer')
    : null;
}

/** What speaks against it. A carrier's payment outweighs a failed attempt, and a doubt about which parcel had the cash. */
function evidenceAgainst(progress: Progress, source: string, isRemitted: boolean): Side | null {
  const { proven, cash, stage, takenBack } = progress;
  const { parcels = [], hasDeliveredParcel = false, isListedUndelivered, returns } = cash ?? {};
  const parcelThatIs = (...statuses: string[]): Side | null => {
    const parcel = parcels.find(({ status }) => statuses.includes(status));
    return parcel
      ? side('carrier', `parcel ${parcel.shipping_number ?? parcel.id} is ${parcel.status}`)
      : null;
  };
  if (isListedUndelivered) return side('statement', 'not delivered');
  if (isRemitted && parcels.some(({ status }) => status === 'delivered') && parcels.length > 1) return null;
  if (returns === 'undelivered') return side('warehouse', 'it is coming back undelivered');
  if (source === 'carrier') return null;
  const isOff = isCancelled(progress) || (stage === 'restored' && !proven.delivered);
  if (isOff && !(isRemitted && proven.delivered)) return side('salla', stage ?? '');
  if (isRemitted) return parcelThatIs('returning');
  if (takenBack?.delivered && !proven.delivered) return side('salla', 'no longer delivered');
  if (progress.returningSince) return side('salla', 'it was returning before that');
  // Salla calls an order delivered when its first parcel is, which may not be the one with the cash.
  const onItsWay = hasDeliveredParcel ? ['label_created', 'in_transit', 'out_for_delivery'] : [];
  return parcelThatIs('returning', 'exception', ...onItsWay);
}

function judgeCollection(progress: Progress, isRemitted: boolean): Collection {
  if (!progress.cashOnDelivery) return { outcome: 'due' };
  if (progress.cash?.returns === 'undelivered' && progress.handled?.isAllBack && !hasTwoOutcomes(progress))
    return { outcome: 'returned' };
  const claim = evidenceFor(progress, isRemitted);
  if (!claim) return { outcome: 'due' };
  const denial = evidenceAgainst(progress, claim.source, isRemitted);
  return denial ? { outcome: 'conflict', sides: [claim, denial] } : { outcome: 'collected' };
}

/** One of its parcels was delivered and another was not, so the goods that are back say nothing of the cash. */
const hasTwoOutcomes = ({ cash }: Progress): boolean =>
  new Set(cash?.parcels.map(({ status }) => status === 'delivered')).size > 1;

/** Captures the cash only on undisputed evidence that its parcel reached the customer, and reverses it otherwise. */
export function postCollection(
  journal: Journal,
  total: Money,
  progress: Progress,
  { deliveredAt, changedAt }: Record<'deliveredAt' | 'changedAt', Instant | null>,
): Collection {
  if (!progress.cashOnDelivery && !journal.entries.some(({ source }) => source === 'delivery'))
    return { outcome: 'due' };
  const money = journalTotals(journal, total.currency);
  // The journal may know of an earlier delivery than Salla's statuses that were kept.
  const wasDeliveredFirst = journal.entries.some(
    ({ source, occurred_at }) => source === 'delivery' && occurred_at < (progress.returningSince ?? ''),
  );
  const collection = judgeCollection(
    wasDeliveredFirst ? { ...progress, returningSince: null } : progress,
    money.remitted > 0,
  );
  const amountAt = (orderTotal: number): number =>
    dueAtDoor(money, orderTotal, progress) - recordedCash(money);
  // An edit after the delivery does not change what was paid at the door, unless the carrier's payment shows that it came before.
  const booked = money.counted.find(({ source }) => source === 'delivery');
  const isEditedSince =
    booked && (changedAt ?? '') > booked.occurred_at && money.remitted !== amountAt(minorOf(total));
  const order_total = (isEditedSince ? booked.order_total : undefined) ?? minorOf(total);
  const minor = amountAt(order_total);
  const capture = {
    kind: 'capture',
    key: 'delivery',
    source: 'delivery',
    method: 'cod',
    actor: 'orders',
  } as const;
  const occurred_at = deliveredAt ?? undefined;
  journal.infer(
    'delivery',
    collection.outcome === 'collected' && minor > 0
      ? [{ ...capture, minor, currency: total.currency, occurred_at, order_total }]
      : [],
  );
  return collection;
}

/** Null once a person has recorded the cash. */
export function conflictFinding(
  collection: Collection,
  money: JournalTotals,
  due: number,
  currency: string,
): Finding | null {
  if (collection.outcome !== 'conflict' || due === 0 || recordedCash(money) > 0) return null;
  const [claim, denial] = collection.sides;
  return {
    severity: 'serious',
    detail: `It is not clear that the customer paid ${formatMoney(due, currency)} at the door, so nothing is booked. For: ${claim.value} (${claim.source}). Against: ${denial.value} (${denial.source})`,
    sides: collection.sides,
  };
}
