import type { Amount, Balance, ObservedFields, ObservedRefund } from '@sanad/contracts';
import { formatMoney, sumOf } from '@sanad/money';
import type { Payload } from './payload';

export type BalanceFields = Pick<ObservedFields, 'balance' | 'refunds' | 'conflicting_figures' | 'unpaid'>;

const NOTHING: BalanceFields = { balance: null, refunds: null, conflicting_figures: null, unpaid: null };

function unsigned(place: Payload, currency: string | null): Amount | null {
  const amount = place.amount(currency);
  return amount && amount.minor < 0 ? place.refuse('is negative') : amount;
}

/** Salla does not document a row's fields. A bare number on a foreign order could be in either currency. */
function readRefunds(rows: Payload, currency: string | null): ObservedRefund[] | null {
  const refunds = rows.list().map((row) => {
    const place = row.at('amount');
    const amount = unsigned(place, currency);
    const isInKnownCurrency = currency === 'SAR' || !place.at('currency').isEmpty;
    return { amount: amount?.minor && isInKnownCurrency ? amount : null };
  });
  return refunds.length > 0 ? refunds : null;
}

interface Figures extends Balance {
  total: Amount | null;
  /** Salla gives the paid amount twice. */
  paidAgain: Amount | null;
  isAfterRefund: boolean;
  isCash: boolean;
}

/** The two figures that cannot both be true, or none. After a refund, Salla's figures may be gross or net of it. */
function conflictIn({ paid, paidAgain, remaining, owed, total, isAfterRefund, isCash }: Figures): string[] {
  const show = (name: string, { minor, currency }: Amount): string =>
    `${name} ${formatMoney(minor, currency)}`;
  if (paid.minor > 0 && total && paid.currency !== total.currency)
    return [show('paid', paid), show('total', total)];
  if (isAfterRefund) return [];
  if (paidAgain && paidAgain.minor !== paid.minor) return [show('paid', paid), show('paid', paidAgain)];
  if (owed && owed.minor > paid.minor) return [show('paid', paid), show('owed to the customer', owed)];
  if (owed?.minor && remaining.minor > 0)
    return [show('owed to the customer', owed), show('owed by the customer', remaining)];
  // Whether Salla shows uncollected cash as paid is not documented.
  const isCashShownAsPaid = isCash && paid.minor === total?.minor;
  const isStated = paid.minor > 0 && remaining.minor > 0 && !isCashShownAsPaid;
  return isStated && total && paid.minor + remaining.minor !== total.minor
    ? [`${show('paid', paid)} and ${show('remaining', remaining)}`, show('total', total)]
    : [];
}

/** Reads `payment_actions`. Figures that contradict each other are reported, and nothing is taken from them. */
export function readBalance(
  actions: Payload,
  currency: string | null,
  { total, isCash, isRefundEvent }: { total: Amount | null; isCash: boolean; isRefundEvent: boolean },
): BalanceFields {
  const [refundAction, remainingAction] = [actions.at('refund_action'), actions.at('remaining_action')];
  const refunds = readRefunds(refundAction.at('refunded_transactions'), currency);
  const owed = unsigned(refundAction.at('refund_amount'), currency);
  const paidAgain = unsigned(remainingAction.at('paid_amount'), currency);
  const paid = unsigned(refundAction.at('paid_amount'), currency) ?? paidAgain;
  // Salla's gateway charges in SAR. Such a payment is booked from its transaction, at the order's rate.
  const isGatewayAmount = !isCash && paid?.minor && total && paid.currency !== total.currency;
  if (!paid || isGatewayAmount) return { ...NOTHING, refunds };

  const stated = remainingAction.at('remaining_amount').amount(currency);
  const remaining = stated && stated.minor > 0 ? stated : { ...paid, minor: 0 };
  const isAfterRefund = isRefundEvent || refunds !== null;
  const balance = {
    paid,
    remaining,
    owed,
    refunding: unsigned(refundAction.at('pending_refund_amount'), currency),
  };
  const conflicting_figures = conflictIn({ ...balance, total, paidAgain, isAfterRefund, isCash });
  if (conflicting_figures.length > 0) return { ...NOTHING, conflicting_figures };
  const isUnpaid = paid.minor === 0 && !isAfterRefund && (remaining.minor > 0 || Boolean(total?.minor));
  return { balance, refunds, conflicting_figures, unpaid: isUnpaid || null };
}

/** Whether `paid_amount` falls after a refund is not documented, so refunds are added back only where the figures show that it fell. */
export function paidBeforeRefunds({ balance, refunds, total }: ObservedFields): number | null {
  if (!balance) return null;
  const [paid, owed] = [balance.paid.minor, balance.owed?.minor ?? 0];
  const refunded = sumOf(
    (refunds ?? []).map(({ amount }) => (amount?.currency === total?.currency ? amount?.minor : 0)),
  );
  const hasFallen = paid + refunded === total?.minor || (owed > 0 && paid - owed === total?.minor);
  return hasFallen ? paid + refunded : paid;
}
