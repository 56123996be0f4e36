import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { PolicyController } from './policy.controller';

@Module({ imports: [StockModule], controllers: [PolicyController] })
export class PolicyModule {}
