import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { InternalOrdersController } from './internal-orders.controller';
import { OrderStockController } from './order-stock.controller';
import { OrderStocks } from './order-stock.service';

@Module({
  imports: [StockModule],
  controllers: [OrderStockController, InternalOrdersController],
  providers: [OrderStocks],
  exports: [OrderStocks],
})
export class OrderStockModule {}
