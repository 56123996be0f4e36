import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Gauges, meter } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { readStoreGauges } from './store-copies.store';

const DESCRIPTIONS = {
  sanad_healing_lag_seconds: 'Since the start of the last sweep that went through, while Salla can be called',
  sanad_order_reads_pending: 'Orders that are waiting to be read',
};

@Injectable()
export class BackfillMetrics implements OnModuleDestroy {
  readonly passSeconds = meter().createHistogram('sanad_backfill_pass_seconds', {
    description: "From a pass's first page to its last",
    unit: 's',
    advice: { explicitBucketBoundaries: [5, 30, 120, 300, 450, 600, 750, 900] },
  });
  readonly passPages = meter().createHistogram('sanad_backfill_pass_pages', {
    description: 'Pages in a pass',
    advice: { explicitBucketBoundaries: [1, 3, 10, 30, 100, 200, 334] },
  });
  readonly rows = meter().createCounter('sanad_backfill_rows', {
    description: 'List rows, by whether their backfill had seen them before: new or duplicate',
  });
  readonly restarts = meter().createCounter('sanad_backfill_restarts', {
    description: 'Windows that went back to page 1',
  });
  readonly reads = meter().createCounter('sanad_order_reads', {
    description: 'Reads of one order, by outcome: read, unchanged, missing or unreadable',
  });
  readonly slowPasses = meter().createCounter('sanad_backfill_slow_passes', {
    description: "Passes that have used two thirds of the time for which Salla keeps a list's pages",
  });
  readonly leasesLost = meter().createCounter('sanad_backfill_leases_lost', {
    description: "Turns at a store's order list that another instance took over",
  });
  private readonly gauges = new Gauges(DESCRIPTIONS, async () => {
    const rows = await readStoreGauges(this.database.manager);
    // Prometheus sees no increase in a series' first sample.
    for (const { store } of rows)
      for (const rare of [this.restarts, this.slowPasses, this.leasesLost]) rare.add(0, { store });
    return rows;
  });

  constructor(private readonly database: DataSource) {}

  onModuleDestroy(): void {
    this.gauges.stop();
  }
}
