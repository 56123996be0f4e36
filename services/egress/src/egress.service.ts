import { Services } from '@sanad/http';
import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { sealerProvider, type ServiceDefinition } from '@sanad/service';
import { EGRESS_SETTINGS, type EgressSettings } from './egress-settings';
import { CreateFeed1798675200100, FEED_RETENTION } from './feed/feed-schema';
import { FeedConsumer } from './feed/feed.consumer';
import { FeedController } from './feed/feed.controller';
import { Feed, FeedEvent } from './feed/feed.entities';
import { DeliveriesController } from './webhooks/deliveries.controller';
import { Sender } from './webhooks/sender';
import { CreateWebhooks1799452800000, DELIVERY_RETENTION } from './webhooks/webhooks-schema';
import { WebhooksController } from './webhooks/webhooks.controller';

/** `services` must reach stores. */
export function egressService(
  settings: EgressSettings,
  encryptionKey: string,
  services: Services,
): ServiceDefinition {
  return {
    name: 'egress',
    entities: [Feed, FeedEvent],
    migrations: [CreateFeed1798675200100, CreateLeases1798761600000, CreateWebhooks1799452800000],
    retention: [FEED_RETENTION, DELIVERY_RETENTION],
    controllers: [FeedConsumer, FeedController, WebhooksController, DeliveriesController],
    providers: [
      { provide: EGRESS_SETTINGS, useValue: settings },
      { provide: Services, useValue: services },
      sealerProvider(encryptionKey, 'webhook secrets'),
      leasesProvider(settings.leaseMs),
      Sender,
    ],
  };
}
