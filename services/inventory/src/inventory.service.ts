import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000, REMOTE_WRITE_RETENTION } from '@sanad/remote-write';
import type { ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { Count } from './counts/count.entity';
import { INVENTORY_SETTINGS, type InventorySettings } from './inventory-settings';
import { InventoryModule } from './inventory.module';
import { holdPushes, INVENTORY_RETENTION, storedTimes } from './maintenance/maintenance.store';
import {
  ExpandEarlierBundles1799798400202,
  ExpandItemKeys1799798400300,
  ExpandItemVersions1799798400400,
  PublishIntangibleItems1799798400801,
} from './migrations/catalog-changes';
import { CreateInventory1798848000100 } from './migrations/create-inventory';
import {
  AddMissingUnits1799798400802,
  ExpandMovementReferences1799798400101,
  ExpandSallaAllowances1799798400200,
  ExpandSuspectReads1799625600000,
} from './migrations/ledger-changes';
import { AddReships1799107200000, IndexReservationsByOrder1799280000100 } from './migrations/order-changes';
import { Reconciliation } from './reconcile/reconciliation.entity';

/** `services` must reach stores and backfill. */
export function inventoryService(settings: InventorySettings, services: ServiceClient): ServiceDefinition {
  return {
    name: 'inventory',
    entities: [Count, Reconciliation],
    migrations: [
      CreateLeases1798761600000,
      CreateRemoteWrites1798848000000,
      CreateInventory1798848000100,
      AddReships1799107200000,
      IndexReservationsByOrder1799280000100,
      ExpandSuspectReads1799625600000,
      ExpandMovementReferences1799798400101,
      ExpandSallaAllowances1799798400200,
      ExpandEarlierBundles1799798400202,
      ExpandItemKeys1799798400300,
      ExpandItemVersions1799798400400,
      PublishIntangibleItems1799798400801,
      AddMissingUnits1799798400802,
    ],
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
