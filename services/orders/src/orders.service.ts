import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { CreateRemoteWrites1798848000000 } from '@sanad/remote-write';
import type { ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { holdBack, liftRestoreHolds } from './admin/restore/after-restore';
import { storedTimes } from './admin/stored-times';
import { ExpandAnsweredPeers1799625600500 } from './migrations/answered-peers';
import { AddStatements1799020800300 } from './migrations/cod-statements';
import { ExpandErasures1799539200200 } from './migrations/erasures';
import { AddHandling1799107200000 } from './migrations/handling';
import { AddIntangibleItems1799798400800 } from './migrations/intangible-items';
import { AddJournal1799020800000 } from './migrations/journal';
import { AddOrderAmounts1799884800000 } from './migrations/order-amounts';
import {
  AddReviews1798761600100,
  AddStockTold1798848000100,
  CreateOrders1798675200100,
  IndexStates1799280000200,
} from './migrations/orders';
import { AddParcels1798934400000 } from './migrations/parcels';
import { AddPaymentEvidence1799712000000 } from './migrations/payment-evidence';
import { AddPlacements1799020800200 } from './migrations/placements';
import { AddReconciling1799280000100 } from './migrations/reconciling';
import { AddRelocations1798848000200 } from './migrations/relocations';
import { ExpandRestoredStores1799539200100 } from './migrations/restored-stores';
import { AddSallaPayments1799020800100 } from './migrations/salla-payments';
import { ExpandSettingsVersions1799798400400 } from './migrations/settings-versions';
import { ExpandStalledOrders1799798400201 } from './migrations/stalled-orders';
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
