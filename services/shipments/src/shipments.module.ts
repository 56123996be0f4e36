import { Module } from '@nestjs/common';
import { CurrentState, Republisher, RepublisherController } from '@sanad/service';
import { RemediesController } from './api/remedies.controller';
import { ShipmentsController } from './api/shipments.controller';
import { CarrierCalls } from './carriers/carrier-calls';
import { CarriersController } from './carriers/carriers.controller';
import { CurrentShipments } from './custody/current-shipments';
import { Custody } from './custody/custody';
import { EvidenceController } from './evidence/evidence.controller';
import { ExtractsController } from './extracts/extracts.controller';
import { Parcels } from './labels/parcels';
import { ParcelsController } from './labels/parcels.controller';
import { MeasuresController } from './measures/measures.controller';
import { ShipmentMetrics } from './measures/shipment-metrics';
import { ObservationsController } from './observations/observations.controller';
import { TrackingService } from './observations/tracking.service';
import { Reader } from './salla/reader';
import { ScheduledJobs } from './scheduled-jobs';
import { ShipmentsConsumer } from './shipments.consumer';
import { ShippingPolicyController } from './stores/policy.controller';
import { StoreCopies } from './stores/store-copies';

@Module({
  controllers: [
    ShipmentsConsumer,
    ShipmentsController,
    ObservationsController,
    RemediesController,
    EvidenceController,
    CarriersController,
    ShippingPolicyController,
    MeasuresController,
    ParcelsController,
    ExtractsController,
    RepublisherController,
  ],
  providers: [
    StoreCopies,
    Custody,
    CarrierCalls,
    TrackingService,
    Parcels,
    Reader,
    ScheduledJobs,
    ShipmentMetrics,
    { provide: CurrentState, useClass: CurrentShipments },
    Republisher,
  ],
})
export class ShipmentsModule {}
