import { Module } from '@nestjs/common';
import { CommonModule } from '../common/common.module';
import { SchedulerModule } from '../scheduler/scheduler.module';
import { BackfillsController } from './backfills.controller';
import { ProbesController } from './probes.controller';
import { ProgressController } from './progress.controller';
import { RefreshController } from './refresh.controller';
import { StoreCopies, StoreEventsConsumer } from './store-copies';
import { SyncController } from './sync.controller';

@Module({
  imports: [CommonModule, SchedulerModule],
  controllers: [
    BackfillsController,
    RefreshController,
    SyncController,
    ProgressController,
    ProbesController,
    StoreEventsConsumer,
  ],
  providers: [StoreCopies],
})
export class ApiModule {}
