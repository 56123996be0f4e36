import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { CountsController } from './counts.controller';

@Module({ imports: [StockModule], controllers: [CountsController] })
export class CountsModule {}
