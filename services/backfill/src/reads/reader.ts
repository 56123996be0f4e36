import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { type Cause, Outbox } from '@sanad/messaging';
import { type SallaApi, SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { BackfillMetrics } from '../backfill-metrics';
import { isTheOrdersFault, type OrderReading, readOrder, saveReading } from '../observing/order-reading';
import { Peers } from '../peers';
import { LANE_RANKS, RANKS } from './read-queue';

/** Enough to fill the largest plan's allowance at half a second a call. */
const AT_ONCE = 4;

const FAILURES_BEFORE_PARKING = 5;
const LONGEST_BACKOFF_SECONDS = 900;

type ReadLane = keyof typeof LANE_RANKS;

interface Pending {
  store_id: string;
  order_id: string;
  rank: number;
  asks: number;
  failures: number;
  cause: Cause;
  details_digest: string | null;
}

/** The list comes first: history's details wait while a backfill has pages to read, and while one is paused. */
const DETAILS_WAIT = `EXISTS (
  SELECT FROM backfills WHERE store_id = store_copies.id AND kind = 'history' AND (state = 'running' OR paused)
    AND (paused OR stage = 'windows' AND due_at <= now())
)`;

const dueIn = (lane: ReadLane, job: Job): string =>
  `rank BETWEEN ${LANE_RANKS[lane].join(' AND ')} AND due_at <= now() AND ${job.notWaiting('store_id', `'order:' || order_id`)}`;

/** Works through the pending reads, each lane of each store by itself. */
@Injectable()
export class Reader implements OnModuleDestroy {
  private readonly dispatchers: Record<ReadLane, Dispatcher>;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly peers: Peers,
    private readonly metrics: BackfillMetrics,
    @Inject(LOGGER) private readonly logger: Logger,
    leases: Leases,
    jobs: Jobs,
  ) {
    const start = (lane: ReadLane): Dispatcher =>
      new Dispatcher(
        {
          name: `${lane} reads`,
          due: () => this.due(lane),
          step: (storeId, lease) => this.readNext(storeId, lane, lease),
        },
        leases,
        jobs,
      );
    this.dispatchers = { reconciliation: start('reconciliation'), historical: start('historical') };
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(Object.values(this.dispatchers).map((dispatcher) => dispatcher.stop()));
  }

  private async due(lane: ReadLane): Promise<string[]> {
    const { job } = this.dispatchers[lane];
    const stores = await this.database.query<{ id: string }[]>(
      `SELECT id FROM store_copies,
       LATERAL (SELECT FROM reads WHERE store_id = store_copies.id AND ${dueIn(lane, job)} ORDER BY rank, due_at LIMIT 1) AS next
       WHERE unavailable IS NULL ${lane === 'historical' ? `AND NOT ${DETAILS_WAIT}` : ''}`,
    );
    return stores.map(({ id }) => id);
  }

  private async readNext(storeId: string, lane: ReadLane, lease: Lease): Promise<void> {
    const { job } = this.dispatchers[lane];
    const next = await this.database.query<Pending[]>(
      `SELECT *, (SELECT details_digest FROM order_marks WHERE store_id = $1 AND order_id = reads.order_id)
       FROM reads WHERE store_id = $1 AND ${dueIn(lane, job)} ORDER BY rank, due_at LIMIT ${AT_ONCE}`,
      [storeId],
    );
    const salla = this.peers.salla(storeId, lane, { signal: lease.signal });
    const reads = next.map((pending) => job.run(orderTask(pending), () => this.serve(pending, salla, lease)));
    // All must end before the lease does.
    for (const result of await Promise.allSettled(reads))
      if (result.status === 'rejected') throw result.reason;
  }

  private async serve(pending: Pending, salla: SallaApi, lease: Lease): Promise<void> {
    const { store_id, order_id, rank, asks, failures, details_digest } = pending;
    let reading: OrderReading;
    try {
      reading = await readOrder(salla, order_id, rank === RANKS.needed ? null : details_digest);
    } catch (error) {
      if (!(error instanceof SallaFailure)) throw error;
      const isHopeless = failures + 1 >= FAILURES_BEFORE_PARKING && (await isTheOrdersFault(error, salla));
      if (!isHopeless) return this.putOff(pending, error);
      reading = { outcome: 'unreadable', cause: error.message };
    }
    await this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      await saveReading(work, pending, reading, pending.cause);
      // A request that came during the read may be for a change that the read was too early for.
      await work.manager.query('DELETE FROM reads WHERE store_id = $1 AND order_id = $2 AND asks = $3', [
        store_id,
        order_id,
        asks,
      ]);
    });
    this.metrics.reads.add(1, { store: store_id, outcome: reading.outcome });
  }

  private async putOff(
    { store_id, order_id, failures }: Pending,
    { kind, message }: SallaFailure,
  ): Promise<void> {
    if (failures === 0 && (kind === 'outage' || kind === 'refused'))
      this.logger.warn(
        { store: store_id, order: order_id, cause: message },
        'an order could not be read; it will be tried again',
      );
    const seconds = Math.min(LONGEST_BACKOFF_SECONDS, 2 ** (failures + 1)) * (0.5 + Math.random() / 2);
    await this.database.query(
      `UPDATE reads SET failures = failures + 1, due_at = now() + $3 * interval '1 second' WHERE store_id = $1 AND order_id = $2`,
      [store_id, order_id, seconds],
    );
  }
}
