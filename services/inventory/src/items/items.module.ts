import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { ItemsController } from './items.controller';

@Module({ imports: [StockModule], controllers: [ItemsController] })
export class ItemsModule {}
