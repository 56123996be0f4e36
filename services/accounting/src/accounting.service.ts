import { pastTimes } from '@sanad/jobs';
import type { ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { ACCOUNTING_SETTINGS, type AccountingSettings } from './accounting-settings';
import { AccountingModule } from './accounting.module';
import { READ_AGAIN_MS } from './loading/reads.store';
import { FORMAT_2 } from './migrations/format-2';
import { OTHER_STORE_ROWS, republishEveryStore } from './stores/store-copies.store';

/** `services` must reach stores, orders and backfill. */
export function accountingService(settings: AccountingSettings, services: ServiceClient): ServiceDefinition {
  return {
    name: 'accounting',
    maxConsumerPauseMs: 1_000,
    entities: [],
    migrations: [...FORMAT_2],
    retention: [], // The books are kept until their store is erased.
    otherStoreRows: OTHER_STORE_ROWS,
    storedTimes: [
      { table: 'reads', column: 'due_at', longestWaitMs: READ_AGAIN_MS },
      ...pastTimes('unresolved', ['unreported_since']),
    ],
    module: AccountingModule,
    sharedProviders: [
      { provide: ACCOUNTING_SETTINGS, useValue: settings },
      { provide: ServiceClient, useValue: services },
    ],
    afterRestore: republishEveryStore,
  };
}
