import { Inject, Injectable } from '@nestjs/common';
import { Jobs, orderTask } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { Outbox } from '@sanad/messaging';
import { type SallaApi, SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { BackfillMetrics } from '../common/backfill-metrics';
import { Peers } from '../common/peers';
import { isTheOrdersFault, type OrderReading, readOrder, saveReading } from '../observing/order-reading';
import {
  findDueReads,
  findStoresWithDueReads,
  finishRead,
  type Pending,
  postponeRead,
  RANKS,
  type ReadLane,
} from '../queue/read-queue.store';

const FAILURES_BEFORE_PARKING = 5;
const LONGEST_BACKOFF_SECONDS = 900;

/** Works through the pending reads, each lane of each store by itself. */
@Injectable()
export class Reader {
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

  private async due(lane: ReadLane): Promise<string[]> {
    const { job } = this.dispatchers[lane];
    const stores = await findStoresWithDueReads(this.database.manager, lane, job);
    return stores.map(({ id }) => id);
  }

  private async readNext(storeId: string, lane: ReadLane, lease: Lease): Promise<void> {
    const { job } = this.dispatchers[lane];
    const next = await findDueReads(this.database.manager, lane, job, storeId);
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
      await finishRead(work.manager, store_id, order_id, asks);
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
    await postponeRead(this.database.manager, store_id, order_id, seconds);
  }
}
