import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import type { EncryptionKeys } from '@sanad/secrets';
import { sealerProviders, type ServiceDefinition } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { EGRESS_SETTINGS, type EgressSettings } from './egress-settings';
import { EgressModule } from './egress.module';
import { Feed, FeedEvent } from './feed/feed.entities';
import { markFeeds } from './feed/feed.store';
import { DELIVERY_RETENTION, FEED_RETENTION, OTHER_STORE_ROWS, STORED_TIMES } from './housekeeping.store';
import { FORMAT_1 } from './migrations/format-1';
import { FORMAT_2 } from './migrations/format-2';
import { resumeWebhooksOf, resumeWebhooksSuspendedAfter, suspendWebhooks } from './webhooks/webhooks.store';

/** `services` must reach stores. */
export function egressService(
  settings: EgressSettings,
  keys: EncryptionKeys,
  services: ServiceClient,
): ServiceDefinition {
  return {
    name: 'egress',
    maxConsumerPauseMs: 100,
    entities: [Feed, FeedEvent],
    migrations: [CreateLeases1798761600000, ...FORMAT_1, ...FORMAT_2],
    retention: [FEED_RETENTION, DELIVERY_RETENTION],
    otherStoreRows: OTHER_STORE_ROWS,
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
