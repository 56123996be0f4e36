import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { OrderObservation } from '@sanad/contracts';
import { Jobs } from '@sanad/jobs';
import { type Lease, Leases } from '@sanad/leases';
import { Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import {
  type Decide,
  type Judgement,
  type Preflight,
  RemoteWrites,
  type WriteTransition,
} from '@sanad/remote-write';
import { missingOrder, SallaApi, SallaFailure, Untranslatable } from '@sanad/salla';
import { sallaSender, ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { SALLA_CHANGE, type SallaChange } from '../../../fulfillment/handling/messages';
import type { OrderContext } from '../../../fulfillment/handling/order-context';
import { OrderBatch } from '../../../lifecycle/order-batch';
import { OrderRecomputer } from '../../../lifecycle/order-recomputer';
import { type OrderRef, refOf } from '../../../order/orders.store';
import { readIfWritable, retryDelayMs, SETTLES_IN_TIMEOUTS } from '../../../order/store-access';
import { ORDERS_SETTINGS, type OrdersSettings } from '../../../orders-settings';
import { Projection } from '../facts/projection';
import {
  type ChangeWrite,
  type Evidence,
  followWrite,
  judgeChange,
  prepareChange,
  requestOf,
  SWITCHED_OFF,
} from './judge-change';

/** Writes to Salla what it owns of an order: its status, its lines and its address. */
@Injectable()
export class SallaChanges implements OnModuleDestroy {
  readonly writes: RemoteWrites<SallaChange, Evidence>;

  constructor(
    private readonly orders: OrderRecomputer,
    private readonly sallaOrders: Projection,
    private readonly services: ServiceClient,
    database: DataSource,
    outbox: Outbox,
    leases: Leases,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
    jobs: Jobs,
  ) {
    this.writes = new RemoteWrites(
      {
        kind: SALLA_CHANGE,
        subjectType: 'order',
        inTurn: true,
        setsAValue: true,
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
  async lockInDoubt(work: UnitOfWork, ref: OrderRef, requestId: string): Promise<ChangeWrite | undefined> {
    const condition = `AND subject = $3 AND due_at IS NOT NULL AND intent ->> 'request_id' = $4 FOR UPDATE`;
    return (await this.writes.select(work.manager, ref.store_id, condition, ref.order_id, requestId))[0];
  }

  private async preflight(write: ChangeWrite, lease: Lease): Promise<Decide<Preflight<Evidence>>> {
    const read = await readIfWritable(this.services, write.store_id, () => this.read(write, lease));
    return async (work) => {
      const { evidence } = write;
      if ('refused' in read) return { ...read, evidence };
      if ('waitsFor' in read) return { ...read, evidence, inMs: retryDelayMs(write.created_at) };
      return prepareChange(await this.observe(work, write, read), write);
    };
  }

  private async judge(write: ChangeWrite, lease: Lease): Promise<Decide<Judgement<Evidence>>> {
    const seen = await this.read(write, lease).catch((error: unknown) => {
      if (error instanceof SallaFailure || error instanceof Untranslatable) return null;
      throw error;
    });
    const timing = { wasRead: seen !== null, settleMs: SETTLES_IN_TIMEOUTS * this.settings.providerMs };
    return async (work) => judgeChange(await this.observe(work, write, seen), write, timing);
  }

  private async follow(work: UnitOfWork, write: ChangeWrite, { heard }: WriteTransition): Promise<void> {
    const { intent, state, because: cause } = write;
    if (heard?.outcome === 'not_sent' && heard.lacksScope)
      return this.writes.amend(work, write, { state: 'preflight_failed' });
    if ('stage' in intent) return this.reportStatus(work, write, intent.stage);
    if (['unknown', 'reconciling', 'reviewed', 'closed'].includes(state)) return;
    const batch = await OrderBatch.open(work, [refOf(write)]);
    const context = await batch.contextForUpdate(refOf(write));
    const request = requestOf(context, intent);
    if (request?.state !== 'pending') return;
    followWrite(context, request, write);
    const audit = {
      actor: 'orders',
      action: `${request.kind}.${state}`,
      source: 'salla',
      stamp: null,
      cause,
    };
    await this.orders.recompute(batch, [{ ...refOf(write), audit }]);
  }

  private async reportStatus(work: UnitOfWork, write: ChangeWrite, stage: string): Promise<void> {
    const { state, store_id, subject, detail, because } = write;
    if (['prepared', 'sending', 'accepted', 'unknown', 'reconciling'].includes(state)) return;
    const isWanted = state !== 'confirmed' && detail !== SWITCHED_OFF;
    const finding = { kind: 'status_not_written', subject: `order:${subject}`, severity: 'warning' } as const;
    const why = isWanted ? `Salla was not set to ${stage}. ${detail ?? ''}` : null;
    await reviseFindings(work, store_id, [{ ...finding, detail: why }], because);
  }

  /** A status is in the details. A request also needs the lines, and an address shows only on a shipment. */
  private async read(
    { store_id, subject, intent }: ChangeWrite,
    { signal }: Lease,
  ): Promise<OrderObservation> {
    const queue = 'stage' in intent ? 'reconciliation' : 'live';
    const details = await new SallaApi(sallaSender(this.services, 'orders', store_id), queue, {
      signal,
    }).order(subject);
    if (!details) return missingOrder(new Date());
    return 'stage' in intent ? details.observe() : (await details.observeWhole()).observation;
  }

  private async observe(
    work: UnitOfWork,
    write: ChangeWrite,
    observation: OrderObservation | null,
  ): Promise<OrderContext> {
    const ref = refOf(write);
    if (observation)
      await this.sallaOrders.observe(work, [{ ...ref, observation, payment: null, cause: write.because }]);
    return (await OrderBatch.open(work, [ref])).contextForUpdate(ref);
  }
}
