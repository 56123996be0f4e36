import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000, REMOTE_WRITE_RETENTION } from '@sanad/remote-write';
import type { ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { ExpandEarlierBundles1799798400202 } from './catalogue/earlier-bundles-schema';
import { ExpandItemKeys1799798400300 } from './catalogue/item-keys-schema';
import { ExpandItemVersions1799798400400 } from './catalogue/item-versions-schema';
import { PublishIntangibleItems1799798400801 } from './catalogue/publish-items-schema';
import { Count } from './counts/count.entity';
import { IndexReservationsByOrder1799280000100 } from './extracts/extracts-schema';
import {
  CreateInventory1798848000100,
  ExpandSuspectReads1799625600000,
  INVENTORY_RETENTION,
} from './inventory-schema';
import { INVENTORY_SETTINGS, type InventorySettings } from './inventory-settings';
import { InventoryModule } from './inventory.module';
import { ExpandSallaAllowances1799798400200 } from './ledger/allowances-schema';
import { ExpandMovementReferences1799798400101 } from './movements/movements-schema';
import { AddMissingUnits1799798400802 } from './orders/missing-units-schema';
import { AddReships1799107200000 } from './orders/reships-schema';
import { Reconciliation } from './reconcile/reconciliation.entity';
import { holdPushes } from './restore/after-restore';
import { storedTimes } from './stored-times';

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
