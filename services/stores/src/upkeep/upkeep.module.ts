import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module';
import { SignalsConsumer } from './signals.consumer';
import { Upkeep } from './upkeep';

@Module({ imports: [CallsModule], controllers: [SignalsConsumer], providers: [Upkeep], exports: [Upkeep] })
export class UpkeepModule {}
