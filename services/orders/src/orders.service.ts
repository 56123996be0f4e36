import type { ServiceDefinition } from '@sanad/service';
import { OrdersController } from './api/orders.controller';
import { AuditEntry } from './core/audit-entry.entity';
import { OrderRow } from './core/order.entity';
import { StoreCopy } from './core/store-copy.entity';
import { CreateOrders1798675200100 } from './orders-schema';
import { ObservationsConsumer } from './salla-facts/observations.consumer';
import { SallaFactsStore } from './salla-facts/salla-facts.store';
import { StoreEventsConsumer } from './store-copies/store-events.consumer';

export function ordersService(): ServiceDefinition {
  return {
    name: 'orders',
    entities: [OrderRow, AuditEntry, StoreCopy],
    migrations: [CreateOrders1798675200100],
    retention: [], // Orders, their facts and their audit trail are the books, and are kept.
    controllers: [ObservationsConsumer, StoreEventsConsumer, OrdersController],
    providers: [SallaFactsStore],
  };
}
