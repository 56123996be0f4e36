import type { SallaPayment } from '@sanad/contracts';
import { inWords, toMoney } from '@sanad/money';
import type { Judgement, Preflight, RemoteWrite } from '@sanad/remote-write';
import { refundTransaction } from '@sanad/salla';
import type { Account } from '../core/journal/account';
import type { Operation } from '../core/journal/operation';
import { ofKind, roomIn, totalOf } from '../core/journal/tally';
import { restAfter } from '../core/store-access';
import { tallyWithout, whyNotRefundable } from './decide-refund';

export interface Evidence {
  transaction: string;
  /** Its status before the refund, the status that the refund would give it, and the last that was read. */
  before: string;
  expected: 'refunded' | 'partial_refunded';
  latest: string | null;
}

/** Its subject is the order. */
export type RefundWrite = RemoteWrite<{ refund_id: string }, Evidence>;

/** Checks the refund against what has just been read, which may show one that was made in the dashboard. */
export function prepareRefund(
  account: Account,
  refund: Operation,
  transactions: SallaPayment[],
): Preflight<Evidence> {
  const { minor, currency, concerns } = refund;
  const money = tallyWithout(account, refund);
  const refusal = whyNotRefundable(money, minor, currency);
  if (refusal) return { refused: refusal.message, evidence: null };
  for (const capture of ofKind(money.counted, 'capture')) {
    const { id, status } =
      transactions.find((one) => one.id === capture.reference && one.id === (concerns ?? one.id)) ?? {};
    const room = roomIn(money, capture);
    if (!id || (status !== 'paid' && status !== 'partial_refunded') || room < minor) continue;
    // A refund that was made in the dashboard names no transaction, and is taken to have come out of this one.
    const unnamed = ofKind(money.counted, 'refund').filter(
      (one) => one.source.startsWith('salla') && !one.concerns,
    );
    const expected = room - totalOf(unnamed) === minor ? 'refunded' : 'partial_refunded';
    return {
      call: refundTransaction(id, toMoney(refund)),
      evidence: { transaction: id, before: status, expected, latest: null },
    };
  }
  const refused = `No one transaction of the order has ${inWords(minor, currency)} left in Salla`;
  return { refused, evidence: null };
}

/** One from before a restore is never sent. What Salla shows may be its own doing, so that is no reason to refuse it. */
export function prepareForgottenRefund(
  account: Account,
  refund: Operation,
  transactions: SallaPayment[],
): Preflight<Evidence> {
  const captures = ofKind(tallyWithout(account, refund).counted, 'capture');
  const capture = captures.find(
    ({ reference }) =>
      reference === (refund.concerns ?? reference) && transactions.some(({ id }) => id === reference),
  );
  if (!capture?.reference) return { refused: 'The order has no transaction in Salla', evidence: null };
  const expected = capture.minor === refund.minor ? 'refunded' : 'partial_refunded';
  return {
    call: refundTransaction(capture.reference, toMoney(refund)),
    evidence: { transaction: capture.reference, before: 'paid', expected, latest: null },
  };
}

/** Only an emptied transaction proves a refund whose reply was lost: a partial one looks like any other, of any amount. */
export function judgeRefund(
  { reply, sent_at }: RefundWrite,
  evidence: Evidence,
  settleMs: number,
): Judgement<Evidence> {
  const { before, expected, latest, transaction } = evidence;
  const isProvable = expected !== before && (expected === 'refunded' || reply === 'accepted');
  if (isProvable && latest === expected) return { verdict: 'confirmed', evidence };
  const sentAt = sent_at ?? new Date();
  if (isProvable && Date.now() - sentAt.getTime() < settleMs)
    return { verdict: 'waiting', evidence, inMs: restAfter(sentAt) };
  const shows = `Transaction ${transaction} was ${before}, and ${latest ? `is ${latest}` : 'could not be read since'}`;
  if (reply === 'accepted') return { verdict: 'overdue', evidence, detail: shows };
  const detail = `Salla gave no clear answer. ${shows}. Look in its dashboard, and review the refund`;
  return {
    verdict: 'overdue',
    evidence,
    detail,
    inMs: isProvable ? Date.now() - sentAt.getTime() : undefined,
  };
}
