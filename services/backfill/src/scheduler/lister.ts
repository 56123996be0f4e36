import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, LeaseLost, Leases } from '@sanad/leases';
import { DataSource, IsNull, LessThanOrEqual } from 'typeorm';
import { Backfill } from '../backfills/backfill.entity';
import { Locator } from '../branches/locator';
import { Prober } from '../branches/prober';
import { BackfillMetrics } from '../common/backfill-metrics';
import { StoreCopy } from '../common/store-copy.entity';
import { Runner } from '../runs/runner';
import { Sweeper } from '../sweeps/sweeper';
import { findDueStores, sweepAllStoresNow } from './due-stores.store';

/**
 * Whose turn it is at each store's order list. Salla does not say what its page cache is keyed on, so the lease is on
 * the store's whole list: one window at a time, and no sweep across it.
 */
@Injectable()
export class Lister implements OnModuleInit {
  readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly sweeper: Sweeper,
    private readonly runner: Runner,
    private readonly locator: Locator,
    private readonly prober: Prober,
    private readonly metrics: BackfillMetrics,
    jobs: Jobs,
    leases: Leases,
  ) {
    this.dispatcher = new Dispatcher(
      { name: 'list', due: () => this.due(), step: (id, lease) => this.runStep(id, lease) },
      leases,
      jobs,
    );
  }

  /** Webhooks may have been dropped while Sanad was down. */
  async onModuleInit(): Promise<void> {
    await sweepAllStoresNow(this.database.manager);
  }

  private async due(): Promise<string[]> {
    const stores = await findDueStores(this.database.manager);
    return stores.map(({ id }) => id);
  }

  /** Whatever has waited longest goes next, so that neither sweeping nor history can starve the other. */
  private async runStep(id: string, lease: Lease): Promise<void> {
    lease.signal.addEventListener('abort', () => {
      if (lease.signal.reason instanceof LeaseLost) this.metrics.leasesLost.add(1, { store: id });
    });
    const { manager } = this.database;
    const now = new Date();
    const store = await manager.findOneBy(StoreCopy, { id, unavailable: IsNull() });
    if (!store) return;
    // Branches go first, because stock waits for them. The rest between two looks leaves the others their turns.
    await this.prober.answerWaiting({ store, lease, lane: 'reconciliation' });
    if (await this.locator.locate({ store, lease, lane: 'reconciliation' })) return;
    const backfill = await manager.findOne(Backfill, {
      where: { store_id: id, state: 'running', paused: false, due_at: LessThanOrEqual(now) },
      order: { due_at: 'ASC' },
    });
    if (store.sweep_due_at <= (backfill?.due_at ?? now))
      await this.sweeper.sweep({ store, lease, lane: 'reconciliation' });
    else if (backfill)
      await this.runner.advance({
        store,
        lease,
        backfill,
        lane: backfill.kind === 'history' ? 'historical' : 'reconciliation',
      });
  }
}
