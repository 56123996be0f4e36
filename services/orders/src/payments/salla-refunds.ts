import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { SallaPayment } from '@sanad/contracts';
import { sallaSender, Services } from '@sanad/http';
import { type Lease, Leases } from '@sanad/leases';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { inWords, toMoney } from '@sanad/money';
import {
  type Decide,
  type Judgement,
  type Preflight,
  type RemoteWrite,
  RemoteWrites,
  type Step,
} from '@sanad/remote-write';
import { refundTransaction, SallaApi, SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import type { Account } from '../core/journal/account';
import type { Operation } from '../core/journal/operation';
import { ofKind, roomIn, totalOf } from '../core/journal/tally';
import { OrderBook } from '../core/order-book';
import { Orders } from '../core/orders';
import type { OrderRef } from '../core/orders.store';
import { SallaOrders } from '../core/salla-orders';
import { readUnlessBarred, restAfter, SETTLES_IN_TIMEOUTS } from '../core/store-access';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import { tallyWithout, whyNotRefundable } from './decide-refund';

interface Evidence {
  transaction: string;
  /** Its status before the refund, the status that the refund would give it, and the last that was read. */
  before: string;
  expected: 'refunded' | 'partial_refunded';
  latest: string | null;
}

/** Its subject is the order. */
export type RefundWrite = RemoteWrite<{ refund_id: string }, Evidence>;

const refOf = ({ store_id, subject }: RefundWrite): OrderRef => ({ store_id, order_id: subject });

const refundIn = ({ operations }: Account, { intent }: RefundWrite): Operation =>
  operations.find(({ id }) => id === intent.refund_id) as Operation;

/** Checks the refund against what has just been read, which may show one that was made in the dashboard. */
function prepare(account: Account, refund: Operation, transactions: SallaPayment[]): Preflight<Evidence> {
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
function recall(account: Account, refund: Operation, transactions: SallaPayment[]): Preflight<Evidence> {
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
function weigh({ reply, sent_at }: RefundWrite, evidence: Evidence, settleMs: number): Judgement<Evidence> {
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
      return (isForgotten ? recall : prepare)(account, refundIn(account, write), read);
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
      return weigh(write, { ...evidence, latest }, SETTLES_IN_TIMEOUTS * this.settings.providerMs);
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
