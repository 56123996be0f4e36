import { Injectable } from '@nestjs/common';
import type { Caller } from '@sanad/access';
import type { Money } from '@sanad/contracts';
import { orThrow, Problem } from '@sanad/http';
import { minorOf } from '@sanad/money';
import { Refusal } from '@sanad/refusals';
import { SallaRefunds } from '../../channels/salla/refunds/salla-refunds';
import type { CommandContext } from '../../commands/order-commands';
import type { CurrentOrder, OrderContext } from '../../fulfillment/handling/order-context';
import { minorIn } from '../../order/money-fields';
import { pastInstantOf } from '../../order/time-fields';
import type { Units } from '../../order/units';
import type { Journal, NewOperation } from '../journal/journal';
import { sumAmounts } from '../journal/journal-totals';
import type { Operation } from '../journal/operation';
import {
  decideRefund,
  type RefundTerms,
  tallyWithout,
  whyNotRefundable,
} from '../refund-rules/decide-refund';
import { addParts, otherPartsOf } from '../refund-rules/refund-parts';
import { checkSecondPerson } from './second-person';

/** The order's earlier refunds count, or one could be split to pass. A sum in another currency cannot be compared. */
function needsApproval(
  { operations }: Journal,
  { minor, currency }: Pick<NewOperation, 'minor' | 'currency'>,
  threshold: Money | null,
): boolean {
  const earlier = operations.filter(
    ({ kind, asked_by, state }) =>
      kind === 'refund' && asked_by && state !== 'failed' && state !== 'declined',
  );
  return (
    threshold !== null &&
    (threshold.currency !== currency || sumAmounts(earlier) + minor > minorOf(threshold))
  );
}

/** Whoever asks may be repeating a refund that the restore has made Sanad forget, with its idempotency key. */
function refuseIfRestored({ store }: OrderContext): void {
  if (store.is_restored) throw Problem.of('refunds_paused_by_restore');
}

const unitsIn = (lines: { id: string; quantity: number }[]): string =>
  lines
    .map(({ id, quantity }) => `${id} ${quantity}`)
    .sort()
    .join();

/** The refund that has been recorded under this reference already, if there is one. */
function recordedBefore(
  { operations, standing: current }: Journal,
  { paid, amount, lines }: RefundTerms,
): Operation | undefined {
  const earlier = operations.find(
    ({ id, kind, reference }) =>
      kind === 'refund' && reference === paid?.reference && current.some((entry) => entry.id === id),
  );
  if (earlier && amount && minorIn(earlier.currency, amount, 'amount') !== earlier.minor)
    throw Problem.of('reference_has_other_amount', { field: 'paid.reference' });
  if (earlier && lines && unitsIn(lines) !== unitsIn(earlier.breakdown?.lines ?? []))
    throw Problem.of('reference_has_other_lines', { field: 'paid.reference' });
  return earlier;
}

/** The part of a split refund that this record of a payment completes, if there is one. */
function partToRecord({ operations }: Journal, { paid, amount }: RefundTerms): Operation | undefined {
  return operations.find(
    ({ state, minor, currency }) =>
      paid && amount && state === 'to_record' && minorIn(currency, amount, 'amount') === minor,
  );
}

/** Adds the refund to the order's journal, and returns its first part. A refusal changes nothing. */
export function askRefund(
  { context, policy }: CurrentOrder,
  terms: RefundTerms,
  asker: Pick<Caller, 'id' | 'issuers'>,
): Operation | Refusal {
  const { order, journal } = context;
  const waiting = partToRecord(journal, terms);
  if (waiting) {
    const { via = 'outside', method = via === 'outside' ? 'bank' : order.payment_method } = terms.paid ?? {};
    journal.amend(waiting, { via, method });
    return waiting;
  }
  orThrow(journal.refusalIfFull());
  if (!terms.paid) refuseIfRestored(context);
  const parts = decideRefund(order, journal, terms);
  if (parts instanceof Refusal) return parts;
  const [first, ...others] = parts as [NewOperation, ...NewOperation[]];
  if (terms.paid) return journal.ask(first);
  const whole = { minor: sumAmounts(parts), currency: first.currency };
  const state = needsApproval(journal, whole, policy.refund_approval_above) ? 'awaiting_approval' : 'pending';
  const approval = state === 'awaiting_approval' && { asker_issuers: asker.issuers };
  const refund = journal.ask({ ...first, state, asked_by: asker.id, ...approval });
  addParts(journal, refund, others);
  return refund;
}

/** Sends the refunds that people ask for, once a second person has approved those that need one. */
@Injectable()
export class Refunds {
  constructor(private readonly salla: SallaRefunds) {}

  async ask(
    command: CommandContext,
    what: { amount: Money } | { lines: Units } | RefundTerms,
  ): Promise<Operation> {
    const { reason, actor } = command.stamp();
    const refund = orThrow(askRefund(command, { ...what, reason, actor }, command.request.caller));
    if (refund.state === 'pending')
      await this.send(command, [refund, ...otherPartsOf(command.context.journal, refund)]);
    return refund;
  }

  /** One that is `paid` already goes straight into the journal, once for each reference. */
  async askOrRecord(command: CommandContext, terms: RefundTerms): Promise<Operation> {
    const { journal } = command.context;
    const { paid } = terms;
    if (!paid) return this.ask(command, terms);
    const earlier = recordedBefore(journal, terms);
    if (earlier) return earlier;
    const refund = await this.ask(command, terms);
    const occurred_at = pastInstantOf(paid.paid_at, 'paid.paid_at', journal.now);
    journal.succeed(refund, { reference: paid.reference, occurred_at });
    return refund;
  }

  async approve(command: CommandContext, refund: Operation): Promise<void> {
    const { journal } = command.context;
    if (refund.state !== 'awaiting_approval')
      throw Problem.of('refund_needs_no_approval', { id: refund.id, state: refund.state });
    orThrow(checkSecondPerson(refund, command.request.caller));
    refuseIfRestored(command.context);
    const parts = [refund, ...otherPartsOf(journal, refund)].filter(
      ({ state }) => state === 'awaiting_approval',
    );
    // A provider knows an operation by its id. Salla does not.
    if (
      parts.some(({ via }) => via === 'salla') &&
      command.batch.work.restores.precedes(new Date(refund.asked_at))
    )
      throw Problem.of('refund_may_be_paid');
    orThrow(whyNotRefundable(tallyWithout(journal, refund), refund.minor, refund.currency));
    for (const part of parts) journal.approve(part, command.stamp().actor);
    await this.send(command, parts);
  }

  /** Only a refund through Salla needs this. A provider's command is published when the order is saved. */
  private send({ batch: { work }, request: asked }: CommandContext, parts: Operation[]): Promise<void> {
    return this.salla.send(work, asked, parts);
  }
}
