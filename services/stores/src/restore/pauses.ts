import type { Instant, LostTime } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import type { Verdict } from '@sanad/messaging';
import type { StoreChanges } from '../registry';
import type { StoreRow } from '../store.entity';

// What a restore holds back, since Sanad may have done it already and forgotten.

const PAUSE_DETAILS = {
  untried:
    'Salla has yet to take the access token since the restore, so the refresh token may have been spent',
  unspent:
    'No refresh was due in the time that was lost, and the access token still works, so the refresh token is unspent',
  doubted:
    'The refresh token may have been spent in the time that was lost, and a second use makes Salla revoke the access token too',
};

export function pausedFor(store: StoreRow, lost: LostTime): StoreChanges {
  if (store.state === 'uninstalled') return {};
  const { automation_since, refresh_due_at, sealed_tokens } = store;
  const wasDue = refresh_due_at !== null && refresh_due_at < new Date(lost.until);
  return {
    // A restore of a store that was never resumed has lost the earlier time too.
    restored: { from: store.restored?.from ?? lost.from, until: lost.until },
    writes_paused: true,
    refresh_pause: refresh_due_at && (wasDue || store.refresh_pause === 'doubted' ? 'doubted' : 'untried'),
    // An older order may be at a warehouse already.
    automation_since: { ...automation_since, fulfillment: automation_since.fulfillment && lost.until },
    upkeep_at: sealed_tokens && new Date(),
  };
}

/** Stock changes that wait may have been pushed already, so pushing starts afresh, and they become differences. */
export const writesResumed = ({ automation_since }: StoreRow, now: Instant): StoreChanges => ({
  restored: null,
  automation_since: { ...automation_since, stock: automation_since.stock && now },
});

export function refreshResumed(
  { refresh_pause }: StoreRow,
  isVouchedFor: boolean,
  now: Instant,
): StoreChanges {
  if (refresh_pause && refresh_pause !== 'unspent' && !isVouchedFor) {
    const detail = `${PAUSE_DETAILS[refresh_pause]}. If that lasts, have the merchant install the app again. Only if you know that it was never used, give token_unspent`;
    throw new Problem(409, 'token_in_doubt', detail);
  }
  return refresh_pause ? { refresh_pause: null, upkeep_at: new Date(now) } : {};
}

export const pausesOf = ({ id, restored, refresh_pause }: StoreRow): Verdict[] => [
  {
    kind: 'store_restored',
    subject: `store:${id}`,
    severity: 'serious',
    detail:
      restored &&
      `What Sanad did from ${restored.from} to ${restored.until} is lost. Writes to Salla and refunds wait for a person, and no order from before then goes to a warehouse by itself`,
  },
  {
    kind: 'refresh_paused',
    subject: `store:${id}`,
    severity: 'serious',
    detail: refresh_pause && PAUSE_DETAILS[refresh_pause],
  },
];
