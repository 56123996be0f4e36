import { SealedCalls } from '@sanad/carriers';
import { DeadLetters } from '@sanad/messaging';
import { SealedGrants } from '@sanad/salla';
import type { EncryptionKeys } from '@sanad/secrets';
import { sealerProviders, type ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { DELIVERY_RETENTION, WEBHOOK_HOURS_RETENTION } from './housekeeping.store';
import { IngressModule } from './ingress.module';
import { FORMAT_1 } from './migrations/format-1';
import { Delivery } from './webhooks/delivery.entity';
import { ParkedDeliveries } from './webhooks/parked-deliveries';
import { WEBHOOK_SETTINGS, type WebhookSettings } from './webhooks/webhook-server';

/** `services` must reach shipments. */
export function ingressService(
  webhooks: WebhookSettings,
  keys: EncryptionKeys,
  services: ServiceClient,
): ServiceDefinition {
  return {
    name: 'ingress',
    entities: [Delivery],
    migrations: [...FORMAT_1],
    retention: [DELIVERY_RETENTION, WEBHOOK_HOURS_RETENTION],
    module: IngressModule,
    sharedProviders: [
      { provide: WEBHOOK_SETTINGS, useValue: webhooks },
      { provide: DeadLetters, useExisting: ParkedDeliveries },
      ...sealerProviders(keys, 'deliveries', [
        { table: 'deliveries', column: 'sealed_body', primaryKey: ['id'] },
      ]),
      { provide: SealedGrants, useValue: new SealedGrants(keys) },
      { provide: SealedCalls, useValue: new SealedCalls(keys) },
      { provide: ServiceClient, useValue: services },
    ],
  };
}
