import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { OrderCoverController } from './order-cover.controller';

@Module({ imports: [StockModule], controllers: [OrderCoverController] })
export class RelocationsModule {}
