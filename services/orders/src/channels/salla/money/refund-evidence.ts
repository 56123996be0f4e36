import type { Amount, Instant, SallaPayment } from '@sanad/contracts';
import { sumOf } from '@sanad/money';
import { latest } from '../../../order/instants';
import { sumAmounts } from '../../../payments/journal/journal-totals';
import { type Conversion, inOrderCurrency } from './gateway-currency';
import { paidTransactions, paymentsOfKind, type SallaMoney } from './salla-money';

/** How far Salla's clock may differ from ours. */
const CLOCK_SKEW_MS = 5 * 60_000;

export const mayFollow = (later: Instant, earlier: Instant): boolean =>
  Date.parse(later) >= Date.parse(earlier) - CLOCK_SKEW_MS;

/** A refund that Salla lists. Only one from the order's history has a time. */
export interface ListedRefund {
  minor: number;
  at: Instant | null;
}

/** What Salla shows of an order's refunds, whoever made them. Amounts are in the order's currency. */
export interface RefundEvidence {
  listed: ListedRefund[];
  /** How many more it lists with no readable amount. */
  unreadable: number;
  /** What `refunded_transactions` adds up to, if the history was read afterwards and has less. */
  disputedTotal: number | null;
  /** The sum of the transactions that are `refunded`. */
  inFull: number;
  hasPartialRefund: boolean;
  /** The transactions were read after the last `order.refunded`, and none shows a refund. */
  isDenied: boolean;
  /** The `order.refunded` webhooks, and those of them that no list of refunds accounts for. */
  notices: SallaPayment[];
  unlistedNotices: SallaPayment[];
  /** How far two amounts can differ through conversion alone. */
  rounding: number;
}

type Row = { minor: number | null; at: Instant | null };

const isReadable = (row: Row): row is ListedRefund => row.minor !== null;

/** Both lists hold every refund so far, so the fuller one is the newer. */
function fullerOf(rows: Row[], notes: Row[], isHistoryNewer: boolean): Row[] {
  if (notes.length === 0 || rows.length === 0) return [...rows, ...notes];
  if (!notes.every(isReadable)) return rows.length >= notes.length ? rows : notes;
  if (!rows.every(isReadable)) return notes.length >= rows.length ? notes : rows;
  return isHistoryNewer || sumAmounts(notes) >= sumAmounts(rows) ? notes : rows;
}

export function refundEvidenceOf(
  reported: SallaMoney,
  currency: string,
  conversion: Conversion | null,
): RefundEvidence {
  const minorOf = (amount: Amount | null): number | null => inOrderCurrency(amount, currency, conversion);
  const isCheckedSince = (time: Instant | null | undefined): boolean =>
    reported.checkedAt !== null && reported.checkedAt >= (time ?? '');
  const listing = reported.facts.observations.find(({ fields }) => fields.refunds);
  const rows = (listing?.fields.refunds ?? []).map(({ amount }) => ({ minor: minorOf(amount), at: null }));
  const notes = paymentsOfKind(reported, 'refund_note').map(({ amount, at, seen_at }) => ({
    minor: minorOf(amount),
    at: at ?? seen_at,
  }));
  const refunds = fullerOf(rows, notes, isCheckedSince(listing?.observed_at));
  const rounding = conversion ? Math.ceil(conversion.order / conversion.gateway) + 1 : 0;

  const transactions = paidTransactions(reported);
  const notices = paymentsOfKind(reported, 'refund_notice');
  const isListed = ({ status, at, seen_at }: SallaPayment): boolean =>
    status === 'itemized' ||
    (listing?.stamp ?? '') > (at ?? seen_at) ||
    (isCheckedSince(seen_at) && notes.some((note) => mayFollow(note.at, at ?? seen_at)));
  return {
    listed: refunds.filter(isReadable),
    unreadable: refunds.filter((refund) => !isReadable(refund)).length,
    disputedTotal: sumAmounts(rows) > sumAmounts(refunds) + rounding * rows.length ? sumAmounts(rows) : null,
    inFull: sumOf(transactions.map(({ status, amount }) => (status === 'refunded' ? minorOf(amount) : 0))),
    hasPartialRefund: transactions.some(({ status }) => status === 'partial_refunded'),
    isDenied:
      transactions.length > 0 &&
      transactions.every(({ status }) => status === 'paid') &&
      isCheckedSince(latest(...notices.map(({ seen_at }) => seen_at))),
    notices,
    unlistedNotices: notices.filter((notice) => !isListed(notice)),
    rounding,
  };
}
