import type { Instant, Order } from '@sanad/contracts';
import { fractionOf, minorOf } from '@sanad/money';
import type { Return } from '../../order/handling';
import { hasUnits, minus, plus, quantityIn, type Units, unitsOrdered } from '../../order/units';
import { currencyOf } from '../../payments/journal/amounts';
import type { Breakdown } from '../../payments/journal/entry';
import { journalTotals, type JournalTotals, ofKind, sumAmounts } from '../../payments/journal/journal-totals';
import { lineShares, shareUnits } from '../../payments/journal/share-refund';
import type { OrderContext } from './order-context';

/** With their share of discount, shipping and tax. */
export function valueOfUnits(order: Order, units: Units): number {
  return sumAmounts(
    lineShares(order).flatMap((line) => {
      const quantity = Math.min(line.quantity, quantityIn(units, line.id));
      return quantity > 0 ? shareUnits(line, quantity) : [];
    }),
  );
}

/** What these units would be worth at their lines' prices. Infinite if a line is no longer on the order. */
function priceOf(order: Order, units: Units): number {
  const lines = lineShares(order);
  return units.reduce((sum, { id, quantity }) => {
    const line = lines.find((candidate) => candidate.id === id && candidate.quantity > 0);
    return sum + (line ? quantity * sumAmounts([shareUnits(line, 1)]) : Infinity);
  }, 0);
}

export interface ReturnRefund {
  worth: number;
  /** What is still to pay, if no earlier refund was for these units. Nothing is due that was not paid. */
  due: number;
  /** How much of `due` earlier refunds may have paid already. Only a person can say. */
  unclear: number;
  /** What is left of the order's payments. */
  refundable: number;
}

/** What no return or cancellation accounts for yet, of one refund or of one line of it. */
interface Credit {
  refundId: string;
  line: string | null;
  quantity: number;
  minor: number;
  at: Instant;
  isOverpayment: boolean;
}

function creditsIn({ counted, refunding }: JournalTotals, { operations }: OrderContext['journal']): Credit[] {
  const refunds: { id: string; minor: number | null; at: Instant; breakdown?: Breakdown | null }[] = [
    ...ofKind(counted, 'refund').map((entry) => ({ ...entry, at: entry.occurred_at })),
    ...refunding.map((refund) => ({ ...refund, at: refund.asked_at })),
  ];
  const credits = new Map<string, Credit>();
  const add = (credit: Credit): void => {
    // The parts of a refund that was split across payments count as one.
    const key = `${credit.refundId} ${credit.line ?? credit.isOverpayment}`;
    const { quantity = 0, minor = 0 } = credits.get(key) ?? {};
    credits.set(key, { ...credit, quantity: quantity + credit.quantity, minor: minor + credit.minor });
  };
  for (const { id, minor, at, breakdown } of refunds) {
    const operation = operations.find((candidate) => candidate.id === id);
    const about = { refundId: operation?.split_id ?? id, line: null, quantity: 0, at, isOverpayment: false };
    const { lines = [], shares } = breakdown ?? {};
    const overpayment = shares?.overpayment ?? 0;
    for (const line of lines) add({ ...about, line: line.id, quantity: line.quantity, minor: line.minor });
    if (lines.length === 0) add({ ...about, minor: (minor ?? 0) - overpayment });
    add({ ...about, minor: overpayment, isOverpayment: true });
  }
  return [...credits.values()].filter(({ minor }) => minor > 0);
}

/** Uses up to `minor` of these credits, and gives how much that was. */
function useAmount(credits: Credit[], minor: number): number {
  let used = 0;
  for (const credit of credits) {
    const taken = Math.max(0, Math.min(credit.minor, minor - used));
    credit.minor -= taken;
    used += taken;
  }
  return used;
}

/** Uses the credits for up to these units, and gives what they came to. */
function useUnits(credits: Credit[], units: Units): number {
  let used = 0;
  for (const { id, quantity } of units) {
    let left = quantity;
    for (const credit of credits.filter(({ line }) => line === id)) {
      const taken = Math.min(left, credit.quantity);
      const minor = taken > 0 ? fractionOf(credit.minor, taken, credit.quantity) : 0;
      [credit.quantity, credit.minor] = [credit.quantity - taken, credit.minor - minor];
      [left, used] = [left - taken, used + minor];
    }
  }
  return used;
}

/** Uses the credits that are certainly for this return. `kept` is what the customer has of the order besides it. */
function useCertain(
  credits: Credit[],
  { refund_id, received, asked_at }: Return,
  worth: number,
  kept: Units,
): number {
  let used = useAmount(
    credits.filter(({ refundId }) => refundId === refund_id),
    Infinity,
  );
  const since = credits.filter(({ at, minor }) => at >= asked_at && minor > 0);
  if (used < worth) used += useUnits(since, received);
  // More units of the line were refunded than the customer has kept.
  const overlap = received.map(({ id, quantity }) => {
    const refunded = credits.reduce(
      (sum, credit) => sum + (credit.line === id && credit.minor > 0 ? credit.quantity : 0),
      0,
    );
    return { id, quantity: Math.max(0, Math.min(quantity, refunded - quantityIn(kept, id))) };
  });
  if (used < worth) used += useUnits(credits, overlap);
  const exact = since.find(({ line, minor }) => line === null && minor === worth - used);
  return Math.min(worth, used + (exact ? useAmount([exact], Infinity) : 0));
}

/** A refund for another line is never for these units, nor is an overpayment that went back before the return was opened. */
const mayBeFor = ({ line, at, isOverpayment }: Credit, { received, asked_at }: Return): boolean =>
  line === null ? !isOverpayment || at >= asked_at : quantityIn(received, line) > 0;

/** Every settled return takes its own refunds first, so that no refund is deducted twice. */
export function refundFor({ order, handling, journal }: OrderContext, target: Return): ReturnRefund {
  const money = journalTotals(journal, currencyOf(order));
  const credits = creditsIn(money, journal);
  const ofDropped = useUnits(credits, handling.dropped);
  useAmount(
    credits.filter(({ line, isOverpayment }) => line === null && !isOverpayment),
    valueOfUnits(order, handling.dropped) - ofDropped,
  );
  const earlier = handling.returns.filter((other) => other !== target && other.resolution === 'refund');
  const [ordered, ownRefunds] = [
    unitsOrdered(order.lines),
    handling.returns.map(({ refund_id }) => refund_id),
  ];
  let before = handling.dropped;
  let overpayment = Math.max(0, money.captured - minorOf(order.total));

  const settle = (current: Return): Omit<ReturnRefund, 'refundable'> => {
    const through = plus(before, current.received);
    const usable = credits.filter(
      ({ refundId }) => refundId === current.refund_id || !ownRefunds.includes(refundId),
    );
    // What was paid for units that Salla has taken off the order is part of the overpayment.
    const takenOff = minus(minus(through, ordered), minus(before, ordered));
    const price = priceOf(order, takenOff);
    // A line that is gone has no price, so it is worth whatever of the overpayment has not gone back.
    if (price === Infinity)
      overpayment -= useAmount(
        usable.filter(({ isOverpayment, at }) => isOverpayment && at < current.asked_at),
        overpayment,
      );
    const overpaid = Math.min(price, overpayment);
    overpayment -= overpaid;
    const worth = valueOfUnits(order, through) - valueOfUnits(order, before) + overpaid;
    const kept = ordered.map(({ id, quantity }) => ({
      id,
      quantity: Math.max(0, quantity - quantityIn(through, id)),
    }));
    before = through;
    let due = worth - useCertain(usable, current, worth, kept);
    const possible = usable.filter(
      (credit) => mayBeFor(credit, current) || (credit.isOverpayment && hasUnits(takenOff)),
    );
    const { settlement } = current;
    if (!settlement) return { worth, due, unclear: useAmount(possible, due) };
    due -= useAmount(possible, Math.min(due, settlement.already_refunded));
    // Its own refund failed, and somebody has paid the customer since.
    due -= useAmount(
      possible.filter(({ at }) => at > settlement.at),
      due,
    );
    return { worth, due, unclear: 0 };
  };
  earlier.forEach(settle);
  const { worth, due, unclear } = settle(target);
  const refundable = Math.max(0, money.captured - money.refunded - sumAmounts(money.refunding));
  // If all that is left is due whatever the earlier refunds were for, there is nothing to ask.
  return due - unclear >= refundable
    ? { worth, due: refundable, unclear: 0, refundable }
    : { worth, due, unclear, refundable };
}

/** What has been or is being paid back of the order's own price, and how much of that Salla did unasked. */
export function paidBack({ order, journal }: OrderContext): Record<'all' | 'bySalla', number> {
  const { counted, refunding } = journalTotals(journal, currencyOf(order));
  const refunds = ofKind(counted, 'refund');
  const sum = (some: { minor: number | null; breakdown?: Breakdown | null }[]): number =>
    sumAmounts(
      some.map(({ minor, breakdown }) => ({ minor: (minor ?? 0) - (breakdown?.shares.overpayment ?? 0) })),
    );
  return {
    all: sum([...refunds, ...refunding]),
    bySalla: sum(refunds.filter(({ source }) => source === 'salla_refund' || source === 'salla_dashboard')),
  };
}
