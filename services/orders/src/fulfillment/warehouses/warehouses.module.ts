import { Module } from '@nestjs/common';
import { CommandsModule } from '../../commands/commands.module';
import { LifecycleModule } from '../../lifecycle/lifecycle.module';
import { FulfillmentClock } from './fulfillment-clock';
import { FulfillmentsController } from './fulfillments.controller';
import { LabelsConsumer } from './labels.consumer';
import { FulfillmentPreviewController } from './preview.controller';
import { Warehouses } from './warehouses';
import { WarehousesController } from './warehouses.controller';

@Module({
  imports: [LifecycleModule, CommandsModule],
  controllers: [LabelsConsumer, WarehousesController, FulfillmentsController, FulfillmentPreviewController],
  providers: [Warehouses, FulfillmentClock],
  exports: [Warehouses],
})
export class WarehousesModule {}
