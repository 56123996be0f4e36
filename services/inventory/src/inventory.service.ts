import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000, REMOTE_WRITE_RETENTION } from '@sanad/remote-write';
import type { ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { Count } from './counts/count.entity';
import { INVENTORY_SETTINGS, type InventorySettings } from './inventory-settings';
import { InventoryModule } from './inventory.module';
import { holdPushes, INVENTORY_RETENTION, storedTimes } from './maintenance/maintenance.store';
import { FORMAT_1 } from './migrations/format-1';
import { FORMAT_2 } from './migrations/format-2';
import { Reconciliation } from './reconcile/reconciliation.entity';

/** `services` must reach stores and backfill. */
export function inventoryService(settings: InventorySettings, services: ServiceClient): ServiceDefinition {
  return {
    name: 'inventory',
    maxConsumerPauseMs: 50,
    entities: [Count, Reconciliation],
    migrations: [CreateLeases1798761600000, CreateRemoteWrites1798848000000, ...FORMAT_1, ...FORMAT_2],
    retention: [...INVENTORY_RETENTION, REMOTE_WRITE_RETENTION],
    storedTimes: storedTimes(settings),
    module: InventoryModule,
    sharedProviders: [
      { provide: INVENTORY_SETTINGS, useValue: settings },
      { provide: ServiceClient, useValue: services },
      leasesProvider(settings.leaseMs),
    ],
    afterRestore: holdPushes,
  };
}
