import { Module } from '@nestjs/common';
import { StoresModule } from '../stores/stores.module';
import { MeasuresController } from './measures.controller';
import { ShipmentMetrics } from './shipment-metrics';

@Module({ imports: [StoresModule], controllers: [MeasuresController], providers: [ShipmentMetrics] })
export class MeasuresModule {}
