import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { BATCH_RECORDS, firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { OrderBook } from '../core/order-book';
import type { OrderRef } from '../core/orders.store';
import { isSilent, type Peer } from './peers';
import { NEWEST_WORKFLOW } from './placement';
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
    this.loop = new WorkerLoop('placement clock', () => this.tick(), { pollMs: 250 }, logger);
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
    const { store_id, peer: name, drained_at } = peer;
    const policy = await PLACEMENT_POLICY.read(manager, store_id);
    const silent = isSilent(peer, policy, now);
    const queued = await manager.query<OrderRef[]>(
      `SELECT store_id, order_id FROM placements WHERE store_id = $1 AND queued_for = $2 AND ${IS_OURS}
       ORDER BY since, order_id LIMIT $3`,
      [store_id, name, silent ? 1 : policy.drain_per_second],
    );
    const detail = silent && queued.length > 0 ? `${name} is not answering, and new orders are queued` : null;
    await reviseFindings(
      work,
      store_id,
      [{ kind: 'placement_degraded', subject: name, severity: 'serious', detail }],
      firstCause(),
    );
    if (silent && Date.parse(now) - drained_at.getTime() < policy.silence_seconds * 1000) return;
    // One instance takes each turn.
    const [{ is_ours }] = await manager.query<[{ is_ours: boolean }]>(
      `SELECT pg_try_advisory_xact_lock(hashtextextended('sanad.drain ' || $1 || $2, 0)) AS is_ours`,
      [store_id, name],
    );
    const isStillDue = `SELECT FROM peers WHERE store_id = $1 AND peer = $2 AND drained_at <= now() - interval '1 second'`;
    if (!is_ours || (await manager.query<unknown[]>(isStillDue, [store_id, name])).length === 0) return;
    await this.advance(work, queued, 'placement.drained', name);
    await manager.query('UPDATE peers SET drained_at = now() WHERE store_id = $1 AND peer = $2', [
      store_id,
      name,
    ]);
  }

  private async advance(work: UnitOfWork, refs: OrderRef[], action: string, turnAt?: string): Promise<void> {
    await this.placements.advance(await OrderBook.open(work, refs), refs, (round) => {
      for (const ref of refs) {
        const testimony = { actor: 'orders', action, source: 'policy', stamp: null, cause: firstCause() };
        round.advance({ ...ref, testimony }, undefined, turnAt);
      }
    });
  }
}
