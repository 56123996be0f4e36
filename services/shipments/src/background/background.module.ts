import { Module } from '@nestjs/common';
import { CarriersModule } from '../carriers/carriers.module';
import { CustodyModule } from '../custody/custody.module';
import { LabelsModule } from '../labels/labels.module';
import { ScheduledJobs } from './scheduled-jobs';
import { ShipmentsConsumer } from './shipments.consumer';

@Module({
  imports: [CustodyModule, CarriersModule, LabelsModule],
  controllers: [ShipmentsConsumer],
  providers: [ScheduledJobs],
})
export class BackgroundModule {}
