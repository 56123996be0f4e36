import { Services } from '@sanad/http';
import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000, REMOTE_WRITE_RETENTION } from '@sanad/remote-write';
import { CurrentState, Republisher, RepublisherController, type ServiceDefinition } from '@sanad/service';
import { ExpandEarlierBundles1799798400202 } from './catalogue/earlier-bundles-schema';
import { ExpandItemKeys1799798400300 } from './catalogue/item-keys-schema';
import { ExpandItemVersions1799798400400 } from './catalogue/item-versions-schema';
import { ItemsController } from './catalogue/items.controller';
import { PublishIntangibleItems1799798400801 } from './catalogue/publish-items-schema';
import { Chores } from './chores';
import { Count } from './counts/count.entity';
import { CountsController } from './counts/counts.controller';
import { IndexReservationsByOrder1799280000100 } from './extracts/extracts-schema';
import { ExtractsController } from './extracts/extracts.controller';
import {
  CreateInventory1798848000100,
  ExpandSuspectReads1799625600000,
  INVENTORY_RETENTION,
} from './inventory-schema';
import { INVENTORY_SETTINGS, type InventorySettings } from './inventory-settings';
import { InventoryConsumer } from './inventory.consumer';
import { ExpandSallaAllowances1799798400200 } from './ledger/allowances-schema';
import { Books } from './ledger/books';
import { Desk } from './ledger/desk';
import { LevelsController } from './levels/levels.controller';
import { ExpandMovementReferences1799798400101 } from './movements/movements-schema';
import { MovementsController } from './movements/movements.controller';
import { FillersController } from './orders/fillers.controller';
import { MatchedItemsController } from './orders/matched-items.controller';
import { AddMissingUnits1799798400802 } from './orders/missing-units-schema';
import { OrderStockController } from './orders/order-stock.controller';
import { OrderStocks } from './orders/order-stocks';
import { AddReships1799107200000 } from './orders/reships-schema';
import { PolicyController } from './policy/policy.controller';
import { Pusher } from './pushes/pusher';
import { PushesController } from './pushes/pushes.controller';
import { Reconciler } from './reconcile/reconciler';
import { Reconciliation } from './reconcile/reconciliation.entity';
import { ReconciliationsController } from './reconcile/reconciliations.controller';
import { OrderCoverController } from './relocations/order-cover.controller';
import { ReservationsController } from './reservations/reservations.controller';
import { holdPushes } from './restore/after-restore';
import { CurrentStock } from './restore/current-stock';
import { OrdersHeard } from './salla/orders-heard';
import { SallaStockController } from './salla/salla-stock.controller';
import { Sweeper } from './salla/sweeper';
import { StockMetrics } from './stock-metrics';
import { StoreCopies } from './store-copies/store-copies';
import { storedTimes } from './stored-times';

/** `services` must reach stores and backfill. */
export function inventoryService(settings: InventorySettings, services: Services): ServiceDefinition {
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
    controllers: [
      InventoryConsumer,
      LevelsController,
      MovementsController,
      ReservationsController,
      CountsController,
      PolicyController,
      ItemsController,
      OrderStockController,
      OrderCoverController,
      FillersController,
      MatchedItemsController,
      SallaStockController,
      PushesController,
      ReconciliationsController,
      ExtractsController,
      RepublisherController,
    ],
    providers: [
      { provide: INVENTORY_SETTINGS, useValue: settings },
      { provide: Services, useValue: services },
      leasesProvider(settings.leaseMs),
      Books,
      StoreCopies,
      Desk,
      OrderStocks,
      OrdersHeard,
      Sweeper,
      Pusher,
      Reconciler,
      Chores,
      StockMetrics,
      { provide: CurrentState, useClass: CurrentStock },
      Republisher,
    ],
    afterRestore: holdPushes,
  };
}
