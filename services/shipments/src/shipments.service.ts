import { CARRIER_CALLS, SealedCalls } from '@sanad/carriers';
import { Services } from '@sanad/http';
import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000 } from '@sanad/remote-write';
import type { EncryptionKeys } from '@sanad/secrets';
import {
  CurrentState,
  Republisher,
  RepublisherController,
  sealerProviders,
  type ServiceDefinition,
} from '@sanad/service';
import { RemediesController } from './api/remedies.controller';
import { ShipmentsController } from './api/shipments.controller';
import { CarrierCalls } from './carriers/carrier-calls';
import { ExpandCarrierPresets1799798400700 } from './carriers/carriers-schema';
import { CarriersController } from './carriers/carriers.controller';
import { Chores } from './chores';
import { CurrentShipments, republishAllStores } from './custody/current-shipments';
import { Custody } from './custody/custody';
import { ExpandErasedOrders1799539200100 } from './custody/erased-orders';
import { EvidenceController } from './evidence/evidence.controller';
import { ExtractsController } from './extracts/extracts.controller';
import { ExpandDoubtedDeliveries1799712000000 } from './custody/deliveries-schema';
import { CreateParcels1799193600000, LABEL_RETENTION } from './labels/labels-schema';
import { Parcels } from './labels/parcels';
import { ParcelsController } from './labels/parcels.controller';
import { MeasuresController } from './measures/measures.controller';
import { ShipmentMetrics } from './measures/shipment-metrics';
import { Desk } from './observations/desk';
import { ObservationsController } from './observations/observations.controller';
import { READ_RETENTION, Reader } from './salla/reader';
import { AddReadPriority1799280000100, CreateShipments1798934400000 } from './shipments-schema';
import { SHIPMENTS_SETTINGS, type ShipmentsSettings } from './shipments-settings';
import { ShipmentsConsumer } from './shipments.consumer';
import { STORED_TIMES } from './stored-times';
import { ShippingPolicyController } from './stores/policy.controller';
import { ExpandSettingsVersions1799798400400 } from './stores/settings-schema';
import { StoreCopies } from './stores/store-copies';

/** `services` must reach stores. */
export function shipmentsService(
  settings: ShipmentsSettings,
  keys: EncryptionKeys,
  services: Services,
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
    controllers: [
      ShipmentsConsumer,
      ShipmentsController,
      ObservationsController,
      RemediesController,
      EvidenceController,
      CarriersController,
      ShippingPolicyController,
      MeasuresController,
      ParcelsController,
      ExtractsController,
      RepublisherController,
    ],
    providers: [
      { provide: SHIPMENTS_SETTINGS, useValue: settings },
      { provide: Services, useValue: services },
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
      StoreCopies,
      Custody,
      CarrierCalls,
      Desk,
      Parcels,
      Reader,
      Chores,
      ShipmentMetrics,
      { provide: CurrentState, useClass: CurrentShipments },
      Republisher,
    ],
    afterRestore: republishAllStores,
  };
}
