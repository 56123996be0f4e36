import { Module } from '@nestjs/common';
import { CurrentState, Republisher, RepublisherController } from '@sanad/service';
import { ItemsController } from './catalogue/items.controller';
import { Chores } from './chores';
import { CountsController } from './counts/counts.controller';
import { ExtractsController } from './extracts/extracts.controller';
import { InventoryConsumer } from './inventory.consumer';
import { Books } from './ledger/books';
import { Desk } from './ledger/desk';
import { LevelsController } from './levels/levels.controller';
import { MovementsController } from './movements/movements.controller';
import { FillersController } from './orders/fillers.controller';
import { MatchedItemsController } from './orders/matched-items.controller';
import { OrderStockController } from './orders/order-stock.controller';
import { OrderStocks } from './orders/order-stocks';
import { PolicyController } from './policy/policy.controller';
import { Pusher } from './pushes/pusher';
import { PushesController } from './pushes/pushes.controller';
import { Reconciler } from './reconcile/reconciler';
import { ReconciliationsController } from './reconcile/reconciliations.controller';
import { OrderCoverController } from './relocations/order-cover.controller';
import { ReservationsController } from './reservations/reservations.controller';
import { CurrentStock } from './restore/current-stock';
import { OrdersHeard } from './salla/orders-heard';
import { SallaStockController } from './salla/salla-stock.controller';
import { Sweeper } from './salla/sweeper';
import { StockMetrics } from './stock-metrics';
import { StoreCopies } from './store-copies/store-copies';

@Module({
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
})
export class InventoryModule {}
