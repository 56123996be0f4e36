import { Module } from '@nestjs/common';
import { CustodyModule } from '../custody/custody.module';
import { ObservationsController } from './observations.controller';
import { TrackingService } from './tracking.service';

@Module({ imports: [CustodyModule], controllers: [ObservationsController], providers: [TrackingService] })
export class ObservationsModule {}
