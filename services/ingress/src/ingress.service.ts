import { DeadLetters } from '@sanad/messaging';
import { sealerProvider, type ServiceDefinition } from '@sanad/service';
import { CreateDeliveries1798675200100, DELIVERY_RETENTION } from './deliveries-schema';
import { Delivery } from './delivery.entity';
import { Intake } from './intake';
import { ParkedDeliveries } from './parked-deliveries';
import { WEBHOOK_SETTINGS, WebhookServer, type WebhookSettings } from './webhook-server';

export function ingressService(webhooks: WebhookSettings, encryptionKey: string): ServiceDefinition {
  return {
    name: 'ingress',
    entities: [Delivery],
    migrations: [CreateDeliveries1798675200100],
    retention: [DELIVERY_RETENTION],
    controllers: [],
    providers: [
      { provide: WEBHOOK_SETTINGS, useValue: webhooks },
      { provide: DeadLetters, useClass: ParkedDeliveries },
      sealerProvider(encryptionKey, 'deliveries'),
      Intake,
      WebhookServer,
    ],
  };
}
