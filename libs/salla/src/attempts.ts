import { readJson } from './payload';

/** What the stores service says of one attempt at a write. Only `not_sent` shows that Salla never saw it. */
export type AttemptOutcome =
  | { outcome: 'not_sent'; cause: string; retryMs: number }
  | { outcome: 'answered'; status: number; body: string }
  | { outcome: 'no_answer'; cause: string }
  | { outcome: 'under_way' };

/** Only Salla's own words count. A proxy's page, a reply that was cut off or a 5xx may follow a write that was applied. */
export function readWriteReply(status: number, body: string): 'accepted' | 'rejected' | 'unknown' {
  const success = readJson(body)?.at('success').flag();
  if (status < 300 && success === true) return 'accepted';
  return status >= 400 && status < 500 && status !== 408 && success === false ? 'rejected' : 'unknown';
}
