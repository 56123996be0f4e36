import { Module } from '@nestjs/common';
import { BackfillsController } from './api/backfills.controller';
import { RefreshController } from './api/refresh.controller';
import { SyncController } from './api/sync.controller';
import { BackfillMetrics } from './backfill-metrics';
import { Locator } from './branches/locator';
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
import { FinalChecks } from './runs/final-checks';
import { Runner } from './runs/runner';
import { StoreEventsConsumer } from './store-copies/store-events.consumer';
import { ListedOrders } from './windows/listed-orders';
import { Passes } from './windows/passes';
import { WindowProof } from './windows/window-proof';
import { WindowReader } from './windows/window-reader';

@Module({
  controllers: [
    BackfillsController,
    RefreshController,
    SyncController,
    ProgressController,
    ProbesController,
    StoreEventsConsumer,
    CommandsConsumer,
  ],
  exports: [BackfillDeadLetters],
  providers: [
    BackfillDeadLetters,
    BackfillMetrics,
    Peers,
    Passes,
    ListedOrders,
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
})
export class BackfillModule {}
