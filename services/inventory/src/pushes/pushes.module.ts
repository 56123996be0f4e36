import { Module } from '@nestjs/common';
import { StockModule } from '../stock/stock.module';
import { Pusher } from './pusher';
import { PushesController } from './pushes.controller';

@Module({ imports: [StockModule], controllers: [PushesController], providers: [Pusher] })
export class PushesModule {}
