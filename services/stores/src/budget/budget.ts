import type { Lane, RateHeaders } from '@sanad/salla';

/** A second more than Salla's, whose reset time may be rounded up. The first reply of a minute corrects it. */
const MINUTE_MS = 61_000;

/** The limit of Salla's smallest plan, until a reply says otherwise. */
const ASSUMED_LIMIT = 120;

/** The lower lanes leave this part of the limit to live calls, however much other apps have spent. */
const HEADROOM = 0.1;

/** A call that is sent this close to the reset may be counted in the next minute. */
const IN_FLIGHT_MS = 250;

/** The part of the allowance that each lower lane leaves to the other, released as the minute passes. */
const KEPT_FOR = { reconciliation: 0.5, historical: 0.25 };
const RELEASED_OVER_MS = 55_000;
const ALL_RELEASED_BEFORE_END_MS = 5_000;

/** Past this many calls, history is spread over the minute. A burst of it would make every other store wait. */
const HISTORY_BURST = 30;

/** After a 429 that names no time. */
const BLIND_WAIT_MS = { first: 5_000, longest: 120_000 };
const LONGEST_WAIT_MS = 3_600_000;

/** After this many 5xx, 403 and unanswered calls in a row, the lower lanes rest: a second, and twice as long after each further one. */
const FAILURES_BEFORE_REST = 20;

/** One store's calls in Salla's current minute. Times are epoch milliseconds. */
export interface Budget {
  limit: number;
  endsAt: number;
  /** By every app, as far as Salla has told us, with our calls that are still in flight. */
  spent: number;
  reconciliation: number;
  historical: number;
  blockedUntil: number;
  /** 429s in a row. */
  strikes: number;
  failures: number;
  restUntil: number;
}

export const UNLEARNED: Budget = {
  limit: ASSUMED_LIMIT,
  endsAt: 0,
  spent: 0,
  reconciliation: 0,
  historical: 0,
  blockedUntil: 0,
  strikes: 0,
  failures: 0,
  restUntil: 0,
};

export const allowanceOf = ({ limit }: Budget, share: number): number =>
  Math.max(1, Math.floor(limit * share));

/** A wait that is longer than any that is ever set was set while the clock ran ahead. */
const trusted = (budget: Budget, now: number): Budget => ({
  ...budget,
  endsAt: budget.endsAt > now + 2 * MINUTE_MS ? 0 : budget.endsAt,
  blockedUntil: budget.blockedUntil > now + LONGEST_WAIT_MS + MINUTE_MS ? 0 : budget.blockedUntil,
  restUntil: budget.restUntil > now + BLIND_WAIT_MS.longest + MINUTE_MS ? 0 : budget.restUntil,
});

const current = (budget: Budget, now: number): Budget =>
  now < budget.endsAt
    ? budget
    : { ...budget, endsAt: now + MINUTE_MS, spent: 0, reconciliation: 0, historical: 0 };

function waitOf(budget: Budget, lane: Lane, share: number, now: number): number {
  if (now < budget.blockedUntil) return budget.blockedUntil - now;
  const { limit, spent, endsAt } = budget;
  const leftMs = endsAt - now;
  if (lane === 'live') return spent < limit ? 0 : leftMs;
  if (now < budget.restUntil) return budget.restUntil - now;

  const allowance = allowanceOf(budget, share);
  const spare = allowance - budget.reconciliation - budget.historical - 1;
  if (spare < 0 || spent >= limit * (1 - HEADROOM) || leftMs < IN_FLIGHT_MS) return leftMs;
  const other = lane === 'historical' ? 'reconciliation' : 'historical';
  const kept = allowance * KEPT_FOR[other];
  const untilLeft = (part: number): number => leftMs - ALL_RELEASED_BEFORE_END_MS - RELEASED_OVER_MS * part;
  const paced = lane === 'historical' ? budget.historical - HISTORY_BURST : -1;
  return Math.max(
    spare >= kept - budget[other] ? 0 : untilLeft(spare / kept),
    paced < 0 ? 0 : untilLeft(1 - (paced + 1) / allowance),
    0,
  );
}

/** Takes one call from the budget, or says how long to wait. */
export function admit(
  before: Budget,
  lane: Lane,
  share: number,
  now: number,
): { budget: Budget; waitMs: number } {
  const budget = current(trusted(before, now), now);
  const waitMs = Math.ceil(waitOf(budget, lane, share, now));
  if (waitMs > 0) return { budget: before, waitMs };
  return {
    budget: { ...budget, spent: budget.spent + 1, ...(lane !== 'live' && { [lane]: budget[lane] + 1 }) },
    waitMs,
  };
}

/** After a call that Salla failed, or did not answer. */
export function learnFailure(before: Budget, now: number): Budget {
  const failures = before.failures + 1;
  const restMs = Math.min(BLIND_WAIT_MS.longest, 1_000 * 2 ** (failures - FAILURES_BEFORE_REST));
  return { ...before, failures, restUntil: failures < FAILURES_BEFORE_REST ? 0 : now + restMs };
}

export function learn(stored: Budget, status: number, headers: RateHeaders, now: number): Budget {
  const before = trusted(stored, now);
  const counted =
    status >= 500 || status === 403 ? learnFailure(before, now) : { ...before, failures: 0, restUntil: 0 };
  const budget = { ...counted, limit: headers.limit ?? before.limit, strikes: 0 };
  const { remaining, resetAt, retryAt } = headers;
  const isOfPastMinute = resetAt !== null && resetAt <= now;
  if (status === 429) {
    const blindMs = Math.min(BLIND_WAIT_MS.longest, BLIND_WAIT_MS.first * 2 ** before.strikes);
    const until = retryAt ?? (isOfPastMinute ? null : resetAt) ?? now + blindMs;
    const blockedUntil = Math.min(Math.max(until, now + 1_000, before.blockedUntil), now + LONGEST_WAIT_MS);
    return { ...budget, blockedUntil, strikes: before.strikes + 1 };
  }
  if (isOfPastMinute) return budget;
  const minute = current(budget, now);
  return {
    ...minute,
    endsAt: Math.min(minute.endsAt, resetAt ?? Infinity),
    spent: Math.max(minute.spent, budget.limit - (remaining ?? Infinity)),
  };
}
