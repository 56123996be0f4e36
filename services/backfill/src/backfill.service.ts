import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { DeadLetters } from '@sanad/messaging';
import type { ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { BACKFILL_SETTINGS, type BackfillSettings } from './backfill-settings';
import { BackfillModule } from './backfill.module';
import { Backfill } from './backfills/backfill.entity';
import { StoreCopy } from './common/store-copy.entity';
import { BACKFILL_RETENTION, OTHER_STORE_ROWS, storedTimes } from './housekeeping.store';
import { FORMAT_1 } from './migrations/format-1';
import { BackfillDeadLetters } from './observing/backfill-dead-letters';
import { Window } from './windows/window.entity';

/** `services` must reach stores and orders. */
export function backfillService(settings: BackfillSettings, services: ServiceClient): ServiceDefinition {
  return {
    name: 'backfill',
    entities: [StoreCopy, Backfill, Window],
    migrations: [CreateLeases1798761600000, ...FORMAT_1],
    retention: BACKFILL_RETENTION,
    otherStoreRows: OTHER_STORE_ROWS,
    storedTimes: storedTimes(settings),
    module: BackfillModule,
    sharedProviders: [
      { provide: BACKFILL_SETTINGS, useValue: settings },
      { provide: ServiceClient, useValue: services },
      { provide: DeadLetters, useExisting: BackfillDeadLetters },
      leasesProvider(settings.leaseMs),
    ],
  };
}
