import { Module } from '@nestjs/common';
import { LifecycleModule } from '../lifecycle/lifecycle.module';
import { ExportsController } from './exports/exports.controller';
import { ExtractsController } from './extracts/extracts.controller';
import { DetailsOnDemand } from './orders/details-on-demand';
import { OrdersController } from './orders/orders.controller';
import { REFERENCE_CONTROLLERS } from './references/references.controller';

@Module({
  imports: [LifecycleModule],
  controllers: [OrdersController, ExtractsController, ExportsController, ...REFERENCE_CONTROLLERS],
  providers: [DetailsOnDemand],
})
export class QueriesModule {}
