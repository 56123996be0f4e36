import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type GaugeRow, Gauges } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { SOURCES } from '../model/observation';
import { measure, type Measures } from './measures.store';

const DESCRIPTIONS: Record<keyof Measures, string> = {
  awaiting_pickup: 'Parcels that are ready and have not left',
  awaiting_pickup_age_seconds: 'How long the oldest of them has been ready',
  handoff_lag_seconds: 'The median time from ready to picked up',
  awaiting_read_back: 'Times that were sent to Salla, and have yet to be read back',
  unknown_outcomes: 'Times that may or may not be in Salla',
  conflicts: 'Open conflicts, by the source that lost',
  delivered_without_pickup: 'Delivered parcels with no pickup time',
  backlog_age_seconds: 'The age of the oldest command or read that is not settled',
};

const prefixed = <T>(measures: Record<string, T>): Record<string, T> =>
  Object.fromEntries(Object.entries(measures).map(([name, value]) => [`sanad_shipments_${name}`, value]));

@Injectable()
export class ShipmentMetrics implements OnModuleDestroy {
  private readonly gauges = new Gauges(prefixed(DESCRIPTIONS), async () =>
    (await measure(this.database.manager, null)).flatMap(({ store, conflicts, ...measures }): GaugeRow[] => [
      { store, ...prefixed(measures) },
      ...SOURCES.map((source) => ({ store, source, sanad_shipments_conflicts: conflicts[source] ?? 0 })),
    ]),
  );

  constructor(private readonly database: DataSource) {}

  onModuleDestroy(): void {
    this.gauges.stop();
  }
}
