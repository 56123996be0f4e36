import { Injectable } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import {
  BATCH_RECORDS,
  type FindingUpdate,
  firstCause,
  Outbox,
  reviseFindings,
  type UnitOfWork,
} from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { OrderBatch } from '../../lifecycle/order-batch';
import { OrderRecomputer } from '../../lifecycle/order-recomputer';
import type { AuditAction } from '../../order/audit-action';
import { automaticChange } from '../../order/audit-context';
import type { OrderRef } from '../../order/orders.store';
import { drainIfDue, isSilent } from '../../order/peers.store';
import { FULFILLMENT_POLICY, type FulfillmentPolicy } from '../handling/fulfillment-policy';
import { warehousePeer, type WarehouseQueue, warehouseQueuesOf } from '../handling/fulfillments.store';
import {
  type BusyLocation,
  findBusyLocations,
  findDueOrders,
  findQueuedFulfillments,
} from './warehouses.store';

function findingsOn(
  location: string,
  queue: Pick<WarehouseQueue, 'isSilent' | 'unlabelled'> | undefined,
  policy: FulfillmentPolicy,
): FindingUpdate[] {
  const about = { subject: `location:${location}`, severity: 'serious' } as const;
  const isFull = (queue?.unlabelled ?? 0) >= policy.max_unlabelled;
  const queues = (why: string): string => `${location} ${why}, and new orders are queued`;
  return [
    { ...about, kind: 'warehouse_degraded', detail: queue?.isSilent ? queues('is not answering') : null },
    {
      ...about,
      kind: 'carrier_degraded',
      detail: isFull ? queues('has too many parcels with no label') : null,
    },
  ];
}

/** Decided without a transaction, so that a location whose orders only wait costs none. */
function needsDrain(busy: BusyLocation, policy: FulfillmentPolicy, now: Instant): boolean {
  const queue = { unlabelled: busy.unlabelled, isSilent: busy.has_backlog && isSilent(busy, policy, now) };
  const hasChangedFinding = findingsOn(busy.location, queue, policy).some(
    ({ kind, detail }) => (detail !== null) !== busy.findings.includes(kind),
  );
  const isTurnDue = (busy.seconds_since_drain ?? Infinity) >= (queue.isSilent ? policy.silence_seconds : 1);
  return hasChangedFinding || (busy.queued > 0 && busy.unlabelled < policy.max_unlabelled && isTurnDue);
}

/** What happens to fulfillment because time has passed: deadlines, and the drain of each location's queue. */
@Injectable()
export class FulfillmentClock {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: OrderRecomputer,
    jobs: Jobs,
  ) {
    this.job = jobs.start('fulfillment clock', () => this.tick(), {
      pollMs: 500,
      activity: activityOf(database),
    });
  }

  private async tick(): Promise<boolean> {
    const due = await findDueOrders(this.database.manager, this.job);
    await this.job.runBatch(due, orderTask, (batch) =>
      this.outbox.transaction((work) => this.recompute(work, batch, 'fulfillment.due')),
    );
    await this.job.runEach(
      await this.locationsToDrain(),
      ({ store_id, location }) => ({ store_id, subject: `location:${location}` }),
      ({ store_id, location }) => this.outbox.transaction((work) => this.drain(work, store_id, location)),
    );
    return due.length === BATCH_RECORDS;
  }

  private async locationsToDrain(): Promise<BusyLocation[]> {
    const { manager } = this.database;
    const busy = await findBusyLocations(manager);
    if (busy.length === 0) return [];
    const policyOf = await FULFILLMENT_POLICY.readMany(
      manager,
      busy.map(({ store_id }) => store_id),
    );
    const now = new Date().toISOString();
    return busy.filter((location) => needsDrain(location, policyOf(location.store_id), now));
  }

  /** A second's worth, oldest first. While the warehouse is silent, one now and then finds out whether it is back. */
  private async drain(work: UnitOfWork, store_id: string, location: string): Promise<void> {
    const { manager, now } = work;
    const policy = await FULFILLMENT_POLICY.read(manager, store_id);
    const queue = (await warehouseQueuesOf(manager, store_id, policy, now)).find(
      (candidate) => candidate.location === location,
    );
    await reviseFindings(work, store_id, findingsOn(location, queue, policy), firstCause());
    if (!queue?.queued || queue.unlabelled >= policy.max_unlabelled) return;
    const peer = { store_id, peer: warehousePeer(location) };
    await drainIfDue(manager, peer, queue.isSilent ? policy.silence_seconds : 1, async () => {
      const next = await findQueuedFulfillments(
        manager,
        this.job,
        store_id,
        location,
        queue.isSilent ? 1 : policy.drain_per_second,
      );
      await this.job.runBatchWithin(work, next, orderTask, (part, batch) =>
        this.recompute(part, batch, 'fulfillment.drained'),
      );
    });
  }

  /** `id` is a fulfillment whose turn has come. Its order is derived again first, which may still stop it unsent. */
  private async recompute(
    work: UnitOfWork,
    refs: (OrderRef & { id?: string })[],
    action: AuditAction,
  ): Promise<void> {
    const batch = await OrderBatch.open(work, refs);
    for (const ref of refs) {
      const fulfillment = batch.current(ref)?.handling?.fulfillments.find(({ id }) => id === ref.id);
      if (fulfillment && !fulfillment.stopped) fulfillment.sent_at ??= work.now;
    }
    await this.orders.recompute(
      batch,
      refs.map(({ store_id, order_id }) => ({
        store_id,
        order_id,
        audit: automaticChange(action, firstCause()),
      })),
    );
  }
}
