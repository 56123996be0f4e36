import { readJson, unlessUnreadable } from './payload';
import { type Grant, readGrant } from './read-grant';

export type Unauthorized =
  | { cause: 'missing_scope'; scope: string }
  | { cause: 'invalid_token' | 'token_reused' | 'user_deleted' | 'user_inactive' };

/** Salla's 401 has five causes, which differ only in their message. An unknown message is treated as a bad token. */
export function readUnauthorized(body: string): Unauthorized {
  const reply = readJson(body);
  if (reply?.at('error').text() === 'invalid_grant') return { cause: 'token_reused' };
  const message = reply?.at('error').at('message').text() ?? '';
  const scope = /scopes?:\s*([\w.]{0,63}\w)/i.exec(message)?.[1];
  if (scope) return { cause: 'missing_scope', scope };
  if (/user.*not.*exist/i.test(message.slice(0, 200))) return { cause: 'user_deleted' };
  return { cause: /غير مفعل|inactive|not active/i.test(message) ? 'user_inactive' : 'invalid_token' };
}

/** From the reply to `GET /oauth2/user/info`, which Salla's own clients show with no `data` around it. */
export function readMerchantId(body: string): string | null {
  const reply = readJson(body);
  return reply?.at('data').or(reply).at('merchant').at('id').id() ?? null;
}

export type RefreshReply =
  | { outcome: 'granted'; grant: Grant }
  /** The token is no good. */
  | { outcome: 'refused' }
  /** The request was turned away before its token was looked at. */
  | { outcome: 'unspent'; cause: string }
  | { outcome: 'unknown'; cause: string };

export function readRefreshReply(status: number, body: string, receivedAt: Date): RefreshReply {
  const reply = readJson(body);
  const error = reply?.at('error').text();
  if (status === 429) return { outcome: 'unspent', cause: 'Salla is limiting the rate of refreshes' };
  if (status === 400 || status === 401) {
    if (error === 'invalid_grant') return { outcome: 'refused' };
    if (error === 'invalid_client')
      return { outcome: 'unspent', cause: 'Salla refused SALLA_CLIENT_ID or SALLA_CLIENT_SECRET' };
  }
  const grant =
    reply && status < 300 ? unlessUnreadable(() => readGrant(reply.at('data').or(reply), receivedAt)) : null;
  return grant
    ? { outcome: 'granted', grant }
    : { outcome: 'unknown', cause: `Salla answered ${status} with no token` };
}
