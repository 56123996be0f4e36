import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Gauges, meter } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { countLastDay, countUnsettled } from './relocations.store';

const DUPLICATES = ['command', 'acknowledgement'] as const;

/** Gauges, because relocations are rare and a counter's rate misses the first one after each start. */
const DESCRIPTIONS = {
  sanad_relocations_sent: 'Relocations of the last 24 hours that Salla has answered, or failed to',
  sanad_relocations_unknown: 'Relocations of the last 24 hours that got no clear answer',
  sanad_relocations_exceptions:
    'Relocations of the last 24 hours that got no clear answer and were never confirmed',
  sanad_relocations_unsettled: 'Relocations of any age that are not settled, by state',
};

@Injectable()
export class RelocationMetrics implements OnModuleDestroy {
  private readonly duplicates = meter().createCounter('sanad_relocation_duplicates', {
    description: 'Commands and acknowledgements that came again, and changed nothing',
  });
  private readonly gauges = new Gauges(DESCRIPTIONS, async () => {
    const stores = await countLastDay(this.database.manager);
    // Prometheus sees no increase in a series' first sample.
    for (const { store } of stores) for (const what of DUPLICATES) this.duplicates.add(0, { store, what });
    return stores.concat(await countUnsettled(this.database.manager));
  });

  constructor(private readonly database: DataSource) {}

  countDuplicate(store: string, what: (typeof DUPLICATES)[number]): void {
    this.duplicates.add(1, { store, what });
  }

  onModuleDestroy(): void {
    this.gauges.stop();
  }
}
