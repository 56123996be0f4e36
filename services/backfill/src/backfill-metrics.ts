import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { BatchObservableCallback } from '@opentelemetry/api';
import { meter } from '@sanad/telemetry';
import { DataSource } from 'typeorm';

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
  private readonly lag = meter().createObservableGauge('sanad_healing_lag_seconds', {
    description: 'Since the start of the last sweep that went through',
  });
  private readonly pending = meter().createObservableGauge('sanad_order_reads_pending', {
    description: 'Orders that are waiting to be read',
  });

  private readonly observe: BatchObservableCallback = async (result) => {
    const stores = await this.database.query<{ store: string; lag: number; pending: number }[]>(
      `SELECT id AS store, extract(epoch FROM now() - swept_through)::float8 AS lag,
              (SELECT count(*) FROM reads WHERE store_id = store_copies.id)::int AS pending
       FROM store_copies`,
    );
    for (const { store, lag, pending } of stores) {
      result.observe(this.lag, lag, { store });
      result.observe(this.pending, pending, { store });
    }
  };

  constructor(private readonly database: DataSource) {
    meter().addBatchObservableCallback(this.observe, [this.lag, this.pending]);
  }

  onModuleDestroy(): void {
    meter().removeBatchObservableCallback(this.observe, [this.lag, this.pending]);
  }
}
