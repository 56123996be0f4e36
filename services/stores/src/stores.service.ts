import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { SealedGrants } from '@sanad/salla';
import type { EncryptionKeys } from '@sanad/secrets';
import { sealerProviders, type ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { ATTEMPT_RETENTION, OTHER_STORE_ROWS, STORED_TIMES } from './housekeeping.store';
import { FORMAT_1 } from './migrations/format-1';
import { FORMAT_2 } from './migrations/format-2';
import { confirmStore, pauseStores, unpauseStores } from './store/after-restore';
import { StoreRow } from './store/store.entity';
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
    migrations: [CreateLeases1798761600000, ...FORMAT_1, ...FORMAT_2],
    // `known_tokens` has no rule: it grows by a row a week for each store, and an old token may be replayed at any time.
    retention: [ATTEMPT_RETENTION],
    otherStoreRows: OTHER_STORE_ROWS,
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
