import { Module } from '@nestjs/common';
import { LifecycleModule } from '../../lifecycle/lifecycle.module';
import { SallaChanges } from './changes/salla-changes';
import { HoldingsController } from './facts/holdings.controller';
import { ObservationsConsumer } from './facts/observations.consumer';
import { Projection } from './facts/projection';
import { Reviews } from './facts/reviews';
import { StatusMapController } from './facts/status-map.controller';
import { PaymentChecker } from './payment-reads/payment-checker';
import { PaymentSweeper } from './payment-reads/payment-sweeper';
import { SallaRefunds } from './refunds/salla-refunds';

@Module({
  imports: [LifecycleModule],
  controllers: [ObservationsConsumer, StatusMapController, HoldingsController],
  providers: [Projection, Reviews, PaymentSweeper, PaymentChecker, SallaRefunds, SallaChanges],
  exports: [Projection, SallaRefunds, SallaChanges],
})
export class SallaChannelModule {}
