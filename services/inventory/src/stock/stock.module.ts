import { Module } from '@nestjs/common';
import { StockBatches } from './stock-batches';
import { StockService } from './stock.service';
import { StoreCopies } from './store-copies';

@Module({
  providers: [StockBatches, StoreCopies, StockService],
  exports: [StockBatches, StoreCopies, StockService],
})
export class StockModule {}
