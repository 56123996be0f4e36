import type { RetentionRule } from '@sanad/database';
import { pastTimes, type StoredTime } from '@sanad/jobs';
import { REMOTE_WRITE_RETENTION, REMOTE_WRITE_TIMES } from '@sanad/remote-write';

export const LABEL_RETENTION: RetentionRule[] = [
  { table: 'parcels', expired: `created_at < now() - interval '400 days'` },
  {
    table: 'remote_writes',
    expired: `kind IN ('label', 'label_void') AND ${REMOTE_WRITE_RETENTION.expired}`,
  },
];

export const STORED_TIMES: StoredTime[] = [
  ...pastTimes('store_copies', ['scope_refused_at'], { isSmall: true }),
  ...pastTimes('store_copies', ['pickups_since'], { needsKnownError: true }),
  { table: 'label_queues', column: 'next_at', longestWaitMs: 900_000, isSmall: true },
  {
    table: 'reads',
    column: 'asked_at',
    assign: (corrected, shift) => `asked_at = ${corrected}, due_at = due_at - ${shift}`,
  },
  ...REMOTE_WRITE_TIMES,
];

/** By then the order's own rechecks have read its shipments. */
export const READ_RETENTION: RetentionRule = {
  table: 'reads',
  expired: `asked_at < now() - interval '30 days'`,
};

export const OTHER_STORE_ROWS = ['store_copies WHERE id = $1'];
