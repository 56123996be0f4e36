import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000 } from '@sanad/remote-write';
import type { ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { OTHER_STORE_ROWS, storedTimes } from './admin/housekeeping.store';
import { holdBack, liftRestoreHolds } from './admin/restore/after-restore.store';
import { FORMAT_1 } from './migrations/format-1';
import { FORMAT_2 } from './migrations/format-2';
import { AuditEntry } from './order/audit-entry.entity';
import { OrderRow } from './order/order.entity';
import { StoreCopy } from './order/store-copy.entity';
import { ORDERS_SETTINGS, type OrdersSettings } from './orders-settings';
import { OrdersModule } from './orders.module';

/** `services` must reach stores, backfill and inventory. */
export function ordersService(settings: OrdersSettings, services: ServiceClient): ServiceDefinition {
  return {
    name: 'orders',
    entities: [OrderRow, AuditEntry, StoreCopy],
    migrations: [CreateLeases1798761600000, CreateRemoteWrites1798848000000, ...FORMAT_1, ...FORMAT_2],
    retention: [], // An order and all that is known of it are the books, and are kept.
    otherStoreRows: OTHER_STORE_ROWS,
    storedTimes: storedTimes(settings),
    module: OrdersModule,
    sharedProviders: [
      { provide: ORDERS_SETTINGS, useValue: settings },
      { provide: ServiceClient, useValue: services },
      leasesProvider(settings.leaseMs),
    ],
    afterRestore: holdBack,
    afterRestoreDismissed: liftRestoreHolds,
  };
}
