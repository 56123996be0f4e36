import { Module } from '@nestjs/common';
import { CurrentState, Republisher, RepublisherController } from '@sanad/service';
import { AccountingMetrics } from './accounting-metrics';
import { ClosingsController } from './closing/closings.controller';
import { DiscrepancyReporter } from './closing/discrepancy-reporter';
import { ReviewController } from './closing/review.controller';
import { Reviewer } from './closing/reviewer';
import { EntriesController } from './entries/entries.controller';
import { BookedLists } from './exports/booked-lists';
import { ExportController } from './exports/export.controller';
import { Sheets } from './exports/sheets';
import { AccountsController } from './journal/accounts.controller';
import { OrderLoader } from './loading/order-loader';
import { CurrentBooks } from './posting/current-books';
import { EventsConsumer } from './posting/events.consumer';
import { StoreCopies } from './stores/store-copies';
import { VatController } from './vat/vat.controller';

@Module({
  controllers: [
    EventsConsumer,
    EntriesController,
    VatController,
    ReviewController,
    ClosingsController,
    AccountsController,
    ExportController,
    RepublisherController,
  ],
  providers: [
    StoreCopies,
    OrderLoader,
    DiscrepancyReporter,
    Reviewer,
    BookedLists,
    Sheets,
    { provide: CurrentState, useClass: CurrentBooks },
    Republisher,
    AccountingMetrics,
  ],
})
export class AccountingModule {}
