import { Injectable } from '@nestjs/common';
import type { Money } from '@sanad/contracts';
import { type Caller, Problem } from '@sanad/http';
import { minorOf } from '@sanad/money';
import type { Case } from '../core/handling/handling';
import type { Units } from '../core/handling/units';
import type { Account, Asking } from '../core/journal/account';
import type { Operation } from '../core/journal/operation';
import { totalOf } from '../core/journal/tally';
import { minorIn } from '../core/money-fields';
import type { Standing, Turn } from '../core/order-commands';
import type { Refunder } from '../core/refunder';
import { pastInstantOf } from '../core/time-fields';
import { decideRefund, type RefundTerms, tallyWithout, whyNotRefundable } from './decide-refund';
import { addParts, otherPartsOf } from './refund-parts';
import { SallaRefunds } from './salla-refunds';
import { demandSecondPerson } from './second-person';

/** The order's earlier refunds count, or one could be split to pass. A sum in another currency cannot be compared. */
function needsApproval(
  { operations }: Account,
  { minor, currency }: Pick<Asking, 'minor' | 'currency'>,
  threshold: Money | null,
): boolean {
  const earlier = operations.filter(
    ({ kind, asked_by, state }) =>
      kind === 'refund' && asked_by && state !== 'failed' && state !== 'declined',
  );
  return (
    threshold !== null && (threshold.currency !== currency || totalOf(earlier) + minor > minorOf(threshold))
  );
}

/** Whoever asks may be repeating a refund that the restore has made Sanad forget, with its idempotency key. */
function refuseIfRestored({ store }: Case): void {
  if (store.is_restored)
    throw new Problem(
      409,
      'store_restored',
      'Sanad was restored from a backup, or its database failed over. Refunds wait until the operator has resumed the store: "sanad recovery" says how',
    );
}

const unitsIn = (lines: { id: string; quantity: number }[]): string =>
  lines
    .map(({ id, quantity }) => `${id} ${quantity}`)
    .sort()
    .join();

/** The refund that has been recorded under this reference already, if there is one. */
function recordedBefore(
  { operations, standing }: Account,
  { paid, amount, lines }: RefundTerms,
): Operation | undefined {
  const earlier = operations.find(
    ({ id, kind, reference }) =>
      kind === 'refund' && reference === paid?.reference && standing.some((entry) => entry.id === id),
  );
  if (earlier && amount && minorIn(earlier.currency, amount, 'amount') !== earlier.minor)
    throw Problem.invalidField('paid.reference', 'has been recorded with another amount');
  if (earlier && lines && unitsIn(lines) !== unitsIn(earlier.breakdown?.lines ?? []))
    throw Problem.invalidField('paid.reference', 'has been recorded with other lines');
  return earlier;
}

/** The part of a split refund that this record of a payment completes, if there is one. */
function partToRecord({ operations }: Account, { paid, amount }: RefundTerms): Operation | undefined {
  return operations.find(
    ({ state, minor, currency }) =>
      paid && amount && state === 'to_record' && minorIn(currency, amount, 'amount') === minor,
  );
}

/** Adds it to the order's account, and gives its first part. Throws the refusal, and then has changed nothing. */
export function askRefund(
  { its, policy }: Standing,
  terms: RefundTerms,
  asker: Pick<Caller, 'id' | 'issuers'>,
): Operation {
  const { order, account } = its;
  const waiting = partToRecord(account, terms);
  if (waiting) {
    const { via = 'outside', method = via === 'outside' ? 'bank' : order.payment_method } = terms.paid ?? {};
    account.amend(waiting, { via, method });
    return waiting;
  }
  account.mustHaveRoom();
  if (!terms.paid) refuseIfRestored(its);
  const parts = decideRefund(order, account, terms);
  const [first, ...others] = parts as [Asking, ...Asking[]];
  if (terms.paid) return account.ask(first);
  const whole = { minor: totalOf(parts), currency: first.currency };
  const state = needsApproval(account, whole, policy.refund_approval_above) ? 'awaiting_approval' : 'pending';
  const approval = state === 'awaiting_approval' && { asker_issuers: asker.issuers };
  const refund = account.ask({ ...first, state, asked_by: asker.id, ...approval });
  addParts(account, refund, others);
  return refund;
}

/** Sends the refunds that people ask for, once a second person has approved those that need one. */
@Injectable()
export class Refunds implements Refunder {
  constructor(private readonly salla: SallaRefunds) {}

  async ask(turn: Turn, what: { amount: Money } | { lines: Units } | RefundTerms): Promise<Operation> {
    const { reason, actor } = turn.sign();
    const refund = askRefund(turn, { ...what, reason, actor }, turn.asked.caller);
    if (refund.state === 'pending')
      await this.send(turn, [refund, ...otherPartsOf(turn.its.account, refund)]);
    return refund;
  }

  /** One that is `paid` already goes straight into the journal, once for each reference. */
  async askOrRecord(turn: Turn, terms: RefundTerms): Promise<Operation> {
    const { account } = turn.its;
    const { paid } = terms;
    if (!paid) return this.ask(turn, terms);
    const earlier = recordedBefore(account, terms);
    if (earlier) return earlier;
    const refund = await this.ask(turn, terms);
    const occurred_at = pastInstantOf(paid.paid_at, 'paid.paid_at', account.now);
    account.succeed(refund, { reference: paid.reference, occurred_at });
    return refund;
  }

  async approve(turn: Turn, refund: Operation): Promise<void> {
    const { account } = turn.its;
    if (refund.state !== 'awaiting_approval')
      throw new Problem(409, 'not_allowed', `Refund ${refund.id} is ${refund.state}, and awaits no approval`);
    demandSecondPerson(refund, turn.asked.caller);
    refuseIfRestored(turn.its);
    const parts = [refund, ...otherPartsOf(account, refund)].filter(
      ({ state }) => state === 'awaiting_approval',
    );
    // A provider knows an operation by its id. Salla does not.
    if (
      parts.some(({ via }) => via === 'salla') &&
      turn.book.work.restores.precedes(new Date(refund.asked_at))
    )
      throw new Problem(
        409,
        'store_restored',
        "It may have been approved and paid in the time that a restore lost. Cancel it, look in Salla's dashboard, and then record it or ask again",
      );
    const refusal = whyNotRefundable(tallyWithout(account, refund), refund.minor, refund.currency);
    if (refusal) throw refusal;
    for (const part of parts) account.approve(part, turn.sign().actor);
    await this.send(turn, parts);
  }

  /** Only Salla's need this: the order book publishes a provider's command when the order is derived. */
  private send({ book: { work }, asked }: Turn, parts: Operation[]): Promise<void> {
    return this.salla.send(work, asked, parts);
  }
}
