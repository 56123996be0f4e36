import { migration } from '@sanad/database';

export const FORMAT_2 = [
  migration('ExpandWebhookVersions1799798400400', `ALTER TABLE webhooks ADD version int NOT NULL DEFAULT 1`),

  // A restore brings back a webhook that was removed since the backup, and its endpoint may no longer be trusted.
  migration('ExpandSuspendedWebhooks1799798400504', 'ALTER TABLE webhooks ADD suspended_at timestamptz'),

  // Not an Expand migration, since an older release would serve these rows without their data.
  migration('AddFeedRecords1799798400700', 'ALTER TABLE feed_events ADD topic text, ADD record bytea'),
];
