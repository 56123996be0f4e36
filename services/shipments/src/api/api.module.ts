import { Module } from '@nestjs/common';
import { CustodyModule } from '../custody/custody.module';
import { EvidenceController } from './evidence.controller';
import { ExtractsController } from './extracts.controller';
import { ShipmentActionsController } from './shipment-actions.controller';
import { ShipmentsController } from './shipments.controller';

@Module({
  imports: [CustodyModule],
  controllers: [ShipmentsController, ShipmentActionsController, EvidenceController, ExtractsController],
})
export class ApiModule {}
