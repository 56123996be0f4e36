import { Module } from '@nestjs/common';
import { LifecycleModule } from '../../lifecycle/lifecycle.module';
import { Intake } from './intake';
import { InventoryEventsConsumer } from './inventory-events.consumer';
import { PlacementClock } from './placement-clock';
import { PlacementController } from './placement.controller';
import { Placements } from './placements';

@Module({
  imports: [LifecycleModule],
  controllers: [InventoryEventsConsumer, PlacementController],
  providers: [Placements, Intake, PlacementClock],
  exports: [Placements],
})
export class DirectChannelModule {}
