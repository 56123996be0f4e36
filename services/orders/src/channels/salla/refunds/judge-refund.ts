import type { SallaPayment } from '@sanad/contracts';
import { formatMoney, fractionOf, toMoney } from '@sanad/money';
import type { Judgement, Preflight, RemoteWrite } from '@sanad/remote-write';
import { refundTransaction } from '@sanad/salla';
import { retryDelayMs } from '../../../order/store-access';
import type { Entry } from '../../../payments/journal/entry';
import type { Journal } from '../../../payments/journal/journal';
import { ofKind } from '../../../payments/journal/journal-totals';
import type { Operation } from '../../../payments/journal/operation';
import { tallyWithout, whyNotRefundable } from '../../../payments/refund-rules/decide-refund';
import {
  addParts,
  divideRefund,
  fill,
  roomByCapture,
  routeOf,
} from '../../../payments/refund-rules/refund-parts';

export interface Evidence {
  transaction: string;
  /** Its status before the refund, the status that the refund would give it, and the last that was read. */
  before: string;
  expected: 'refunded' | 'partial_refunded';
  latest: string | null;
}

/** Its subject is the order. */
export type RefundWrite = RemoteWrite<{ refund_id: string }, Evidence>;

/** The wait doubles from this, for as long as an unknown refund is looked for. */
const FIRST_RECHECK_MS = 2_000;

const MOST_REFUNDED_FIRST = ['refunded', 'partial_refunded', 'paid'];

const refused = (why: string): Preflight<Evidence> => ({ refused: why, evidence: null });

/** A foreign order's transaction is in SAR. Each refund takes its share of it, so that the last takes exactly the rest. */
function refundCall(
  transaction: SallaPayment,
  capture: Entry,
  room: number,
  minor: number,
  before: string,
): Preflight<Evidence> {
  const [whole, charged] = [
    capture.minor ?? 0,
    transaction.amount ?? { minor: 0, currency: capture.currency },
  ];
  const shareOf = (refunded: number): number => fractionOf(charged.minor, refunded, whole);
  const sent = shareOf(whole - room + minor) - shareOf(whole - room);
  // Salla takes an amount of zero for the whole transaction.
  if (sent <= 0)
    return refused(`The refund rounds to zero in ${charged.currency}, in which the customer was charged`);
  const expected = room === minor ? 'refunded' : 'partial_refunded';
  return {
    call: refundTransaction(transaction.id, toMoney({ minor: sent, currency: charged.currency })),
    evidence: { transaction: transaction.id, before, expected, latest: null },
  };
}

/**
 * Checks the refund against what has just been read, which may show one that was made in the dashboard. If no one
 * transaction has room for it, it keeps the first part, and the other parts are added to the journal.
 */
export function prepareRefund(
  journal: Journal,
  refund: Operation,
  transactions: SallaPayment[],
): Preflight<Evidence> {
  const { kind, minor, currency, concerns, breakdown, reason, actor } = refund;
  const money = tallyWithout(journal, refund);
  const refusal = whyNotRefundable(money, minor, currency);
  if (refusal) return refused(refusal.detail);

  const transactionOf = ({ reference }: Entry) => transactions.find(({ id }) => id === reference);
  const rankOf = (capture: Entry): number =>
    MOST_REFUNDED_FIRST.indexOf(transactionOf(capture)?.status ?? 'paid');
  const captures = ofKind(money.counted, 'capture').sort((a, b) => rankOf(a) - rankOf(b));
  const rooms = roomByCapture(money, captures);
  const open = captures.filter((capture) => {
    const { id, status, offers_refund, is_refundable } = transactionOf(capture) ?? {};
    const isOffered =
      routeOf(capture, captures) === 'salla' && offers_refund !== false && is_refundable !== false;
    return isOffered && (status === 'paid' || status === 'partial_refunded') && (concerns ?? id) === id;
  });
  const options = open.map((capture) => ({
    via: 'salla' as const,
    minor: rooms.get(capture) ?? 0,
    method: capture.method,
    concerns: capture.reference,
  }));
  const [first, ...others] = divideRefund(
    { kind, minor, currency, breakdown, reason, actor },
    fill(options, minor),
  );
  const capture = open.find(({ reference }) => first?.via === 'salla' && reference === first.concerns);
  const transaction = capture && transactionOf(capture);
  if (!first || !capture || !transaction)
    return refused(
      `Salla has no transaction of this order from which it can refund ${formatMoney(minor, currency)}. Pay the customer another way, and record that refund`,
    );
  if (others.length > 0) {
    journal.amend(refund, { minor: first.minor, breakdown: first.breakdown, concerns: first.concerns });
    addParts(journal, refund, others);
  }
  return refundCall(transaction, capture, rooms.get(capture) ?? 0, first.minor, transaction.status ?? '');
}

/** A refund from before a restore is only looked for, never sent. A refund that Salla shows may be this one, so it is not refused. */
export function prepareForgottenRefund(
  journal: Journal,
  refund: Operation,
  transactions: SallaPayment[],
): Preflight<Evidence> {
  for (const capture of ofKind(tallyWithout(journal, refund).counted, 'capture')) {
    const transaction = transactions.find(
      ({ id }) => id === capture.reference && id === (refund.concerns ?? id),
    );
    if (transaction) return refundCall(transaction, capture, capture.minor ?? 0, refund.minor, 'paid');
  }
  return refused('The order has no transaction in Salla');
}

/** A refund whose reply was lost is proven by an emptied transaction, or by a new refund of its amount in Salla's lists. */
export function judgeRefund(
  { reply, sent_at }: RefundWrite,
  evidence: Evidence,
  { isShown, settleMs }: { isShown: boolean; settleMs: number },
): Judgement<Evidence> {
  const { before, expected, latest, transaction } = evidence;
  const isShownByStatus = expected !== before && (expected === 'refunded' || reply === 'accepted');
  if (isShown || (isShownByStatus && latest === expected)) return { verdict: 'confirmed', evidence };
  const sentAt = sent_at ?? new Date();
  const waitedMs = Date.now() - sentAt.getTime();
  if (isShownByStatus && waitedMs < settleMs)
    return { verdict: 'waiting', evidence, inMs: retryDelayMs(sentAt) };
  const shows = `Transaction ${transaction} was ${before}, and ${latest ? `is ${latest}` : 'could not be read since'}`;
  if (reply === 'accepted') return { verdict: 'overdue', evidence, detail: shows };
  const detail = `Salla gave no clear answer, and the order's history does not show this refund. ${shows}. Look in Salla's dashboard, and review the refund`;
  // The order's later refunds wait while this one is looked for, so a partial one is given up once the history has had time to show it.
  const mayStillShow = isShownByStatus || latest === null || waitedMs < settleMs;
  return {
    verdict: 'overdue',
    evidence,
    detail,
    inMs: mayStillShow ? Math.max(FIRST_RECHECK_MS, waitedMs) : undefined,
  };
}
