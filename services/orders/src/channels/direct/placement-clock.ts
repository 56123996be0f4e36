import { Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { BATCH_RECORDS, firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { OrderBatch } from '../../lifecycle/order-batch';
import type { AuditAction } from '../../order/audit-action';
import { automaticChange } from '../../order/audit-context';
import type { OrderRef } from '../../order/orders.store';
import { drainIfDue, isSilent, type Peer } from '../../order/peers.store';
import { PLACEMENT_POLICY } from '../../routing/placement-policy';
import { INVENTORY } from './placement';
import { Placements } from './placements';
import { duePlacements, peersToDrain, queuedPlacements } from './placements.store';

/** Advances the sagas whose deadline, retry delay or authorization has run out, and drains each peer's queue. */
@Injectable()
export class PlacementClock {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly placements: Placements,
    jobs: Jobs,
  ) {
    this.job = jobs.start('placement clock', () => this.tick(), {
      pollMs: 250,
      activity: activityOf(database),
    });
  }

  private async tick(): Promise<boolean> {
    const due = await duePlacements(this.database.manager, this.job);
    await this.job.runBatch(due, orderTask, (batch) =>
      this.outbox.transaction((work) => this.advance(work, batch, 'placement.due')),
    );
    await this.job.runEach(
      await peersToDrain(this.database.manager),
      ({ store_id, peer }) => ({ store_id, subject: `queue:${peer.replaceAll(':', '.')}` }),
      (peer) => this.outbox.transaction((work) => this.drain(work, peer)),
    );
    return due.length === BATCH_RECORDS;
  }

  /** Sends one second's worth of orders, oldest first. A silent peer gets a single order now and then, as a probe. */
  private async drain(work: UnitOfWork, peer: Peer): Promise<void> {
    const { manager, now } = work;
    const { store_id, peer: name } = peer;
    const policy = await PLACEMENT_POLICY.read(manager, store_id);
    const silent = isSilent(peer, policy, now);
    const queue = (limit: number): Promise<OrderRef[]> => queuedPlacements(manager, this.job, peer, limit);
    // A provider that has never answered is not down. Each of its orders has a finding that none is set up.
    const isSetUp = name === INVENTORY || peer.has_answered;
    const isDegraded = silent && isSetUp && (await queue(1)).length > 0;
    const detail = isDegraded ? `${name} is not answering, and new orders are queued` : null;
    await reviseFindings(
      work,
      store_id,
      [{ kind: 'placement_degraded', subject: name, severity: 'serious', detail }],
      firstCause(),
    );
    await drainIfDue(manager, peer, silent ? policy.silence_seconds : 1, async () => {
      const next = await queue(silent ? 1 : policy.drain_per_second);
      await this.job.runBatchWithin(work, next, orderTask, (part, batch) =>
        this.advance(part, batch, 'placement.drained', name),
      );
    });
  }

  private async advance(
    work: UnitOfWork,
    refs: OrderRef[],
    action: AuditAction,
    turnAt?: string,
  ): Promise<void> {
    await this.placements.advance(await OrderBatch.open(work, refs), refs, (placements) => {
      for (const ref of refs)
        placements.advance({ ...ref, audit: automaticChange(action, firstCause()) }, undefined, turnAt);
    });
  }
}
