import { Module } from '@nestjs/common';
import { CurrentState, Republisher, RepublisherController } from '@sanad/service';
import { OrderStockModule } from '../orders/order-stock.module';
import { StockModule } from '../stock/stock.module';
import { CurrentStock } from './current-stock';
import { ScheduledJobs } from './scheduled-jobs';
import { StockMetrics } from './stock-metrics';

@Module({
  imports: [StockModule, OrderStockModule],
  controllers: [RepublisherController],
  providers: [ScheduledJobs, StockMetrics, Republisher, { provide: CurrentState, useClass: CurrentStock }],
})
export class MaintenanceModule {}
