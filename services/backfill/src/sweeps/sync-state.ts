import type { Backfill } from '../backfills/backfill.entity';
import type { StoreCopy } from '../common/store-copy.entity';

export type SyncState = 'in_sync' | 'unreadable' | 'reading_history' | 'behind' | 'unproven';

/** One sweep may be late, and the next jumbled, with nothing wrong. */
const BEHIND_AFTER_SWEEPS = 3;

/** In sync is a proven history, and sweeps that have kept up with it since. */
export function syncStateOf(
  store: Pick<StoreCopy, 'unavailable' | 'swept_through' | 'owes_relist'>,
  history: Pick<Backfill, 'state' | 'paused'> | null,
  sweepMs: number,
  now: number,
): SyncState {
  if (store.unavailable !== null) return 'unreadable';
  if (history?.state === 'running' && !history.paused) return 'reading_history';
  if (now - store.swept_through.getTime() > BEHIND_AFTER_SWEEPS * sweepMs) return 'behind';
  return history?.state === 'completed' && !store.owes_relist ? 'in_sync' : 'unproven';
}
