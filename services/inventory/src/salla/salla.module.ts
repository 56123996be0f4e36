import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { OrderWatermark } from './order-watermark';
import { SallaStockController } from './salla-stock.controller';
import { Sweeper } from './sweeper';

@Module({ imports: [StockModule], controllers: [SallaStockController], providers: [OrderWatermark, Sweeper] })
export class SallaModule {}
