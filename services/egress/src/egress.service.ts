import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import type { EncryptionKeys } from '@sanad/secrets';
import { sealerProviders, type ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { EGRESS_SETTINGS, type EgressSettings } from './egress-settings';
import { EgressModule } from './egress.module';
import { CreateFeed1798675200100, FEED_RETENTION } from './feed/feed-schema';
import { Feed, FeedEvent } from './feed/feed.entities';
import { ExpandFeedEpochs1799539200100, markFeeds } from './feed/restored-feeds';
import { STORED_TIMES } from './stored-times';
import {
  ExpandSuspendedWebhooks1799798400504,
  resumeWebhooksOf,
  resumeWebhooksSuspendedAfter,
  suspendWebhooks,
} from './webhooks/suspended-webhooks.store';
import { ExpandWebhookVersions1799798400400 } from './webhooks/versions-schema';
import { CreateWebhooks1799452800000, DELIVERY_RETENTION } from './webhooks/webhooks-schema';

/** `services` must reach stores. */
export function egressService(
  settings: EgressSettings,
  keys: EncryptionKeys,
  services: ServiceClient,
): ServiceDefinition {
  return {
    name: 'egress',
    entities: [Feed, FeedEvent],
    migrations: [
      CreateFeed1798675200100,
      CreateLeases1798761600000,
      CreateWebhooks1799452800000,
      ExpandFeedEpochs1799539200100,
      ExpandWebhookVersions1799798400400,
      ExpandSuspendedWebhooks1799798400504,
    ],
    retention: [FEED_RETENTION, DELIVERY_RETENTION],
    // The feeds of its locations, which `feedOf` names.
    otherStoreRows: ['feed_events', 'feed_epochs', 'feeds'].map(
      (table) =>
        `${table} WHERE store_id IN (SELECT store_id FROM feeds WHERE starts_with(store_id, $1 || '@'))`,
    ),
    storedTimes: STORED_TIMES,
    module: EgressModule,
    sharedProviders: [
      { provide: EGRESS_SETTINGS, useValue: settings },
      { provide: ServiceClient, useValue: services },
      ...sealerProviders(keys, 'webhook secrets', [
        { table: 'webhooks', column: 'sealed_secret', primaryKey: ['id'] },
        { table: 'webhooks', column: 'sealed_previous', primaryKey: ['id'] },
      ]),
      leasesProvider(settings.leaseMs),
    ],
    afterRestore: async (work, restore) => {
      await markFeeds(work);
      await suspendWebhooks(work, restore);
    },
    afterRestoreDismissed: resumeWebhooksSuspendedAfter,
    afterRestoreConfirmed: resumeWebhooksOf,
  };
}
