import { SealedCalls } from '@sanad/carriers';
import { Services } from '@sanad/http';
import { DeadLetters } from '@sanad/messaging';
import { SealedGrants } from '@sanad/salla';
import type { EncryptionKeys } from '@sanad/secrets';
import { sealerProviders, type ServiceDefinition } from '@sanad/service';
import { CarrierHooks } from './carrier-hooks';
import { CreateDeliveries1798675200100, DELIVERY_RETENTION } from './deliveries-schema';
import { Delivery } from './delivery.entity';
import { Intake } from './intake';
import { ParkedDeliveries } from './parked-deliveries';
import { CreateWebhookHours1798761600100, WEBHOOK_HOURS_RETENTION } from './silence/silence-schema';
import { SilenceWatch } from './silence/silence-watch';
import { SimulatedWebhooks } from './simulated-webhooks';
import { Translator } from './translator';
import { WEBHOOK_SETTINGS, WebhookServer, type WebhookSettings } from './webhook-server';

/** `services` must reach shipments. */
export function ingressService(
  webhooks: WebhookSettings,
  keys: EncryptionKeys,
  services: Services,
): ServiceDefinition {
  return {
    name: 'ingress',
    entities: [Delivery],
    migrations: [CreateDeliveries1798675200100, CreateWebhookHours1798761600100],
    retention: [DELIVERY_RETENTION, WEBHOOK_HOURS_RETENTION],
    controllers: [],
    providers: [
      { provide: WEBHOOK_SETTINGS, useValue: webhooks },
      { provide: DeadLetters, useClass: ParkedDeliveries },
      ...sealerProviders(keys, 'deliveries', [
        { table: 'deliveries', column: 'sealed_body', primaryKey: ['id'] },
      ]),
      { provide: SealedGrants, useValue: new SealedGrants(keys) },
      { provide: SealedCalls, useValue: new SealedCalls(keys) },
      { provide: Services, useValue: services },
      CarrierHooks,
      Translator,
      Intake,
      SimulatedWebhooks,
      WebhookServer,
      SilenceWatch,
    ],
  };
}
