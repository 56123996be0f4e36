import { CARRIER_CALLS, SealedCalls } from '@sanad/carriers';
import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000 } from '@sanad/remote-write';
import type { EncryptionKeys } from '@sanad/secrets';
import { sealerProviders, type ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { ExpandCarrierPresets1799798400700 } from './carriers/carriers-schema';
import { republishAllStores } from './custody/current-shipments';
import { ExpandDoubtedDeliveries1799712000000 } from './custody/deliveries-schema';
import { ExpandErasedOrders1799539200100 } from './custody/erased-orders';
import { CreateParcels1799193600000, LABEL_RETENTION } from './labels/labels-schema';
import { READ_RETENTION } from './salla/reader';
import { AddReadPriority1799280000100, CreateShipments1798934400000 } from './shipments-schema';
import { SHIPMENTS_SETTINGS, type ShipmentsSettings } from './shipments-settings';
import { ShipmentsModule } from './shipments.module';
import { STORED_TIMES } from './stored-times';
import { ExpandSettingsVersions1799798400400 } from './stores/settings-schema';

/** `services` must reach stores. */
export function shipmentsService(
  settings: ShipmentsSettings,
  keys: EncryptionKeys,
  services: ServiceClient,
): ServiceDefinition {
  return {
    name: 'shipments',
    entities: [],
    migrations: [
      CreateLeases1798761600000,
      CreateRemoteWrites1798848000000,
      CreateShipments1798934400000,
      CreateParcels1799193600000,
      AddReadPriority1799280000100,
      ExpandErasedOrders1799539200100,
      ExpandDoubtedDeliveries1799712000000,
      ExpandSettingsVersions1799798400400,
      ExpandCarrierPresets1799798400700,
    ],
    // Shipments, observations, payloads, reviews and time commands are the evidence, and are kept.
    retention: [
      READ_RETENTION,
      ...LABEL_RETENTION,
      { table: 'unread_calls', expired: `received_at < now() - interval '400 days'` },
    ],
    otherStoreRows: ['store_copies WHERE id = $1'],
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
