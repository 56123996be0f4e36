import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { BATCH_RECORDS, firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { OrderBook } from '../core/order-book';
import type { OrderRef } from '../core/orders.store';
import { isSilent, type Peer, takeTurn } from '../core/peers';
import { byPolicy } from '../core/testimony';
import { INVENTORY, NEWEST_WORKFLOW } from './placement';
import { PLACEMENT_POLICY } from './placement-policy';
import { Placements } from './placements';

/** An order of a newer release's is left to the instances that run it. */
const IS_OURS = `workflow <= ${NEWEST_WORKFLOW}`;

/** What happens to sagas because time has passed: deadlines, rests and lapses, and the drain of each queue. */
@Injectable()
export class PlacementClock implements OnModuleDestroy {
  private readonly loop: WorkerLoop;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly placements: Placements,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.loop = new WorkerLoop(
      'placement clock',
      () => this.tick(),
      { pollMs: 250, activity: activityOf(database) },
      logger,
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  private async tick(): Promise<boolean> {
    const due = await this.database.query<OrderRef[]>(
      `SELECT store_id, order_id FROM placements WHERE due_at <= $1 AND ${IS_OURS} ORDER BY due_at LIMIT ${BATCH_RECORDS}`,
      [new Date()],
    );
    if (due.length > 0) await this.outbox.transaction((work) => this.advance(work, due, 'placement.due'));
    const backedUp = await this.database.query<Peer[]>(
      `SELECT * FROM peers WHERE drained_at <= now() - interval '1 second' AND (
         EXISTS (SELECT FROM placements WHERE store_id = peers.store_id AND queued_for = peer)
         OR EXISTS (SELECT FROM standing_findings WHERE store_id = peers.store_id AND kind = 'placement_degraded' AND subject = peer)
       )`,
    );
    for (const peer of backedUp) await this.outbox.transaction((work) => this.drain(work, peer));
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
        `SELECT store_id, order_id FROM placements WHERE store_id = $1 AND queued_for = $2 AND ${IS_OURS}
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
    await takeTurn(manager, peer, silent ? policy.silence_seconds : 1, async () =>
      this.advance(work, await queue(silent ? 1 : policy.drain_per_second), 'placement.drained', name),
    );
  }

  private async advance(work: UnitOfWork, refs: OrderRef[], action: string, turnAt?: string): Promise<void> {
    await this.placements.advance(await OrderBook.open(work, refs), refs, (round) => {
      for (const ref of refs)
        round.advance({ ...ref, testimony: byPolicy(action, firstCause()) }, undefined, turnAt);
    });
  }
}
