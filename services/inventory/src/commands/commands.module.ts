import { Module } from '@nestjs/common';
import { OrderStockModule } from '../orders/order-stock.module';
import { StockModule } from '../stock/stock.module';
import { InventoryConsumer } from './commands.consumer';

@Module({ imports: [StockModule, OrderStockModule], controllers: [InventoryConsumer] })
export class CommandsModule {}
