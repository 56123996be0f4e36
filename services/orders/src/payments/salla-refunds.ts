import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { SallaPayment } from '@sanad/contracts';
import { sallaSender, Services } from '@sanad/http';
import { type Lease, Leases } from '@sanad/leases';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { type Decide, type Judgement, type Preflight, RemoteWrites, type Step } from '@sanad/remote-write';
import { SallaApi, SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import type { Account } from '../core/journal/account';
import type { Operation } from '../core/journal/operation';
import { OrderBook } from '../core/order-book';
import { Orders } from '../core/orders';
import { type OrderRef, refOf } from '../core/orders.store';
import { SallaOrders } from '../core/salla-orders';
import { readUnlessBarred, restAfter, SETTLES_IN_TIMEOUTS } from '../core/store-access';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import {
  type Evidence,
  judgeRefund,
  prepareForgottenRefund,
  prepareRefund,
  type RefundWrite,
} from './judge-refund';

const refundIn = ({ operations }: Account, { intent }: RefundWrite): Operation =>
  operations.find(({ id }) => id === intent.refund_id) as Operation;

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
    @Inject(LOGGER) logger: Logger,
  ) {
    this.writes = new RemoteWrites(
      {
        kind: 'refund',
        inTurn: true,
        setsAValue: false,
        preflight: (write, lease) => this.preflight(write, lease),
        judge: (write, lease) => this.judge(write, lease),
        follow: (work, write, step) => this.follow(work, write, step),
      },
      { database, outbox, leases, services, logger },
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

  private async preflight(write: RefundWrite, lease: Lease): Promise<Decide<Preflight<Evidence>>> {
    const isForgotten = this.outbox.restores.precedes(write.created_at);
    const read = await readUnlessBarred(
      this.services,
      write.store_id,
      () => this.read(write, lease),
      isForgotten,
    );
    return async (work) => {
      if ('refused' in read) return { ...read, evidence: null };
      if ('waitsFor' in read) return { ...read, evidence: null, inMs: restAfter(write.created_at) };
      await this.observe(work, write, read);
      const account = (await OrderBook.open(work, [refOf(write)])).account(refOf(write));
      return (isForgotten ? prepareForgottenRefund : prepareRefund)(account, refundIn(account, write), read);
    };
  }

  private async judge(write: RefundWrite, lease: Lease): Promise<Decide<Judgement<Evidence>>> {
    const transactions = await this.read(write, lease).catch((error: unknown) => {
      if (error instanceof SallaFailure) return [];
      throw error;
    });
    return async (work) => {
      await this.observe(work, write, transactions);
      const evidence = write.evidence as Evidence;
      const latest = transactions.find(({ id }) => id === evidence.transaction)?.status ?? evidence.latest;
      return judgeRefund(write, { ...evidence, latest }, SETTLES_IN_TIMEOUTS * this.settings.providerMs);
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
      else if (state === 'accepted' || state === 'confirmed') account.succeed(refund);
      else if (state === 'rejected') account.fail(refund, 'declined', detail);
      else if (state === 'preflight_failed') account.fail(refund, 'failed', detail);
      else if (state === 'exception') account.amend(refund, { state: 'unknown', detail });
      else
        account.amend(refund, {
          sent_at: sent_at?.toISOString() ?? null,
          concerns: evidence?.transaction ?? refund.concerns,
          detail,
        });
    });
  }

  private async read({ store_id, subject }: RefundWrite, { signal }: Lease): Promise<SallaPayment[]> {
    const salla = new SallaApi(sallaSender(this.services, 'orders', store_id), 'live', { signal });
    const { rows } = await salla.transactions({ order_id: subject }, 1);
    return rows.flatMap(({ orderId, payment }) => (orderId === subject ? payment : []));
  }

  private async observe(work: UnitOfWork, write: RefundWrite, transactions: SallaPayment[]): Promise<void> {
    const about = { ...refOf(write), observation: null, cause: write.because };
    if (transactions.length > 0)
      await this.sallaOrders.observe(
        work,
        transactions.map((payment) => ({ ...about, payment })),
      );
  }
}
