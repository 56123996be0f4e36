import { Services } from '@sanad/http';
import { pastTimes } from '@sanad/jobs';
import { CurrentState, Republisher, RepublisherController, type ServiceDefinition } from '@sanad/service';
import { AccountingMetrics } from './accounting-metrics';
import { CreateAccounting1799884800100 } from './accounting-schema';
import { ACCOUNTING_SETTINGS, type AccountingSettings } from './accounting-settings';
import { ClosingsController } from './closing/closings.controller';
import { DiscrepancyReporter } from './closing/discrepancy-reporter';
import { ReviewController } from './closing/review.controller';
import { Reviewer } from './closing/reviewer';
import { EntriesController } from './entries/entries.controller';
import { AccountsController } from './journal/accounts.controller';
import { BookedLists } from './exports/booked-lists';
import { ExportController } from './exports/export.controller';
import { Sheets } from './exports/sheets';
import { OrderLoader } from './loading/order-loader';
import { READ_AGAIN_MS } from './loading/reads.store';
import { CurrentBooks, republishEveryStore } from './posting/current-books';
import { EventsConsumer } from './posting/events.consumer';
import { StoreCopies } from './stores/store-copies';
import { VatController } from './vat/vat.controller';

/** `services` must reach stores, orders and backfill. */
export function accountingService(settings: AccountingSettings, services: Services): ServiceDefinition {
  return {
    name: 'accounting',
    entities: [],
    migrations: [CreateAccounting1799884800100],
    retention: [], // The books are kept until their store is erased.
    otherStoreRows: ['store_copies WHERE id = $1'],
    storedTimes: [
      { table: 'reads', column: 'due_at', longestWaitMs: READ_AGAIN_MS },
      ...pastTimes('unresolved', ['unreported_since']),
    ],
    controllers: [
      EventsConsumer,
      EntriesController,
      VatController,
      ReviewController,
      ClosingsController,
      AccountsController,
      ExportController,
      RepublisherController,
    ],
    providers: [
      { provide: ACCOUNTING_SETTINGS, useValue: settings },
      { provide: Services, useValue: services },
      StoreCopies,
      OrderLoader,
      DiscrepancyReporter,
      Reviewer,
      BookedLists,
      Sheets,
      { provide: CurrentState, useClass: CurrentBooks },
      Republisher,
      AccountingMetrics,
    ],
    afterRestore: republishEveryStore,
  };
}
