import type { Instant } from '@sanad/contracts';
import type { Payload } from './payload';

/** Anything else in a header would make the HTTP client throw, with the token in its message. */
export const TOKEN = /^[!-~]{1,8192}$/;

/** No token lasts thirty years, and none expired before 2001, so this tells a duration from a Unix time. */
const UNIX_TIMES_START = 1e9;

export interface Grant {
  access_token: string;
  /** Null without the scope `offline_access`. */
  refresh_token: string | null;
  expires_at: Instant | null;
  /** Left out if Salla did not list them. */
  scopes?: string[];
}

/** The data of `app.store.authorize`, or the reply to a refresh. Only a missing access token makes it unreadable. */
export function readGrant(data: Payload, receivedAt: Date): Grant {
  const token = (name: string): string | null => TOKEN.exec(data.at(name).text() ?? '')?.[0] ?? null;
  const seconds = Number(/^\d{1,11}$/.exec(data.at('expires').or(data.at('expires_in')).text() ?? '')?.[0]);
  const millis = seconds * 1000 + (seconds < UNIX_TIMES_START ? receivedAt.getTime() : 0);
  const scopes = data
    .at('scope')
    .text()
    ?.match(/[\w.]{1,64}/g)
    ?.slice(0, 200);
  return {
    ...(scopes && { scopes }),
    access_token: token('access_token') ?? data.at('access_token').refuse('is missing or not a token'),
    refresh_token: token('refresh_token'),
    expires_at: seconds > 0 ? new Date(millis).toISOString() : null,
  };
}
