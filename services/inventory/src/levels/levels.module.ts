import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { LevelsController } from './levels.controller';

@Module({ imports: [StockModule], controllers: [LevelsController] })
export class LevelsModule {}
