import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import type { ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { AlertChannels } from './alerts/alert-channels';
import { OTHER_STORE_ROWS, RECONCILIATION_RETENTION, STORED_TIMES } from './housekeeping.store';
import { FORMAT_1 } from './migrations/format-1';
import { FORMAT_2 } from './migrations/format-2';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from './reconciliation-settings';
import { ReconciliationModule } from './reconciliation.module';

/** `services` must reach every one of `settings.owners`. */
export function reconciliationService(
  settings: ReconciliationSettings,
  services: ServiceClient,
): ServiceDefinition {
  return {
    name: 'reconciliation',
    maxConsumerPauseMs: 1_000,
    entities: [],
    migrations: [CreateLeases1798761600000, ...FORMAT_1, ...FORMAT_2],
    retention: RECONCILIATION_RETENTION,
    otherStoreRows: OTHER_STORE_ROWS,
    storedTimes: STORED_TIMES,
    module: ReconciliationModule,
    sharedProviders: [
      { provide: RECONCILIATION_SETTINGS, useValue: settings },
      { provide: ServiceClient, useValue: services },
      {
        provide: AlertChannels,
        inject: [DataSource],
        useFactory: (database: DataSource) => AlertChannels.open(settings.alerts, database),
      },
      leasesProvider(settings.leaseMs),
    ],
  };
}
