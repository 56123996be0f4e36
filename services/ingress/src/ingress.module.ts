import { Module } from '@nestjs/common';
import { CarrierHooks } from './carrier-hooks';
import { Intake } from './intake';
import { ParkedDeliveries } from './parked-deliveries';
import { SilenceWatch } from './silence/silence-watch';
import { SimulatedWebhooks } from './simulated-webhooks';
import { Translator } from './translator';
import { WebhookServer } from './webhook-server';

@Module({
  controllers: [],
  exports: [ParkedDeliveries],
  providers: [
    ParkedDeliveries,
    CarrierHooks,
    Translator,
    Intake,
    SimulatedWebhooks,
    WebhookServer,
    SilenceWatch,
  ],
})
export class IngressModule {}
