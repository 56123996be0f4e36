import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { BatchObservableCallback, ObservableGauge } from '@opentelemetry/api';
import { meter } from '@sanad/telemetry';
import { DataSource } from 'typeorm';

const GAUGES = [
  {
    name: 'sanad_discrepancies',
    description: 'Open discrepancies',
    query: `SELECT store_id AS store, kind, severity, count(*)::float8 AS value FROM discrepancies WHERE state = 'open' GROUP BY 1, 2, 3`,
  },
  {
    name: 'sanad_reconciliation_backlog_seconds',
    description: 'How long the order that is most overdue for its comparison has been due',
    query: `SELECT id AS store, (
      SELECT greatest(0, extract(epoch FROM now() - min(due_at)))::float8 FROM marks WHERE store_id = stores.id
    ) AS value FROM stores`,
  },
  {
    name: 'sanad_alerts_undelivered',
    description: 'Alerts that a channel has refused, and that are being tried again',
    query: 'SELECT count(*)::float8 AS value FROM alerts WHERE due_at IS NOT NULL AND error IS NOT NULL',
  },
];

@Injectable()
export class ReconciliationMetrics implements OnModuleDestroy {
  private readonly gauges = GAUGES.map(({ name, description, query }) => ({
    gauge: meter().createObservableGauge(name, { description }),
    query,
  }));
  private readonly instruments = this.gauges.map(({ gauge }) => gauge);
  /** A series that is left out keeps its last value, so each that has been seen is set to zero once it has none. */
  private readonly seen = new Map<string, { gauge: ObservableGauge; labels: Record<string, string> }>();

  private readonly observe: BatchObservableCallback = async (result) => {
    for (const { gauge, labels } of this.seen.values()) result.observe(gauge, 0, labels);
    for (const { gauge, query } of this.gauges)
      for (const { value, ...labels } of await this.database.query<
        ({ value: number } & Record<'store', string>)[]
      >(query)) {
        this.seen.set(query + JSON.stringify(labels), { gauge, labels });
        result.observe(gauge, value, labels);
      }
  };

  constructor(private readonly database: DataSource) {
    meter().addBatchObservableCallback(this.observe, this.instruments);
  }

  onModuleDestroy(): void {
    meter().removeBatchObservableCallback(this.observe, this.instruments);
  }
}
