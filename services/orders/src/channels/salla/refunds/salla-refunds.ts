import { Injectable } from '@nestjs/common';
import type { LostTime, SallaPayment } from '@sanad/contracts';
import type { Lease } from '@sanad/leases';
import type { UnitOfWork } from '@sanad/messaging';
import type { Decide, Judgement, Preflight, WriteState, WriteTransition } from '@sanad/remote-write';
import { SallaFailure } from '@sanad/salla';
import { OrderBatch } from '../../../lifecycle/order-batch';
import { findingsOn } from '../../../lifecycle/order-findings';
import { automaticChange } from '../../../order/audit-context';
import { type OrderRef, refOf } from '../../../order/orders.store';
import { readIfWritable, retryDelayMs } from '../../../order/store-access';
import type { Journal } from '../../../payments/journal/journal';
import { journalOf } from '../../../payments/journal/journal.store';
import type { Operation } from '../../../payments/journal/operation';
import type { OrderWithCause, PaymentCheck } from '../facts/projection';
import { mayFollow } from '../money/refund-evidence';
import { OrderWriter } from '../order-writer';
import { lockRefundWrite } from '../order-writes.store';
import { sallaClient } from '../salla-client';
import {
  type Evidence,
  judgeRefund,
  prepareForgottenRefund,
  prepareRefund,
  type RefundWrite,
} from './judge-refund';

const refundIn = ({ operations }: Journal, { intent }: RefundWrite): Operation =>
  operations.find(({ id }) => id === intent.refund_id) as Operation;

const transactionsIn = ({ payments }: PaymentCheck): SallaPayment[] =>
  payments.filter(({ kind }) => kind === 'transaction');

const UNCONFIRMED =
  "Salla does not confirm the amount of an earlier refund. Record what Salla's dashboard shows, then ask again";

const MAY_BE_REPEAT =
  "The order was refunded in the time that a restore lost, and this may be a repeat. Record what Salla's dashboard shows, then ask again";

const STATES_WITHOUT_JOURNAL_CHANGE: WriteState[] = [
  'unknown',
  'reconciling',
  'accepted_unverified',
  'reviewed',
  'closed',
];

/** Such a refund may be Sanad's own, whose idempotency key was lost with it. */
const hasRefundIn = (losses: LostTime[], { standing: current }: Journal): boolean =>
  current.some(
    ({ source, occurred_at }) =>
      source === 'salla_refund' &&
      losses.some(({ from, until }) => mayFollow(occurred_at, from) && mayFollow(until, occurred_at)),
  );

/** Sends each refund of a Salla order at most once. */
@Injectable()
export class SallaRefunds extends OrderWriter<{ refund_id: string }, Evidence> {
  protected describe() {
    return { kind: 'refund', isIdempotent: false };
  }

  lock(work: UnitOfWork, ref: OrderRef, refundId: string): Promise<RefundWrite | undefined> {
    return lockRefundWrite(this.writes, work, ref, refundId);
  }

  /** Queues those of these refunds that are ready to go to Salla. */
  async send(
    work: UnitOfWork,
    { store_id, order_id, cause }: OrderWithCause,
    refunds: Operation[],
  ): Promise<void> {
    for (const { id, actor } of refunds.filter(({ via, state }) => via === 'salla' && state === 'pending')) {
      const about = { store_id, subject: order_id, requested_by: actor, because: cause };
      await this.writes.record(work, { ...about, intent: { refund_id: id }, bulk: false });
      work.afterCommit(() => this.writes.wake());
    }
  }

  protected async preflight(write: RefundWrite, lease: Lease): Promise<Decide<Preflight<Evidence>>> {
    const isForgotten = this.outbox.restores.precedes(write.created_at);
    const check = await readIfWritable(
      this.services,
      write.store_id,
      () => this.read(write, lease),
      isForgotten,
    );
    return async (work) => {
      if ('refused' in check) return { ...check, evidence: null };
      if ('waitsFor' in check) return { ...check, evidence: null, inMs: retryDelayMs(write.created_at) };
      const ref = { ...refOf(write), cause: write.because };
      await this.projection.observeCheck(work, ref, check);
      const batch = await OrderBatch.open(work, [ref]);
      const journal = batch.journal(ref);
      const refund = refundIn(journal, write);
      if (isForgotten) return prepareForgottenRefund(journal, refund, transactionsIn(check));
      if ('refund_unconfirmed' in findingsOn(batch.getOrFail(ref)))
        return { refused: UNCONFIRMED, evidence: null };
      if (hasRefundIn(this.outbox.restores.losses, journal))
        return { refused: MAY_BE_REPEAT, evidence: null };

      const known = journal.operations.length;
      const prepared = prepareRefund(journal, refund, transactionsIn(check));
      const added = journal.operations.slice(known);
      if (added.length > 0) {
        await this.orders.recompute(batch, [
          { ...refOf(write), audit: automaticChange('refund.split', ref.cause) },
        ]);
        await this.send(work, ref, added);
      }
      return prepared;
    };
  }

  protected async verify(write: RefundWrite, lease: Lease): Promise<Decide<Judgement<Evidence>>> {
    const check = await this.read(write, lease).catch((error: unknown) => {
      if (error instanceof SallaFailure) return null;
      throw error;
    });
    return async (work) => {
      if (check) await this.projection.observeCheck(work, { ...refOf(write), cause: write.because }, check);
      const evidence = write.evidence as Evidence;
      const transaction = check && transactionsIn(check).find(({ id }) => id === evidence.transaction);
      const refund = refundIn(await journalOf(work.manager, refOf(write)), write);
      return judgeRefund(
        write,
        { ...evidence, latest: transaction?.status ?? evidence.latest },
        { isShown: refund.shown_at !== undefined, settleMs: this.settleMs },
      );
    };
  }

  protected async follow(work: UnitOfWork, write: RefundWrite, { by }: WriteTransition): Promise<void> {
    const { state, detail, evidence, sent_at } = write;

    // Salla accepted the refund, and its records still do not show it.
    const isUnseen = state === 'accepted_unverified' && evidence?.latest === 'paid';
    if (STATES_WITHOUT_JOURNAL_CHANGE.includes(state) && !isUnseen) return;
    const { actor, cause } = by ?? { actor: 'orders', cause: write.because };
    const audit = { actor, action: `refund.${state}`, source: 'refund', stamp: null, cause } as const;
    await this.orders.change(work, { ...refOf(write), audit }, (batch) => {
      const journal = batch.journal(refOf(write));
      const refund = refundIn(journal, write);
      if (isUnseen) journal.amend(refund, { unseen_at: work.now });
      else if (state === 'accepted' || state === 'confirmed')
        journal.succeed(refund, { occurred_at: sent_at?.toISOString() });
      else if (state === 'rejected') journal.fail(refund, 'declined', detail);
      else if (state === 'preflight_failed') journal.fail(refund, 'failed', detail);
      else if (state === 'exception') journal.amend(refund, { state: 'unknown', detail });
      else
        // The write is `prepared` or `sending`, so the refund stays pending.
        journal.amend(refund, {
          // One from before a restore may have been sent at any time since it was asked for.
          sent_at:
            sent_at &&
            (this.outbox.restores.precedes(write.created_at) ? refund.asked_at : sent_at.toISOString()),
          concerns: evidence?.transaction ?? refund.concerns,
          detail,
        });
    });
  }

  private async read({ store_id, subject }: RefundWrite, lease: Lease): Promise<PaymentCheck> {
    const salla = sallaClient(this.services, store_id, 'live', lease);
    const startedAt = new Date().toISOString();
    return {
      startedAt,
      payments: [...(await salla.history(subject)), ...(await salla.transactionsOf(subject))],
    };
  }
}
