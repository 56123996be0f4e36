import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { ReservationsController } from './reservations.controller';

@Module({ imports: [StockModule], controllers: [ReservationsController] })
export class ReservationsModule {}
