import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { SealedGrants } from '@sanad/salla';
import type { EncryptionKeys } from '@sanad/secrets';
import { sealerProviders, type ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { AddAutomation1798848000100, ATTEMPT_RETENTION } from './automation/automation-schema';
import { AddConnections1798761600100 } from './connection/connection-schema';
import { ExpandGrantedScopes1799798400700 } from './connection/scopes-schema';
import { confirmStore, pauseStores, unpauseStores } from './restore/after-restore';
import {
  ExpandRestoredStores1799539200100,
  ExpandRestoreReview1799798400503,
} from './restore/restore-schema';
import { ExpandSettingsVersion1799798400400 } from './settings-schema';
import { ExpandTestStores1799798400500 } from './simulation-schema';
import { StoreRow } from './store.entity';
import { STORED_TIMES } from './stored-times';
import { CreateStores1798675200100 } from './stores-schema';
import { STORES_SETTINGS, type StoresSettings } from './stores-settings';
import { StoresModule } from './stores.module';

/** `services` must reach orders, inventory and shipments, for previews. */
export function storesService(
  settings: StoresSettings,
  keys: EncryptionKeys,
  services: ServiceClient,
): ServiceDefinition {
  return {
    name: 'stores',
    entities: [StoreRow],
    migrations: [
      CreateStores1798675200100,
      CreateLeases1798761600000,
      AddConnections1798761600100,
      AddAutomation1798848000100,
      ExpandRestoredStores1799539200100,
      ExpandSettingsVersion1799798400400,
      ExpandTestStores1799798400500,
      ExpandRestoreReview1799798400503,
      ExpandGrantedScopes1799798400700,
    ],
    // `known_tokens` has no rule: it grows by a row a week for each store, and an old token may be replayed at any time.
    retention: [ATTEMPT_RETENTION],
    otherStoreRows: ['stores WHERE id = $1'],
    storedTimes: STORED_TIMES,
    module: StoresModule,
    sharedProviders: [
      { provide: STORES_SETTINGS, useValue: settings },
      { provide: SealedGrants, useValue: new SealedGrants(keys) },
      { provide: ServiceClient, useValue: services },
      leasesProvider(settings.leaseMs),
      ...sealerProviders(keys, 'tokens', [{ table: 'stores', column: 'sealed_tokens', primaryKey: ['id'] }]),
    ],
    afterRestore: pauseStores,
    afterRestoreDismissed: unpauseStores,
    afterRestoreConfirmed: confirmStore,
  };
}
