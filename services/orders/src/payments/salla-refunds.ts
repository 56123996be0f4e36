import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { LostTime, SallaPayment } from '@sanad/contracts';
import { sallaSender, Services } from '@sanad/http';
import { Jobs } from '@sanad/jobs';
import { type Lease, Leases } from '@sanad/leases';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { type Decide, type Judgement, type Preflight, RemoteWrites, type Step } from '@sanad/remote-write';
import { SallaApi, SallaFailure } from '@sanad/salla';
import { DataSource } from 'typeorm';
import type { Account } from '../core/journal/account';
import { accountOf } from '../core/journal/accounts.store';
import type { Operation } from '../core/journal/operation';
import { OrderBook } from '../core/order-book';
import { findingsOn } from '../core/order-findings';
import { Orders } from '../core/orders';
import { type OrderRef, refOf } from '../core/orders.store';
import { type Concerned, type PaymentCheck, SallaOrders } from '../core/salla-orders';
import { byPolicy } from '../core/testimony';
import { readUnlessBarred, restAfter, SETTLES_IN_TIMEOUTS } from '../core/store-access';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import { mayFollow } from '../salla-facts/refund-evidence';
import {
  type Evidence,
  judgeRefund,
  prepareForgottenRefund,
  prepareRefund,
  type RefundWrite,
} from './judge-refund';

const refundIn = ({ operations }: Account, { intent }: RefundWrite): Operation =>
  operations.find(({ id }) => id === intent.refund_id) as Operation;

const transactionsIn = ({ payments }: PaymentCheck): SallaPayment[] =>
  payments.filter(({ kind }) => kind === 'transaction');

const UNCONFIRMED =
  "Salla does not confirm the amount of an earlier refund. Record what Salla's dashboard shows, then ask again";

const MAY_BE_REPEAT =
  "The order was refunded in the time that a restore lost, and this may be a repeat. Record what Salla's dashboard shows, then ask again";

/** Such a refund may be Sanad's own, whose idempotency key was lost with it. */
const hasRefundIn = (losses: LostTime[], { standing }: Account): boolean =>
  standing.some(
    ({ source, occurred_at }) =>
      source === 'salla_refund' &&
      losses.some(({ from, until }) => mayFollow(occurred_at, from) && mayFollow(until, occurred_at)),
  );

/** Sends each refund of a Salla order at most once. */
@Injectable()
export class SallaRefunds implements OnModuleDestroy {
  readonly writes: RemoteWrites<{ refund_id: string }, Evidence>;

  constructor(
    private readonly orders: Orders,
    private readonly sallaOrders: SallaOrders,
    private readonly services: Services,
    database: DataSource,
    private readonly outbox: Outbox,
    leases: Leases,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
    jobs: Jobs,
  ) {
    this.writes = new RemoteWrites(
      {
        kind: 'refund',
        subjectType: 'order',
        inTurn: true,
        setsAValue: false,
        preflight: (write, lease) => this.preflight(write, lease),
        judge: (write, lease) => this.judge(write, lease),
        follow: (work, write, step) => this.follow(work, write, step),
      },
      { database, outbox, leases, services, jobs },
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.writes.stop();
  }

  /** Its row is locked before its order's, as in each of its steps. */
  async lock(
    { manager }: UnitOfWork,
    { store_id, order_id }: OrderRef,
    refundId: string,
  ): Promise<RefundWrite | undefined> {
    const its = `AND subject = $3 AND intent ->> 'refund_id' = $4 FOR UPDATE`;
    return (await this.writes.select(manager, store_id, its, order_id, refundId))[0];
  }

  /** Queues those of these refunds that are ready to go to Salla. */
  async send(
    work: UnitOfWork,
    { store_id, order_id, cause }: Concerned,
    refunds: Operation[],
  ): Promise<void> {
    for (const { id, actor } of refunds.filter(({ via, state }) => via === 'salla' && state === 'pending')) {
      const about = { store_id, subject: order_id, requested_by: actor, because: cause };
      await this.writes.record(work, { ...about, intent: { refund_id: id }, bulk: false });
      work.afterCommit(() => this.writes.wake());
    }
  }

  private async preflight(write: RefundWrite, lease: Lease): Promise<Decide<Preflight<Evidence>>> {
    const isForgotten = this.outbox.restores.precedes(write.created_at);
    const check = await readUnlessBarred(
      this.services,
      write.store_id,
      () => this.read(write, lease),
      isForgotten,
    );
    return async (work) => {
      if ('refused' in check) return { ...check, evidence: null };
      if ('waitsFor' in check) return { ...check, evidence: null, inMs: restAfter(write.created_at) };
      const ref = { ...refOf(write), cause: write.because };
      await this.sallaOrders.observeCheck(work, ref, check);
      const book = await OrderBook.open(work, [ref]);
      const account = book.account(ref);
      const refund = refundIn(account, write);
      if (isForgotten) return prepareForgottenRefund(account, refund, transactionsIn(check));
      if ('refund_unconfirmed' in findingsOn(book.mustHave(ref)))
        return { refused: UNCONFIRMED, evidence: null };
      if (hasRefundIn(this.outbox.restores.losses, account))
        return { refused: MAY_BE_REPEAT, evidence: null };

      const known = account.operations.length;
      const prepared = prepareRefund(account, refund, transactionsIn(check));
      const added = account.operations.slice(known);
      if (added.length > 0) {
        await this.orders.restate(book, [
          { ...refOf(write), testimony: byPolicy('refund.split', ref.cause) },
        ]);
        await this.send(work, ref, added);
      }
      return prepared;
    };
  }

  private async judge(write: RefundWrite, lease: Lease): Promise<Decide<Judgement<Evidence>>> {
    const check = await this.read(write, lease).catch((error: unknown) => {
      if (error instanceof SallaFailure) return null;
      throw error;
    });
    return async (work) => {
      if (check) await this.sallaOrders.observeCheck(work, { ...refOf(write), cause: write.because }, check);
      const evidence = write.evidence as Evidence;
      const transaction = check && transactionsIn(check).find(({ id }) => id === evidence.transaction);
      const refund = refundIn(await accountOf(work.manager, refOf(write)), write);
      return judgeRefund(
        write,
        { ...evidence, latest: transaction?.status ?? evidence.latest },
        { isShown: refund.shown_at !== undefined, settleMs: SETTLES_IN_TIMEOUTS * this.settings.providerMs },
      );
    };
  }

  private async follow(work: UnitOfWork, write: RefundWrite, { heard, by }: Step): Promise<void> {
    const { state, detail, evidence, sent_at } = write;
    if (heard?.outcome === 'not_sent' && heard.lacksScope)
      return this.writes.amend(work, write, { state: 'preflight_failed' });
    const isUnseen = state === 'accepted_unverified' && evidence?.latest === 'paid';
    if (['unknown', 'reconciling', 'accepted_unverified', 'reviewed', 'closed'].includes(state) && !isUnseen)
      return;
    const { actor, cause } = by ?? { actor: 'orders', cause: write.because };
    const testimony = { actor, action: `refund.${state}`, source: 'refund', stamp: null, cause };
    await this.orders.change(work, { ...refOf(write), testimony }, (book) => {
      const account = book.account(refOf(write));
      const refund = refundIn(account, write);
      if (isUnseen) account.amend(refund, { unseen_at: work.now });
      else if (state === 'accepted' || state === 'confirmed')
        account.succeed(refund, { occurred_at: sent_at?.toISOString() });
      else if (state === 'rejected') account.fail(refund, 'declined', detail);
      else if (state === 'preflight_failed') account.fail(refund, 'failed', detail);
      else if (state === 'exception') account.amend(refund, { state: 'unknown', detail });
      else
        account.amend(refund, {
          // One from before a restore may have been sent at any time since it was asked for.
          sent_at:
            sent_at &&
            (this.outbox.restores.precedes(write.created_at) ? refund.asked_at : sent_at.toISOString()),
          concerns: evidence?.transaction ?? refund.concerns,
          detail,
        });
    });
  }

  private async read({ store_id, subject }: RefundWrite, { signal }: Lease): Promise<PaymentCheck> {
    const salla = new SallaApi(sallaSender(this.services, 'orders', store_id), 'live', { signal });
    const startedAt = new Date().toISOString();
    return {
      startedAt,
      payments: [...(await salla.history(subject)), ...(await salla.transactionsOf(subject))],
    };
  }
}
