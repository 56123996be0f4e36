import { Module } from '@nestjs/common';
import { CarrierHooks } from './carrier-hooks';
import { Intake } from './intake';
import { ParkedDeliveries } from './parked-deliveries';
import { SimulatedWebhooks } from './simulated-webhooks';
import { Translator } from './translator';
import { WebhookServer } from './webhook-server';

@Module({
  providers: [ParkedDeliveries, CarrierHooks, Translator, Intake, SimulatedWebhooks, WebhookServer],
  exports: [ParkedDeliveries],
})
export class WebhooksModule {}
