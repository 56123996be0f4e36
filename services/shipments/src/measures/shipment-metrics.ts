import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { BatchObservableCallback } from '@opentelemetry/api';
import { meter } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { SOURCES } from '../custody/observation';
import { measure, type Measures } from './measures';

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

@Injectable()
export class ShipmentMetrics implements OnModuleDestroy {
  private readonly gauges = new Map(
    Object.entries(DESCRIPTIONS).map(([name, description]) => [
      name as keyof Measures,
      meter().createObservableGauge(`sanad_shipments_${name}`, { description }),
    ]),
  );

  private readonly observe: BatchObservableCallback = async (result) => {
    for (const { store, ...measures } of await measure(this.database.manager, null)) {
      for (const [name, gauge] of this.gauges) {
        if (name !== 'conflicts') result.observe(gauge, measures[name] ?? 0, { store });
        else
          for (const source of SOURCES)
            result.observe(gauge, measures.conflicts[source] ?? 0, { store, source });
      }
    }
  };

  constructor(private readonly database: DataSource) {
    meter().addBatchObservableCallback(this.observe, [...this.gauges.values()]);
  }

  onModuleDestroy(): void {
    meter().removeBatchObservableCallback(this.observe, [...this.gauges.values()]);
  }
}
