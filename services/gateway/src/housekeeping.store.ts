import type { RetentionRule } from '@sanad/database';

export const INVITATION_RETENTION: RetentionRule = { table: 'invitations', expired: 'expires_at < now()' };

export const SESSION_RETENTION: RetentionRule = { table: 'sessions', expired: 'expires_at < now()' };

export const SESSIONS_OF_STORE =
  'sessions WHERE key_hash IN (SELECT secret_hash FROM keys WHERE store_id = $1)';
