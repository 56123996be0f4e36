import { Problem } from './problem';
import type { IdempotencyClaim } from './write-request';

/** An `Idempotency-Key` that has been seen before. */
export interface StoredKey {
  fingerprint: string;
  completed_at: Date | null;
  reply: object | null;
}

/** What a repeat gets. Null while the first request is under way. */
export function replyForStoredKey(
  claim: IdempotencyClaim,
  { fingerprint, completed_at, reply }: StoredKey,
): object | null {
  if (fingerprint !== claim.fingerprint)
    return new Problem(
      422,
      'idempotency_key_reused',
      'This Idempotency-Key was used for a different request',
    );
  if (!completed_at || reply) return reply;
  const detail = `This request was carried out at ${completed_at.toISOString()}; its reply is no longer kept`;
  return new Problem(409, 'idempotency_key_spent', detail);
}
