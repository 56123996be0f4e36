import type { ServiceDefinition } from '@sanad/service';
import { DetailsOnDemand } from './api/details-on-demand';
import { OrdersController } from './api/orders.controller';
import { AuditEntry } from './core/audit-entry.entity';
import { OrderRow } from './core/order.entity';
import { StoreCopy } from './core/store-copy.entity';
import {
  AddReviews1798761600100,
  AddStockTold1798848000100,
  CreateOrders1798675200100,
} from './orders-schema';
import { ORDERS_SETTINGS, type OrdersSettings } from './orders-settings';
import { HoldingsController } from './salla-facts/holdings.controller';
import { ObservationsConsumer } from './salla-facts/observations.consumer';
import { Projection } from './salla-facts/projection';
import { Reviews } from './salla-facts/reviews';
import { SallaFactsStore } from './salla-facts/salla-facts.store';
import { StatusMapController } from './salla-facts/status-map.controller';
import { StoreEventsConsumer } from './store-copies/store-events.consumer';

export function ordersService(settings: OrdersSettings): ServiceDefinition {
  return {
    name: 'orders',
    entities: [OrderRow, AuditEntry, StoreCopy],
    migrations: [CreateOrders1798675200100, AddReviews1798761600100, AddStockTold1798848000100],
    retention: [], // Orders, their facts and their audit trail are the books, and are kept.
    controllers: [
      ObservationsConsumer,
      StoreEventsConsumer,
      OrdersController,
      StatusMapController,
      HoldingsController,
    ],
    providers: [
      { provide: ORDERS_SETTINGS, useValue: settings },
      SallaFactsStore,
      Projection,
      Reviews,
      DetailsOnDemand,
    ],
  };
}
