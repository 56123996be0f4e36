import { Module } from '@nestjs/common';
import { CurrentState, Republisher, RepublisherController } from '@sanad/service';
import { StoresModule } from '../stores/stores.module';
import { CurrentShipments } from './current-shipments.store';
import { Custody } from './custody';
import { Reader } from './salla/reader';

@Module({
  imports: [StoresModule],
  controllers: [RepublisherController],
  providers: [Custody, Reader, { provide: CurrentState, useClass: CurrentShipments }, Republisher],
  exports: [Custody, StoresModule],
})
export class CustodyModule {}
