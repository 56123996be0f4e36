import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { MovementsController } from './movements.controller';

@Module({ imports: [StockModule], controllers: [MovementsController] })
export class MovementsModule {}
