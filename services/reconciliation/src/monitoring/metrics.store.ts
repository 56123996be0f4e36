import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type GaugeRow, Gauges } from '@sanad/telemetry';
import { DataSource } from 'typeorm';

const DESCRIPTIONS = {
  sanad_discrepancies: 'Open discrepancies. A kind that has none has no series',
  sanad_discrepancy_oldest_seconds: 'How long the first of them has been open',
  sanad_reconciliation_backlog_seconds:
    'How long the order that is most overdue for its comparison has been due',
  sanad_alerts_undelivered: 'Alerts that a channel has refused, and that are being tried again',
};

const QUERIES = [
  `SELECT store_id AS store, kind, severity, count(*) AS sanad_discrepancies,
     extract(epoch FROM now() - min(opened_at)) AS sanad_discrepancy_oldest_seconds
   FROM discrepancies WHERE state = 'open' GROUP BY 1, 2, 3`,
  `SELECT id AS store, (
     SELECT greatest(0, extract(epoch FROM now() - min(due_at))) FROM marks WHERE store_id = stores.id
   ) AS sanad_reconciliation_backlog_seconds FROM stores`,
  'SELECT count(*) AS sanad_alerts_undelivered FROM alerts WHERE due_at IS NOT NULL AND error IS NOT NULL',
];

@Injectable()
export class ReconciliationMetrics implements OnModuleDestroy {
  private readonly gauges = new Gauges(DESCRIPTIONS, async () => {
    let rows: GaugeRow[] = [];
    for (const query of QUERIES) rows = rows.concat(await this.database.query<GaugeRow[]>(query));
    return rows;
  });

  constructor(private readonly database: DataSource) {}

  onModuleDestroy(): void {
    this.gauges.stop();
  }
}
