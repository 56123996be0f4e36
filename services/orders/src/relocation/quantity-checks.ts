import { Inject, Injectable } from '@nestjs/common';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import type { StockCoverage } from '../routing/stock-coverage';
import { compareQuantitiesOfMove, takeSnapshot } from './compare-evidence';
import { evidenceOf, type RelocationWrite } from './relocation';
import { RelocationSources } from './relocation-sources';
import { Relocations } from './relocations';
import { addToRelocationLog, lockLackingQuantities, movesLackingQuantities } from './relocations.store';

/** Most moves are confirmed before a stock sweep has seen them. This adds the quantities to the evidence afterwards. */
@Injectable()
export class QuantityChecks {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly relocations: Relocations,
    private readonly sources: RelocationSources,
    @Inject(ORDERS_SETTINGS) settings: OrdersSettings,
    jobs: Jobs,
  ) {
    this.job = jobs.start('after snapshots', () => this.checkAll(), { pollMs: settings.settleMs / 20 });
  }

  private async checkAll(): Promise<boolean> {
    for (const { store_id, moves } of await movesLackingQuantities(this.database.manager, this.job))
      await this.job.runBatch(
        moves,
        ({ order_id }) => orderTask({ store_id, order_id }),
        (batch) => this.checkBatch(store_id, batch),
      );
    return false;
  }

  private async checkBatch(storeId: string, moves: { id: string; order_id: string }[]): Promise<void> {
    const [ids, orderIds] = [moves.map(({ id }) => id), moves.map(({ order_id }) => order_id)];
    const coverage = await this.sources.coverage(storeId, orderIds);
    await this.outbox.transaction(async (work) => {
      for (const write of await lockLackingQuantities(work.manager, storeId, ids))
        await this.addQuantities(work, write, coverage);
    });
  }

  private async addQuantities(
    work: UnitOfWork,
    write: RelocationWrite,
    coverage: StockCoverage,
  ): Promise<void> {
    const evidence = evidenceOf(write);
    const { plan, baseline, latest: confirming } = evidence;
    if (!plan || !baseline || !confirming || !write.sent_at) return;
    const latest = takeSnapshot(write, plan, confirming.allocation, coverage);
    const quantities_show = compareQuantitiesOfMove(baseline, latest, write.sent_at.toISOString());
    if (quantities_show === null) return;
    await addToRelocationLog(work, write, 'snapshot', { latest, quantities_show });
    await this.relocations.writes.amend(work, write, {
      evidence: { ...evidence, latest, quantities_show },
    });
  }
}
