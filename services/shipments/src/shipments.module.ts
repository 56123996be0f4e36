import { Module } from '@nestjs/common';
import { ApiModule } from './api/api.module';
import { BackgroundModule } from './background/background.module';
import { MeasuresModule } from './measures/measures.module';
import { ObservationsModule } from './observations/observations.module';

@Module({ imports: [ApiModule, ObservationsModule, MeasuresModule, BackgroundModule] })
export class ShipmentsModule {}
