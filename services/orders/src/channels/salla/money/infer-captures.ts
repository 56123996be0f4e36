import { shareOut, sumOf } from '@sanad/money';
import { isPaidByHand } from '../../../payments/journal/amounts';
import type { Entry } from '../../../payments/journal/entry';
import type { Journal, NewEntry } from '../../../payments/journal/journal';
import { isCash, ofKind, sumAmounts } from '../../../payments/journal/journal-totals';
import { type Conversion, conversionOf, GATEWAY_CURRENCY } from './gateway-currency';
import {
  depositOf,
  hasAmount,
  isPaidAhead,
  newestWithBalance,
  paidTransactions,
  paymentsOfKind,
  type SallaMoney,
  showsRefund,
  type Transaction,
} from './salla-money';

/** Only the first release gave its refunds these keys. */
const isFirstReleaseRefund = ({ source, key }: Entry): boolean =>
  source === 'salla_refund' && /^(rest|notice):/.test(key);

/**
 * The first release lowered a capture when `paid_amount` fell with a refund, and kept no earlier payload. Only its
 * journal still shows what had been paid. That counts once the refund's amount is known, or it could be refunded again.
 */
function captureLoweredByRefund({ entries, standing: current }: Journal, reported: SallaMoney): number {
  const isAmountKnown =
    [...(reported.fields.refunds ?? []), ...paymentsOfKind(reported, 'refund_note')].some(
      ({ amount }) => amount,
    ) || ofKind(current, 'refund').some(({ source }) => source !== 'salla_refund');
  if (!isAmountKnown && current.some(isFirstReleaseRefund)) return 0;
  const refundTimes = entries.filter(isFirstReleaseRefund).map(({ recorded_at }) => recorded_at);
  const reversed = entries
    .filter(({ kind, recorded_at }) => kind === 'reversal' && refundTimes.includes(recorded_at))
    .map(({ concerns }) => concerns);
  const lowered = entries.filter(({ id, source }) => source === 'salla_order' && reversed.includes(id));
  return Math.max(0, ...lowered.map(({ minor }) => minor ?? 0));
}

/** What the order's own fields say was paid ahead, and whether they give that as a figure. */
function paidByOrder(journal: Journal, reported: SallaMoney): { minor: number; isStated: boolean } {
  const { total, balance, unpaid, payment_method, refunds, conflicting_figures } = reported.fields;
  if (payment_method === 'cod') return { minor: depositOf(reported), isStated: true };
  if (!balance && conflicting_figures?.length) return { minor: 0, isStated: true };
  const [paid, remaining] = [balance?.paid.minor ?? 0, balance?.remaining.minor ?? 0];
  if (showsRefund(reported)) {
    const most = Math.max(
      paid,
      reported.facts.proven.paid_at_least ?? 0,
      captureLoweredByRefund(journal, reported),
    );
    // `paid_amount` may fall after a refund. If nothing shows otherwise, the order was paid in full.
    const totalThen = newestWithBalance(reported).total ?? total;
    const inFull = (totalThen?.minor ?? 0) - (paid && remaining);
    const noted = sumAmounts(paymentsOfKind(reported, 'refund_note').flatMap(({ amount }) => amount ?? []));
    const isShown =
      most > paid ||
      paidTransactions(reported).length > 0 ||
      (paid > 0 && (refunds !== null || (noted > 0 && paid + noted !== inFull)));
    return { minor: isShown ? most : Math.max(paid, inFull), isStated: balance !== null };
  }
  if (unpaid) return { minor: 0, isStated: true };
  return paid > 0 ? { minor: paid, isStated: true } : { minor: total?.minor ?? 0, isStated: false };
}

/**
 * A `canceled` transaction is a declined attempt or a void. It is a void if it was seen paid, or if it is all that a
 * cancelled order has. The order's own fields go on claiming its money.
 */
function voidedIn({ entries }: Journal, reported: SallaMoney): Transaction[] {
  const { stage, payment_method } = reported.fields;
  const cancelled = paymentsOfKind(reported, 'transaction').filter(({ status }) => status === 'canceled');
  const wasPaid = cancelled.filter(({ id }) => entries.some(({ key }) => key === `transaction:${id}`));
  const isAll = stage === 'canceled' && paidTransactions(reported).length === 0;
  const voided =
    isAll && wasPaid.length === 0 ? cancelled.filter(({ method }) => method === payment_method) : wasPaid;
  return voided.filter(hasAmount);
}

/** Gives a foreign order's transactions in the order's currency. One that fits no figure of the order is left as it is. */
function converted(journal: Journal, reported: SallaMoney, transactions: Transaction[], currency: string) {
  const isForeign = ({ amount }: Transaction): boolean =>
    amount.currency === GATEWAY_CURRENCY && currency !== GATEWAY_CURRENCY;
  const charges = transactions.map((transaction) => (isForeign(transaction) ? transaction.amount.minor : 0));
  const booked = journal.standing.filter(
    (entry) => entry.source === 'salla_transaction' && entry.currency === currency,
  );
  const figures = [
    paidByOrder(journal, reported).minor,
    reported.fields.total?.minor ?? 0,
    sumAmounts(booked),
  ];
  const conversion = conversionOf(sumOf(charges), reported.fields.exchange_rate, currency, figures);
  if (!conversion) return { transactions, conversion };
  const shares = shareOut(conversion.order, charges);
  return {
    conversion,
    transactions: transactions.map((transaction, at) =>
      isForeign(transaction)
        ? { ...transaction, amount: { minor: shares[at] ?? 0, currency, rounded: false } }
        : transaction,
    ),
  };
}

const captureOf = ({ id, amount, method, at, is_refundable }: Transaction): NewEntry => ({
  kind: 'capture',
  source: 'salla_transaction',
  actor: 'salla',
  key: `transaction:${id}`,
  reference: id,
  minor: amount.minor,
  currency: amount.currency,
  method,
  occurred_at: at ?? undefined,
  is_refundable: is_refundable ?? undefined,
});

/**
 * Each paid transaction is a capture. What the order says was paid beyond them is one more, until one accounts for it.
 * Gives the conversion that a foreign order's transactions were booked at.
 */
export function inferCaptures(journal: Journal, reported: SallaMoney, currency: string): Conversion | null {
  const all = [...paidTransactions(reported).filter(hasAmount), ...voidedIn(journal, reported)];
  const { transactions, conversion } =
    all.length > 0 ? converted(journal, reported, all, currency) : { transactions: [], conversion: null };
  const captures = transactions.filter(({ status }) => status !== 'canceled').map(captureOf);
  journal.infer('salla_transaction', captures, (posting) => {
    const provisional = journal.standing.find(
      (entry) =>
        entry.source === 'salla_order' &&
        entry.minor === posting.minor &&
        entry.currency === posting.currency,
    );
    journal.post(provisional ? { ...posting, kind: 'match', concerns: provisional.id } : posting);
  });

  const { payment_method: method, placed_at, placed_at_per_entry, total } = reported.fields;
  const { minor: paid, isStated } = paidByOrder(journal, reported);
  const read = transactions.map(({ amount }) => amount).filter((amount) => amount.currency === currency);
  const isRead = read.length > 0;
  const isRestAfterDeposit = ({ minor }: Entry): boolean =>
    method === 'cod' && minor !== paid && minor === (total?.minor ?? 0) - paid;
  // A transfer that somebody recorded is the payment that Salla shows, unless that may be a card's.
  const recorded = ofKind(journal.standing, 'capture').filter(
    (entry) =>
      entry.source === 'outside' &&
      !isCash(entry) &&
      (isRead || isPaidByHand(method)) &&
      !isRestAfterDeposit(entry),
  );
  const minor = paid - sumAmounts([...read, ...recorded]);
  const stands = isPaidAhead(reported) && minor > 0 && (isStated || !isRead);
  const occurred_at = method === 'bank' ? undefined : (placed_at ?? placed_at_per_entry ?? undefined);
  const rest = { kind: 'capture', key: 'order', source: 'salla_order', actor: 'salla' } as const;
  journal.infer('salla_order', stands ? [{ ...rest, minor, currency, method, occurred_at }] : []);
  return conversion;
}
