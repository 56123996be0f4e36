import type { Instant } from '@sanad/contracts';
import { DAY_MS } from '@sanad/time';
import type { StoreChanges, StoreRow } from '../store/store.entity';

/** A refresh token lasts a month, and an access token 14 days. This leaves a week to ride out an outage. */
const REFRESH_WITHIN_MS = 7 * DAY_MS;

/** A lost token this soon after `app.uninstalled` confirms it. */
const UNINSTALL_CONFIRMED_WITHIN_MS = DAY_MS;

const REINSTALL = 'The merchant must install the app again';

export const REASONS = {
  invalid_token: `Salla does not accept the access token. ${REINSTALL}, or you must give a new token`,
  token_reused: `Salla refused the refresh token: it was revoked, had lapsed, or was used by another program. ${REINSTALL}`,
  user_deleted: `The user who installed the app has been deleted. ${REINSTALL}`,
  user_inactive: 'The user who installed the app is inactive. Work goes on once they are active again',
  restored: `Salla does not accept the access token in the backup, so its refresh token may be spent. ${REINSTALL}`,
  refresh_unknown: `A refresh had no clear answer, and a refresh token must never be sent twice. ${REINSTALL}`,
};

export const NO_TOKENS = { sealed_tokens: null, refresh_due_at: null, refresh_pause: null, upkeep_at: null };

export const canCall = ({ state }: StoreRow): boolean => state === 'connected' || state === 'trial';

export function whyUnavailable({ id, state, reason }: StoreRow): string {
  if (state === 'checking') return `The token of store ${id} is being checked`;
  return reason ?? `Store ${id} has no token. Install the app, or give one with "sanad stores add"`;
}

/** At half of the access token's life. */
export function refreshTime(expiresAt: Instant | null, now: number): Date {
  const lifeMs = expiresAt === null ? Infinity : Date.parse(expiresAt) - now;
  return new Date(now + Math.min(REFRESH_WITHIN_MS, lifeMs / 2));
}

/** The tokens stay unless the app is gone: a later read may show that they work again. */
export function accessLost(store: StoreRow, reason: string, now: number): StoreChanges {
  const reportedAt = store.uninstall_reported_at?.getTime() ?? 0;
  return now - reportedAt < UNINSTALL_CONFIRMED_WITHIN_MS || store.state === 'uninstalled'
    ? {
        state: 'uninstalled',
        reason: 'The merchant has uninstalled the app',
        missing_scopes: {},
        ...NO_TOKENS,
      }
    : { state: 'needs_authorization', reason };
}
