import type { Instant } from '@sanad/contracts';
import { DAY_MS } from '@sanad/time';
import { hash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { Problem } from './problem';
import { addRecentWrite, lockIdentity, recentWrites } from './recent-writes.store';
import type { WriteRequest } from './write-request';

/** For a request that somebody may well mean to make again on the same day. */
export const SHORT_REPEAT_WINDOW_MS = 10 * 60_000;

/** How a route recognizes a repeat of a request that has no reference of its own. */
export interface RepeatRule<Result> {
  store: string;
  /** What the request makes, as a refusal names it: "refund". */
  subject: string;
  /** The path's ids and the body. */
  content: unknown[];
  /** A day by default, which is also the most. */
  windowMs?: number;
  idOf(result: Result): string;
  /** False once the earlier one has failed or been undone, so that asking again is no repeat. */
  stands?(id: string): boolean | Promise<boolean>;
}

export interface FirstRequest {
  id: string;
  at: Instant;
}

export const repeatedRequest = (subject: string, first: FirstRequest, detail?: string): Problem =>
  new Problem(
    409,
    'repeated_request',
    `${detail ?? `This repeats ${subject} ${first.id} of ${first.at}`}, so nothing was done. ` +
      `For a second ${subject}, send it with a new Idempotency-Key`,
    { first },
  );

/** A retry may come from a colleague, after the order's version has moved on. */
const IGNORED_FIELDS = ['actor', 'expected_version'];

/** The order of keys and of lines, and an amount's trailing zeros, do not make another request. */
function normalized(value: unknown, field = ''): unknown {
  if (Array.isArray(value)) return value.map((part) => JSON.stringify(normalized(part))).sort();
  if (typeof value === 'string' && field === 'amount') return Number(value);
  if (typeof value !== 'object' || value === null) return value;
  return Object.entries(value)
    .filter(([key, part]) => part !== undefined && !IGNORED_FIELDS.includes(key))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, part]) => [key, normalized(part, key)]);
}

export const contentDigest = (...parts: unknown[]): string =>
  hash('sha256', JSON.stringify(parts.map((part) => normalized(part))), 'base64url');

/**
 * Runs `write` in the caller's transaction, unless the request may be a repeat and the same one was carried out
 * within the window. It refuses rather than replays, because equal content does not prove that no second was meant.
 */
export async function unlessRepeated<Result>(
  manager: EntityManager,
  { mayBeRepeat }: Pick<WriteRequest, 'mayBeRepeat'>,
  rule: RepeatRule<Result>,
  write: () => Result | Promise<Result>,
): Promise<Result> {
  const { store, subject, windowMs = DAY_MS } = rule;
  const identity = contentDigest(subject, ...rule.content);
  await lockIdentity(manager, store, identity);
  for (const first of mayBeRepeat ? await recentWrites(manager, store, identity, windowMs) : [])
    if (await (rule.stands?.(first.id) ?? true)) throw repeatedRequest(subject, first);
  const result = await write();
  // A request with a key is recorded too, since its sender may retry without the key.
  await addRecentWrite(manager, store, identity, rule.idOf(result));
  return result;
}
