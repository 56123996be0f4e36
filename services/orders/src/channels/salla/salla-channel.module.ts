import { Module } from '@nestjs/common';
import { LifecycleModule } from '../../lifecycle/lifecycle.module';
import { SallaChanges } from './changes/salla-changes';
import { HoldingsController } from './facts/holdings.controller';
import { ObservationsConsumer } from './facts/observations.consumer';
import { PaymentChecker } from './facts/payment-checker';
import { PaymentSweeper } from './facts/payment-sweeper';
import { Projection } from './facts/projection';
import { Reviews } from './facts/reviews';
import { SallaFactsStore } from './facts/salla-facts.store';
import { StatusMapController } from './facts/status-map.controller';
import { SallaRefunds } from './refunds/salla-refunds';

@Module({
  imports: [LifecycleModule],
  controllers: [ObservationsConsumer, StatusMapController, HoldingsController],
  providers: [
    SallaFactsStore,
    Projection,
    Reviews,
    PaymentSweeper,
    PaymentChecker,
    SallaRefunds,
    SallaChanges,
  ],
  exports: [SallaFactsStore, Projection, SallaRefunds, SallaChanges],
})
export class SallaChannelModule {}
