import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { ExtractsController } from './extracts.controller';

@Module({ imports: [StockModule], controllers: [ExtractsController] })
export class ExtractsModule {}
