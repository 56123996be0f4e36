import { Module } from '@nestjs/common';
import { MetricsController } from '@sanad/service';
import { ErasureController } from './erasure.controller';
import { RecoveryController } from './recovery/recovery.controller';
import { RepublicationController } from './republication.controller';
import { StatusController } from './status.controller';

@Module({
  controllers: [
    StatusController,
    RepublicationController,
    ErasureController,
    RecoveryController,
    MetricsController,
  ],
})
export class OperationsModule {}
