import type { RetentionRule } from '@sanad/database';
import { pastTimes, type StoredTime } from '@sanad/jobs';

export const STORED_TIMES: StoredTime[] = [
  { table: 'stores', column: 'full_run_at', isSmall: true },
  ...pastTimes('discrepancies', ['opened_at', 'heard_at', 'closed_at']),
  ...pastTimes('marks', ['awaits']),
  {
    table: 'marks',
    column: 'changed_at',
    assign: (corrected) => `changed_at = ${corrected}, due_at = now()`,
  },
  ...pastTimes('runs', ['compared_at']),
  { table: 'runs', column: 'due_at', longestWaitMs: 0 },
  { table: 'alerts', column: 'due_at', longestWaitMs: 1_200_000 },
];

/** A mark goes when its order has nothing left to watch. An alert stays while it has an open discrepancy, which would otherwise be alerted again. */
export const RECONCILIATION_RETENTION: RetentionRule[] = [
  { table: 'discrepancies', expired: `closed_at < now() - interval '400 days'` },
  { table: 'history', expired: `event = 'changed' AND at < now() - interval '30 days'` },
  { table: 'previews', expired: `created_at < now() - interval '1 day'` },
  { table: 'runs', expired: `finished_at < now() - interval '90 days'` },
  {
    table: 'alerts',
    expired: `created_at < now() - interval '90 days' AND NOT EXISTS (SELECT FROM discrepancies WHERE alert_id = alerts.id AND state = 'open')`,
  },
];

export const OTHER_STORE_ROWS = [
  'stores WHERE id = $1',
  'previews WHERE discrepancy_id IN (SELECT id FROM discrepancies WHERE store_id = $1)',
];
