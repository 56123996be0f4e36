import type { RetentionRule } from '@sanad/database';
import { pastTimes, type StoredTime } from '@sanad/jobs';
import type { BackfillSettings } from './backfill-settings';

const OF_A_FINISHED_BACKFILL = `backfill_id NOT IN (SELECT id FROM backfills WHERE state = 'running')`;

/** A history backfill and its windows are the proof, and are kept. So is one mark for each order. */
export const BACKFILL_RETENTION: RetentionRule[] = [
  { table: 'sightings', expired: OF_A_FINISHED_BACKFILL },
  { table: 'branch_probes', expired: `wanted_until < now() - interval '1 day'` },
  { table: 'unlisted', expired: OF_A_FINISHED_BACKFILL },
  { table: 'backfills', expired: `kind = 'correction' AND finished_at < now() - interval '1 day'` },
  {
    table: 'reads',
    expired: `due_at < now() - interval '30 days' AND store_id NOT IN (SELECT id FROM store_copies)`,
  },
];

export const storedTimes = ({ sweepMs, pageCacheMs }: BackfillSettings): StoredTime[] => [
  { table: 'store_copies', column: 'swept_through', isWatermark: true, isSmall: true },
  { table: 'store_copies', column: 'sweep_due_at', longestWaitMs: sweepMs, isSmall: true },
  ...['correction_due_at', 'locate_after'].map((column) => ({
    table: 'store_copies',
    column,
    longestWaitMs: pageCacheMs,
  })),
  ...pastTimes('backfills', ['started_at', 'finished_at']),
  ...['backfills', 'windows', 'unlocated', 'reads'].map((table) => ({
    table,
    column: 'due_at',
    longestWaitMs: Math.max(pageCacheMs, 900_000),
  })),
];

export const OTHER_STORE_ROWS = [
  'store_copies WHERE id = $1',
  ...['sightings', 'unlisted'].map(
    (table) => `${table} WHERE backfill_id IN (SELECT id FROM backfills WHERE store_id = $1)`,
  ),
];
