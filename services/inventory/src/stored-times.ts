import { pastTimes, type StoredTime } from '@sanad/jobs';
import { REMOTE_WRITE_TIMES } from '@sanad/remote-write';
import type { InventorySettings } from './inventory-settings';

const LONGEST_SWEEP_REST_MS = 3_600_000;

export const storedTimes = ({ stockSweepMs }: InventorySettings): StoredTime[] => [
  // First, so that no sweep goes on to compare its start with the corrected times of its reads.
  {
    table: 'store_copies',
    column: `(sweep ->> 'started_at')::timestamptz`,
    isSmall: true,
    assign: () => 'sweep = NULL',
  },
  ...pastTimes('store_copies', ['swept_at', 'catalogued_at', 'stocked_since'], {
    isSmall: true,
  }),
  {
    table: 'store_copies',
    column: 'sweep_due_at',
    longestWaitMs: Math.max(stockSweepMs, LONGEST_SWEEP_REST_MS),
    isSmall: true,
  },
  ...pastTimes('balances', [
    'moved_at',
    'counted_at',
    'anchored_at',
    'doubt_until',
    'read_at',
    'suspect_at',
    'suspect_until',
    'missing_at',
  ]),
  ...pastTimes('store_copies', ['pushes_since'], { needsKnownError: true }),
  ...pastTimes('items', ['known_since', 'listed_at']),
  ...pastTimes('counts', ['as_of', 'created_at'], { needsKnownError: true }),
  {
    table: 'movements',
    column: 'recorded_at',
    needsKnownError: true,
    // A time that Salla or a person gave is right as it is.
    assign: (corrected, shift) =>
      `recorded_at = ${corrected}, occurred_at = least(${corrected}, CASE WHEN occurred_at > now() THEN occurred_at - ${shift} ELSE occurred_at END)`,
  },
  {
    table: 'reservations',
    column: 'created_at',
    needsKnownError: true,
    assign: (corrected, shift) => `created_at = ${corrected}, expires_at = expires_at - ${shift}`,
  },
  ...REMOTE_WRITE_TIMES,
];
