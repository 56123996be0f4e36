import type { RetentionRule } from '@sanad/database';
import type { StoredTime } from '@sanad/jobs';

export const FEED_DAYS = 30;

export const FEED_RETENTION: RetentionRule = {
  table: 'feed_events',
  expired: `added_at < now() - interval '${FEED_DAYS} days'`,
};

export const DELIVERY_RETENTION: RetentionRule = {
  table: 'deliveries',
  expired: `state <> 'pending' AND queued_at < now() - interval '${FEED_DAYS} days'`,
};

export const STORED_TIMES: StoredTime[] = [
  { table: 'webhooks', column: 'due_at', longestWaitMs: 600_000 },
  {
    table: 'deliveries',
    column: 'queued_at',
    assign: (corrected, shift) => `queued_at = ${corrected}, due_at = due_at - ${shift}`,
  },
];

/** The feeds of a store's locations, which `feedOf` names. */
export const OTHER_STORE_ROWS = ['feed_events', 'feed_epochs', 'feeds'].map(
  (table) => `${table} WHERE store_id IN (SELECT store_id FROM feeds WHERE starts_with(store_id, $1 || '@'))`,
);
