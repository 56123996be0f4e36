import { Services } from '@sanad/http';
import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { DeadLetters } from '@sanad/messaging';
import type { ServiceDefinition } from '@sanad/service';
import { BackfillsController } from './api/backfills.controller';
import { RefreshController } from './api/refresh.controller';
import { SyncController } from './api/sync.controller';
import { BackfillMetrics } from './backfill-metrics';
import { BACKFILL_RETENTION, CreateBackfill1798761600100 } from './backfill-schema';
import { BACKFILL_SETTINGS, type BackfillSettings } from './backfill-settings';
import { Locator } from './branches/locator';
import { AddLocator1798848000100 } from './branches/locator-schema';
import { Prober } from './branches/prober';
import { ProbesController } from './branches/probes.controller';
import { ProgressController } from './healing/progress.controller';
import { Sweeper } from './healing/sweeper';
import { Walk } from './healing/walk';
import { Lister } from './lister';
import { BackfillDeadLetters } from './observing/unreadable-orders';
import { Peers } from './peers';
import { CommandsConsumer } from './reads/commands.consumer';
import { Reader } from './reads/reader';
import { Backfill } from './runs/backfill.entity';
import { FinalChecks } from './runs/final-checks';
import { Runner } from './runs/runner';
import { StoreCopy } from './store-copies/store-copy.entity';
import { StoreEventsConsumer } from './store-copies/store-events.consumer';
import { storedTimes } from './stored-times';
import { Passes } from './windows/passes';
import { Sightings } from './windows/sightings';
import { WindowProof } from './windows/window-proof';
import { WindowReader } from './windows/window-reader';
import { Window } from './windows/window.entity';

/** `services` must reach stores and orders. */
export function backfillService(settings: BackfillSettings, services: Services): ServiceDefinition {
  return {
    name: 'backfill',
    entities: [StoreCopy, Backfill, Window],
    migrations: [CreateLeases1798761600000, CreateBackfill1798761600100, AddLocator1798848000100],
    retention: BACKFILL_RETENTION,
    otherStoreRows: [
      'store_copies WHERE id = $1',
      ...['sightings', 'unlisted'].map(
        (table) => `${table} WHERE backfill_id IN (SELECT id FROM backfills WHERE store_id = $1)`,
      ),
    ],
    storedTimes: storedTimes(settings),
    controllers: [
      BackfillsController,
      RefreshController,
      SyncController,
      ProgressController,
      ProbesController,
      StoreEventsConsumer,
      CommandsConsumer,
    ],
    providers: [
      { provide: BACKFILL_SETTINGS, useValue: settings },
      { provide: Services, useValue: services },
      { provide: DeadLetters, useClass: BackfillDeadLetters },
      leasesProvider(settings.leaseMs),
      BackfillMetrics,
      Peers,
      Passes,
      Sightings,
      WindowReader,
      WindowProof,
      FinalChecks,
      Runner,
      Walk,
      Sweeper,
      Locator,
      Prober,
      Lister,
      Reader,
    ],
  };
}
