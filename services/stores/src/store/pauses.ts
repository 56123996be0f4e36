import type { Instant } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import type { FindingUpdate, Restore } from '@sanad/messaging';
import type { BeforeRestore, StoreChanges, StoreRow } from './store.entity';

// What a restore holds back, since Sanad may have done it already and forgotten.

const PAUSE_DETAILS = {
  untried:
    'Salla has yet to take the access token since the restore, so the refresh token may have been spent',
  unspent:
    'No refresh was due in the time that was lost, and the access token still works, so the refresh token is unspent',
  doubted:
    'The refresh token may have been spent in the time that was lost, and a second use makes Salla revoke the access token too',
};

/** A second failover before anybody has decided on the first is decided with it. */
function beforeRestore(store: StoreRow, { from, until }: Restore): BeforeRestore {
  const { before_restore: earlier, restored, writes_paused, refresh_pause, automation_since } = store;
  if (earlier) return { ...earlier, suspected: { from: earlier.suspected.from, until } };
  const fulfillment_since = automation_since.fulfillment;
  return { suspected: { from, until }, restored, writes_paused, refresh_pause, fulfillment_since };
}

export function pausedFor(store: StoreRow, lost: Restore): StoreChanges {
  const review = {
    before_restore: lost.state === 'suspected' ? beforeRestore(store, lost) : null,
    unconfirmed_since: store.unconfirmed_since ?? new Date(lost.until),
  };
  // It has nothing to pause, but it is the likeliest to have been erased.
  if (store.state === 'uninstalled') return review;
  const { automation_since, refresh_due_at, sealed_tokens } = store;
  const wasDue = refresh_due_at !== null && refresh_due_at < new Date(lost.until);
  return {
    ...review,
    // A restore of a store that was never resumed has lost the earlier time too.
    restored: { from: store.restored?.from ?? lost.from, until: lost.until },
    writes_paused: true,
    refresh_pause: refresh_due_at && (wasDue || store.refresh_pause === 'doubted' ? 'doubted' : 'untried'),
    // An older order may be at a warehouse already.
    automation_since: { ...automation_since, fulfillment: automation_since.fulfillment && lost.until },
    upkeep_at: sealed_tokens && new Date(),
  };
}

/** Puts back what the suspected restores after a time have changed, and keeps what people have changed since. */
export function restoreDismissed(store: StoreRow, after: Instant): StoreChanges {
  const { before_restore: before, unconfirmed_since, automation_since } = store;
  const review = unconfirmed_since && unconfirmed_since > new Date(after) ? { unconfirmed_since: null } : {};
  if (!before || before.suspected.from < after) return review;
  const isUntouched = automation_since.fulfillment === before.suspected.until;
  return {
    ...review,
    before_restore: null,
    restored: before.restored,
    writes_paused: before.writes_paused,
    refresh_pause: store.refresh_pause && before.refresh_pause,
    automation_since: {
      ...automation_since,
      fulfillment: isUntouched
        ? (before.fulfillment_since ?? automation_since.fulfillment)
        : automation_since.fulfillment,
    },
  };
}

export const restoreConfirmed = ({ restored, before_restore }: StoreRow): StoreChanges => ({
  unconfirmed_since: null,
  before_restore: restored && before_restore,
});

/** Stock changes that wait may have been pushed already, so pushing starts afresh, and they become differences. */
export const writesResumed = ({ automation_since }: StoreRow, now: Instant): StoreChanges => ({
  restored: null,
  before_restore: null,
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

export const pausesOf = ({
  id,
  restored,
  refresh_pause,
  before_restore,
  unconfirmed_since,
}: StoreRow): FindingUpdate[] => [
  {
    kind: 'store_restored',
    subject: `store:${id}`,
    severity: 'serious',
    detail:
      restored &&
      `What Sanad did from ${restored.from} to ${restored.until} ${before_restore ? 'may be' : 'is'} lost. Writes to Salla and refunds wait for a person, and no order from before then goes to a warehouse by itself`,
  },
  {
    kind: 'restore_unconfirmed',
    subject: `store:${id}`,
    severity: 'serious',
    detail:
      unconfirmed_since &&
      "Any key that was revoked in the lost time is back, and so is any customer or store that was erased in it. The store's keys and webhooks wait for the operator",
  },
  {
    kind: 'refresh_paused',
    subject: `store:${id}`,
    severity: 'serious',
    detail: refresh_pause && PAUSE_DETAILS[refresh_pause],
  },
];
