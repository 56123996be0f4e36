import { CARRIER_CALLS, SealedCalls } from '@sanad/carriers';
import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000 } from '@sanad/remote-write';
import type { EncryptionKeys } from '@sanad/secrets';
import { sealerProviders, type ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { republishAllStores } from './custody/current-shipments.store';
import { LABEL_RETENTION, OTHER_STORE_ROWS, READ_RETENTION, STORED_TIMES } from './housekeeping.store';
import { FORMAT_1 } from './migrations/format-1';
import { FORMAT_2 } from './migrations/format-2';
import { SHIPMENTS_SETTINGS, type ShipmentsSettings } from './shipments-settings';
import { ShipmentsModule } from './shipments.module';

/** `services` must reach stores. */
export function shipmentsService(
  settings: ShipmentsSettings,
  keys: EncryptionKeys,
  services: ServiceClient,
): ServiceDefinition {
  return {
    name: 'shipments',
    entities: [],
    migrations: [CreateLeases1798761600000, CreateRemoteWrites1798848000000, ...FORMAT_1, ...FORMAT_2],
    // Shipments, observations, payloads, reviews and time commands are the evidence, and are kept.
    retention: [
      READ_RETENTION,
      ...LABEL_RETENTION,
      { table: 'unread_calls', expired: `received_at < now() - interval '400 days'` },
    ],
    otherStoreRows: OTHER_STORE_ROWS,
    storedTimes: STORED_TIMES,
    module: ShipmentsModule,
    sharedProviders: [
      { provide: SHIPMENTS_SETTINGS, useValue: settings },
      { provide: ServiceClient, useValue: services },
      { provide: SealedCalls, useValue: new SealedCalls(keys) },
      ...sealerProviders(keys, 'payloads', [
        { table: 'payloads', column: 'sealed', primaryKey: ['store_id', 'hash'] },
        { table: 'parcels', column: 'sealed_contact', primaryKey: ['store_id', 'id'] },
        {
          table: 'carriers',
          column: 'sealed_secret',
          primaryKey: ['store_id', 'id'],
          sharedPurpose: CARRIER_CALLS,
        },
        {
          table: 'unread_calls',
          column: 'sealed_body',
          primaryKey: ['store_id', 'carrier', 'id'],
          owner: 'id::text',
          sharedPurpose: CARRIER_CALLS,
        },
      ]),
      leasesProvider(settings.leaseMs),
    ],
    afterRestore: republishAllStores,
  };
}
