import type { RetentionRule } from '@sanad/database';

export const DELIVERY_RETENTION: RetentionRule = {
  table: 'deliveries',
  expired: `received_at < now() - interval '30 days' AND outcome <> 'parked'`,
};

export const WEBHOOK_HOURS_RETENTION: RetentionRule = {
  table: 'webhook_hours',
  expired: `hour < extract(epoch FROM now() - interval '10 days') / 3600`,
};
