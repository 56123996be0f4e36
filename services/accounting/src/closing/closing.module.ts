import { Module } from '@nestjs/common';
import { CurrentState, Republisher, RepublisherController } from '@sanad/service';
import { LoadingModule } from '../loading/loading.module';
import { StoresModule } from '../stores/stores.module';
import { ClosingsController } from './closings.controller';
import { CurrentBooks } from './current-books';
import { DiscrepancyReporter } from './discrepancy-reporter';
import { ReviewController } from './review.controller';
import { Reviewer } from './reviewer';

@Module({
  imports: [StoresModule, LoadingModule],
  controllers: [ReviewController, ClosingsController, RepublisherController],
  providers: [DiscrepancyReporter, Reviewer, { provide: CurrentState, useClass: CurrentBooks }, Republisher],
  exports: [Reviewer],
})
export class ClosingModule {}
