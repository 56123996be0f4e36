import { Module } from '@nestjs/common';
import { CurrentState, Republisher, RepublisherController } from '@sanad/service';
import { DirectChannelModule } from '../channels/direct/direct-channel.module';
import { WarehousesModule } from '../fulfillment/warehouses/warehouses.module';
import { LifecycleModule } from '../lifecycle/lifecycle.module';
import { ProvidersModule } from '../payments/providers/providers.module';
import { RelocationModule } from '../relocation/relocation.module';
import { CommandsConsumer } from './order-commands.consumer';
import { OrderMetrics } from './order-metrics';
import { CurrentOrders } from './republish/current-orders';
import { RepublishOrdersController } from './republish/republish-orders.controller';
import { BookingsController } from './systems/bookings.controller';
import { SystemsController } from './systems/systems.controller';
import { OrderUpgrader } from './upgrade/order-upgrader';

@Module({
  imports: [LifecycleModule, ProvidersModule, DirectChannelModule, WarehousesModule, RelocationModule],
  controllers: [
    CommandsConsumer,
    SystemsController,
    BookingsController,
    RepublishOrdersController,
    RepublisherController,
  ],
  providers: [OrderUpgrader, { provide: CurrentState, useClass: CurrentOrders }, Republisher, OrderMetrics],
})
export class AdminModule {}
