import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { BATCH_RECORDS, firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { OrderBatch } from '../../lifecycle/order-batch';
import { automaticChange } from '../../order/audit-context';
import type { OrderRef } from '../../order/orders.store';
import { drainIfDue, isSilent, type Peer } from '../../order/peers.store';
import { PLACEMENT_POLICY } from '../../routing/placement-policy';
import { INVENTORY, NEWEST_WORKFLOW } from './placement';
import { Placements } from './placements';

/** An order of a newer release's is left to the instances that run it. */
const IS_OURS = `workflow <= ${NEWEST_WORKFLOW}`;

/** What happens to sagas because time has passed: deadlines, rests and lapses, and the drain of each queue. */
@Injectable()
export class PlacementClock implements OnModuleDestroy {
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

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }

  private async tick(): Promise<boolean> {
    const due = await this.database.query<OrderRef[]>(
      `SELECT store_id, order_id FROM placements WHERE due_at <= $1 AND ${IS_OURS} AND ${this.notWaiting()}
       ORDER BY due_at LIMIT ${BATCH_RECORDS}`,
      [new Date()],
    );
    await this.job.runBatch(due, orderTask, (batch) =>
      this.outbox.transaction((work) => this.advance(work, batch, 'placement.due')),
    );
    const backedUp = await this.database.query<Peer[]>(
      `SELECT * FROM peers WHERE drained_at <= now() - interval '1 second' AND (
         EXISTS (SELECT FROM placements WHERE store_id = peers.store_id AND queued_for = peer)
         OR EXISTS (SELECT FROM standing_findings WHERE store_id = peers.store_id AND kind = 'placement_degraded' AND subject = peer)
       )`,
    );
    await this.job.runEach(
      backedUp,
      ({ store_id, peer }) => ({ store_id, subject: `queue:${peer.replaceAll(':', '.')}` }),
      (peer) => this.outbox.transaction((work) => this.drain(work, peer)),
    );
    return due.length === BATCH_RECORDS;
  }

  /** A second's worth, oldest first. While the peer is silent, one order now and then finds out whether it is back. */
  private async drain(work: UnitOfWork, peer: Peer): Promise<void> {
    const { manager, now } = work;
    const { store_id, peer: name } = peer;
    const policy = await PLACEMENT_POLICY.read(manager, store_id);
    const silent = isSilent(peer, policy, now);
    const queue = (limit: number): Promise<OrderRef[]> =>
      manager.query(
        `SELECT store_id, order_id FROM placements WHERE store_id = $1 AND queued_for = $2 AND ${IS_OURS} AND ${this.notWaiting()}
         ORDER BY since, order_id LIMIT $3`,
        [store_id, name, limit],
      );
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

  private notWaiting(): string {
    return this.job.notWaiting('store_id', `'order:' || order_id`);
  }

  private async advance(work: UnitOfWork, refs: OrderRef[], action: string, turnAt?: string): Promise<void> {
    await this.placements.advance(await OrderBatch.open(work, refs), refs, (round) => {
      for (const ref of refs)
        round.advance({ ...ref, audit: automaticChange(action, firstCause()) }, undefined, turnAt);
    });
  }
}
