import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { Reconciler } from './reconciler';
import { ReconciliationsController } from './reconciliations.controller';

@Module({ imports: [StockModule], controllers: [ReconciliationsController], providers: [Reconciler] })
export class ReconcileModule {}
