import { Module } from '@nestjs/common';
import { AdminModule } from './admin/admin.module';
import { DirectChannelModule } from './channels/direct/direct-channel.module';
import { SallaChannelModule } from './channels/salla/salla-channel.module';
import { CommandsModule } from './commands/commands.module';
import { CustomersModule } from './customers/customers.module';
import { ReturnsModule } from './fulfillment/returns/returns.module';
import { WarehousesModule } from './fulfillment/warehouses/warehouses.module';
import { LifecycleModule } from './lifecycle/lifecycle.module';
import { CodModule } from './payments/cod/cod.module';
import { ProvidersModule } from './payments/providers/providers.module';
import { PaymentRecordsModule } from './payments/records/payment-records.module';
import { RefundsModule } from './payments/refunds/refunds.module';
import { QueriesModule } from './queries/queries.module';
import { RelocationModule } from './relocation/relocation.module';

@Module({
  imports: [
    LifecycleModule,
    SallaChannelModule,
    DirectChannelModule,
    PaymentRecordsModule,
    ProvidersModule,
    CommandsModule,
    RefundsModule,
    CodModule,
    WarehousesModule,
    ReturnsModule,
    RelocationModule,
    CustomersModule,
    QueriesModule,
    AdminModule,
  ],
})
export class OrdersModule {}
