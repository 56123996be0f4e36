import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import type { ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { Channels } from './alerts/channels';
import { ExpandDeadlinesVersion1799798400400 } from './comparing/deadlines-schema';
import { CreateReconciliation1799280000100, RECONCILIATION_RETENTION } from './reconciliation-schema';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from './reconciliation-settings';
import { ReconciliationModule } from './reconciliation.module';
import { STORED_TIMES } from './stored-times';

/** `services` must reach every one of `settings.owners`. */
export function reconciliationService(
  settings: ReconciliationSettings,
  services: ServiceClient,
): ServiceDefinition {
  return {
    name: 'reconciliation',
    entities: [],
    migrations: [
      CreateLeases1798761600000,
      CreateReconciliation1799280000100,
      ExpandDeadlinesVersion1799798400400,
    ],
    retention: RECONCILIATION_RETENTION,
    otherStoreRows: [
      'stores WHERE id = $1',
      'previews WHERE discrepancy_id IN (SELECT id FROM discrepancies WHERE store_id = $1)',
    ],
    storedTimes: STORED_TIMES,
    module: ReconciliationModule,
    sharedProviders: [
      { provide: RECONCILIATION_SETTINGS, useValue: settings },
      { provide: ServiceClient, useValue: services },
      {
        provide: Channels,
        inject: [DataSource],
        useFactory: (database: DataSource) => Channels.open(settings.alerts, database),
      },
      leasesProvider(settings.leaseMs),
    ],
  };
}
