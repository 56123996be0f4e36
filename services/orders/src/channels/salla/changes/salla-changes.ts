import { Injectable } from '@nestjs/common';
import type { OrderObservation } from '@sanad/contracts';
import type { Lease } from '@sanad/leases';
import { reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { Decide, Judgement, Preflight } from '@sanad/remote-write';
import { missingOrder, SallaFailure, Untranslatable } from '@sanad/salla';
import { SALLA_CHANGE, type SallaChange } from '../../../fulfillment/handling/messages';
import type { OrderContext } from '../../../fulfillment/handling/order-context';
import { OrderBatch } from '../../../lifecycle/order-batch';
import { type OrderRef, refOf } from '../../../order/orders.store';
import { readIfWritable, retryDelayMs } from '../../../order/store-access';
import { OrderWriter } from '../order-writer';
import { lockUnfinishedChange } from '../order-writes.store';
import { sallaClient } from '../salla-client';
import {
  type ChangeWrite,
  type Evidence,
  followWrite,
  judgeChange,
  prepareChange,
  requestOf,
  SWITCHED_OFF,
} from './judge-change';

/** Sends Salla the changes to the parts of an order that it owns: the status, the lines and the address. */
@Injectable()
export class SallaChanges extends OrderWriter<SallaChange, Evidence> {
  protected describe() {
    return { kind: SALLA_CHANGE, isIdempotent: true };
  }

  lockInDoubt(work: UnitOfWork, ref: OrderRef, requestId: string): Promise<ChangeWrite | undefined> {
    return lockUnfinishedChange(this.writes, work, ref, requestId);
  }

  protected async preflight(write: ChangeWrite, lease: Lease): Promise<Decide<Preflight<Evidence>>> {
    const read = await readIfWritable(this.services, write.store_id, () => this.read(write, lease));
    return async (work) => {
      const { evidence } = write;
      if ('refused' in read) return { ...read, evidence };
      if ('waitsFor' in read) return { ...read, evidence, inMs: retryDelayMs(write.created_at) };
      return prepareChange(await this.observe(work, write, read), write);
    };
  }

  protected async verify(write: ChangeWrite, lease: Lease): Promise<Decide<Judgement<Evidence>>> {
    const seen = await this.read(write, lease).catch((error: unknown) => {
      if (error instanceof SallaFailure || error instanceof Untranslatable) return null;
      throw error;
    });
    const timing = { wasRead: seen !== null, settleMs: this.settleMs };
    return async (work) => judgeChange(await this.observe(work, write, seen), write, timing);
  }

  protected async follow(work: UnitOfWork, write: ChangeWrite): Promise<void> {
    const { intent, state, because: cause } = write;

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
    } as const;
    await this.orders.recompute(batch, [{ ...refOf(write), audit }]);
  }

  private async reportStatus(work: UnitOfWork, write: ChangeWrite, stage: string): Promise<void> {
    const { state, store_id, subject, detail, because } = write;
    if (['prepared', 'sending', 'accepted', 'unknown', 'reconciling'].includes(state)) return;
    const isWanted = state !== 'confirmed' && detail !== SWITCHED_OFF;
    const finding = { kind: 'status_not_written', subject: `order:${subject}`, severity: 'warning' } as const;
    const why = isWanted ? `The order's status in Salla was not set to ${stage}. ${detail ?? ''}` : null;
    await reviseFindings(work, store_id, [{ ...finding, detail: why }], because);
  }

  /** A status is in the details. A request also needs the lines, and an address shows only on a shipment. */
  private async read({ store_id, subject, intent }: ChangeWrite, lease: Lease): Promise<OrderObservation> {
    const queue = 'stage' in intent ? 'reconciliation' : 'live';
    const details = await sallaClient(this.services, store_id, queue, lease).order(subject);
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
      await this.projection.observe(work, [{ ...ref, observation, payment: null, cause: write.because }]);
    return (await OrderBatch.open(work, [ref])).contextForUpdate(ref);
  }
}
