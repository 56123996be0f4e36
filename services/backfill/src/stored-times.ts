import { pastTimes, type StoredTime } from '@sanad/jobs';
import type { BackfillSettings } from './backfill-settings';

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
