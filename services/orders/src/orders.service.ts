import { Services } from '@sanad/http';
import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000 } from '@sanad/remote-write';
import type { ServiceDefinition } from '@sanad/service';
import { DetailsOnDemand } from './api/details-on-demand';
import { OrdersController } from './api/orders.controller';
import { AuditEntry } from './core/audit-entry.entity';
import { OrderRow } from './core/order.entity';
import { SallaOrders } from './core/salla-orders';
import { StoreCopy } from './core/store-copy.entity';
import {
  AddReviews1798761600100,
  AddStockTold1798848000100,
  CreateOrders1798675200100,
} from './orders-schema';
import { ORDERS_SETTINGS, type OrdersSettings } from './orders-settings';
import { AddParcels1798934400000 } from './parcels/parcels-schema';
import { ShipmentEventsConsumer } from './parcels/shipment-events.consumer';
import { AcknowledgementsController } from './relocation/acknowledgements.controller';
import { AfterSnapshots } from './relocation/after-snapshots';
import { DestinationsController } from './relocation/destinations.controller';
import { DrainsController } from './relocation/drains.controller';
import { Judge } from './relocation/judge';
import { Preflight } from './relocation/preflight';
import { RelocationPolicyController } from './relocation/relocation-policy.controller';
import { AddRelocations1798848000200 } from './relocation/relocation-schema';
import { RelocationWatch } from './relocation/relocation-watch';
import { Relocations } from './relocation/relocations';
import { RelocationsController } from './relocation/relocations.controller';
import { Remedies } from './relocation/remedies';
import { SystemsController } from './relocation/systems.controller';
import { Witnesses } from './relocation/witnesses';
import { HoldingsController } from './salla-facts/holdings.controller';
import { ObservationsConsumer } from './salla-facts/observations.consumer';
import { Projection } from './salla-facts/projection';
import { Reviews } from './salla-facts/reviews';
import { SallaFactsStore } from './salla-facts/salla-facts.store';
import { StatusMapController } from './salla-facts/status-map.controller';
import { StoreEventsConsumer } from './store-copies/store-events.consumer';

/** `services` must reach stores, backfill and inventory. */
export function ordersService(settings: OrdersSettings, services: Services): ServiceDefinition {
  return {
    name: 'orders',
    entities: [OrderRow, AuditEntry, StoreCopy],
    migrations: [
      CreateOrders1798675200100,
      AddReviews1798761600100,
      CreateLeases1798761600000,
      CreateRemoteWrites1798848000000,
      AddStockTold1798848000100,
      AddRelocations1798848000200,
      AddParcels1798934400000,
    ],
    retention: [], // Orders, their facts, their audit trail, their parcels and their relocations are the books, and are kept.
    controllers: [
      ObservationsConsumer,
      StoreEventsConsumer,
      ShipmentEventsConsumer,
      OrdersController,
      StatusMapController,
      HoldingsController,
      AcknowledgementsController,
      RelocationsController,
      DestinationsController,
      DrainsController,
      RelocationPolicyController,
      SystemsController,
    ],
    providers: [
      { provide: ORDERS_SETTINGS, useValue: settings },
      { provide: Services, useValue: services },
      leasesProvider(settings.leaseMs),
      SallaFactsStore,
      Projection,
      { provide: SallaOrders, useExisting: Projection },
      Reviews,
      DetailsOnDemand,
      Witnesses,
      Preflight,
      Judge,
      Relocations,
      Remedies,
      RelocationWatch,
      AfterSnapshots,
    ],
  };
}
