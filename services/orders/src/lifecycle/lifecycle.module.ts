import { Module } from '@nestjs/common';
import { OrderRecomputer } from './order-recomputer';
import { ShipmentEventsConsumer } from './shipment-events.consumer';
import { StoreCopies, StoreEventsConsumer } from './store-copies';

@Module({
  controllers: [StoreEventsConsumer, ShipmentEventsConsumer],
  providers: [OrderRecomputer, StoreCopies],
  exports: [OrderRecomputer, StoreCopies],
})
export class LifecycleModule {}
