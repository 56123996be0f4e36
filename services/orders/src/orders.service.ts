import { Services } from '@sanad/http';
import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000 } from '@sanad/remote-write';
import { CurrentState, Republisher, RepublisherController, type ServiceDefinition } from '@sanad/service';
import { DetailsOnDemand } from './api/details-on-demand';
import { OrdersController } from './api/orders.controller';
import { AddStatements1799020800300 } from './cod/cod-schema';
import { CodController } from './cod/cod.controller';
import { Statements } from './cod/statements';
import { StatementsController } from './cod/statements.controller';
import { CommandsConsumer } from './commands.consumer';
import { CommandPolicyController } from './commands/command-policy.controller';
import { CommandsController } from './commands/commands.controller';
import { SallaChanges } from './commands/salla-changes';
import { AuditEntry } from './core/audit-entry.entity';
import { AddHandling1799107200000 } from './core/handling/handling-schema';
import { AddIntangibleItems1799798400800 } from './core/intangible-items-schema';
import { AddJournal1799020800000 } from './core/journal/journal-schema';
import { OrderCommands } from './core/order-commands';
import { OrderRow } from './core/order.entity';
import { ORDER_SOURCES, Orders, type OrderSource } from './core/orders';
import { Refunder } from './core/refunder';
import { SallaOrders } from './core/salla-orders';
import { ExpandSettingsVersions1799798400400 } from './core/settings-schema';
import { StoreCopies } from './core/store-copies';
import { StoreCopy } from './core/store-copy.entity';
import { ExpandErasures1799539200200 } from './erasure/erasures-schema';
import { ErasuresController } from './erasure/erasures.controller';
import { ExportsController } from './exports/exports.controller';
import { AddReconciling1799280000100 } from './extracts/extracts-schema';
import { ExtractsController } from './extracts/extracts.controller';
import { RetellController } from './extracts/retell.controller';
import { FulfillmentClock } from './fulfillment/fulfillment-clock';
import { FulfillmentsController } from './fulfillment/fulfillments.controller';
import { LabelsConsumer } from './fulfillment/labels.consumer';
import { FulfillmentPreviewController } from './fulfillment/preview.controller';
import { Warehouses } from './fulfillment/warehouses';
import { WarehousesController } from './fulfillment/warehouses.controller';
import { OrderMetrics } from './order-metrics';
import {
  AddReviews1798761600100,
  AddStockTold1798848000100,
  CreateOrders1798675200100,
  IndexStates1799280000200,
} from './orders-schema';
import { ORDERS_SETTINGS, type OrdersSettings } from './orders-settings';
import { AddParcels1798934400000 } from './parcels/parcels-schema';
import { ShipmentEventsConsumer } from './parcels/shipment-events.consumer';
import { JournalController } from './payments/journal.controller';
import { Providers } from './payments/providers';
import { ProvidersController } from './payments/providers.controller';
import { Refunds } from './payments/refunds';
import { RefundsController } from './payments/refunds.controller';
import { SallaRefunds } from './payments/salla-refunds';
import { ExpandAnsweredPeers1799625600500 } from './placement/answered-peers-schema';
import { Intake } from './placement/intake';
import { InventoryEventsConsumer } from './placement/inventory-events.consumer';
import { PlacementClock } from './placement/placement-clock';
import { AddPlacements1799020800200 } from './placement/placement-schema';
import { PlacementController } from './placement/placement.controller';
import { Placements } from './placement/placements';
import { Reallocator } from './reallocator';
import { REFERENCE_CONTROLLERS } from './references/references.controller';
import { Acknowledgements } from './relocation/acknowledgements';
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
import { Witnesses } from './relocation/witnesses';
import { holdBack, liftRestoreHolds } from './restore/after-restore';
import { CurrentOrders } from './restore/current-orders';
import { ExpandRestoredStores1799539200100 } from './restore/restore-schema';
import { ReturnsController } from './returns/returns.controller';
import { HoldingsController } from './salla-facts/holdings.controller';
import { ObservationsConsumer } from './salla-facts/observations.consumer';
import { PaymentChecker } from './salla-facts/payment-checker';
import { AddPaymentEvidence1799712000000 } from './salla-facts/payment-evidence-schema';
import { PaymentSweeper } from './salla-facts/payment-sweeper';
import { Projection } from './salla-facts/projection';
import { Reviews } from './salla-facts/reviews';
import { SallaFactsStore } from './salla-facts/salla-facts.store';
import { AddSallaPayments1799020800100 } from './salla-facts/salla-payments-schema';
import { StatusMapController } from './salla-facts/status-map.controller';
import { ExpandStalledOrders1799798400201 } from './salla-facts/stalled-orders-schema';
import { StoreEventsConsumer } from './store-copies/store-events.consumer';
import { storedTimes } from './stored-times';
import { BookingsController } from './systems/bookings.controller';
import { SystemsController } from './systems/systems.controller';
import { OrderUpgrader } from './upgrade/order-upgrader';
import { AddOrderAmounts1799884800000 } from './upgrade/upgrade-schema';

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
      AddJournal1799020800000,
      AddSallaPayments1799020800100,
      AddPlacements1799020800200,
      AddStatements1799020800300,
      AddHandling1799107200000,
      AddReconciling1799280000100,
      IndexStates1799280000200,
      ExpandRestoredStores1799539200100,
      ExpandErasures1799539200200,
      ExpandAnsweredPeers1799625600500,
      AddPaymentEvidence1799712000000,
      ExpandStalledOrders1799798400201,
      ExpandSettingsVersions1799798400400,
      AddIntangibleItems1799798400800,
      AddOrderAmounts1799884800000,
    ],
    retention: [], // An order and all that is known of it are the books, and are kept.
    otherStoreRows: [
      'store_copies WHERE id = $1',
      'cod_lines WHERE statement_id IN (SELECT id FROM cod_statements WHERE store_id = $1)',
      ...['acknowledgements', 'relocation_ledger'].map(
        (table) => `${table} WHERE relocation_id IN (SELECT id FROM remote_writes WHERE store_id = $1)`,
      ),
    ],
    storedTimes: storedTimes(settings),
    controllers: [
      ObservationsConsumer,
      StoreEventsConsumer,
      ShipmentEventsConsumer,
      LabelsConsumer,
      InventoryEventsConsumer,
      CommandsConsumer,
      OrdersController,
      StatusMapController,
      HoldingsController,
      AcknowledgementsController,
      RelocationsController,
      DestinationsController,
      DrainsController,
      RelocationPolicyController,
      SystemsController,
      BookingsController,
      ExtractsController,
      RetellController,
      RepublisherController,
      ErasuresController,
      PlacementController,
      JournalController,
      RefundsController,
      ProvidersController,
      CodController,
      StatementsController,
      ExportsController,
      CommandsController,
      CommandPolicyController,
      WarehousesController,
      FulfillmentsController,
      FulfillmentPreviewController,
      ReturnsController,
      ...REFERENCE_CONTROLLERS,
    ],
    providers: [
      { provide: ORDERS_SETTINGS, useValue: settings },
      { provide: Services, useValue: services },
      leasesProvider(settings.leaseMs),
      SallaFactsStore,
      Projection,
      { provide: SallaOrders, useExisting: Projection },
      Placements,
      {
        provide: ORDER_SOURCES,
        inject: [Projection, Placements],
        useFactory: (...sources: OrderSource[]) => sources,
      },
      Orders,
      StoreCopies,
      Reviews,
      PaymentSweeper,
      PaymentChecker,
      Intake,
      PlacementClock,
      Providers,
      SallaRefunds,
      Statements,
      Acknowledgements,
      DetailsOnDemand,
      Witnesses,
      Preflight,
      Judge,
      Relocations,
      Remedies,
      RelocationWatch,
      AfterSnapshots,
      OrderCommands,
      Refunds,
      { provide: Refunder, useExisting: Refunds },
      SallaChanges,
      Warehouses,
      FulfillmentClock,
      Reallocator,
      OrderUpgrader,
      { provide: CurrentState, useClass: CurrentOrders },
      Republisher,
      OrderMetrics,
    ],
    afterRestore: holdBack,
    afterRestoreDismissed: liftRestoreHolds,
  };
}
