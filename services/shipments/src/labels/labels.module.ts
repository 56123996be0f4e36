import { Module } from '@nestjs/common';
import { CustodyModule } from '../custody/custody.module';
import { Parcels } from './parcels';
import { ParcelsController } from './parcels.controller';

@Module({
  imports: [CustodyModule],
  controllers: [ParcelsController],
  providers: [Parcels],
  exports: [Parcels],
})
export class LabelsModule {}
