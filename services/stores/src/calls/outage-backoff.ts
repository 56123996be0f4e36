import type { Lane } from '@sanad/salla';

/** Calls that fail for this many stores, with no answer to anyone in between, are an outage. */
const STORES_IN_OUTAGE = 10;

/** Between two trial calls of stores that have failed: a quarter of the outage so far, within these bounds. */
const TRIAL_GAP_MS = { least: 2_000, most: 20_000 };

/** Live calls, and those of a store that has not failed, have trials of their own. */
const URGENT = { burst: 10, gapMs: 1_000 };

/**
 * One backoff for every caller while Salla as a whole is failing. Any answer ends it, and a store that is well gets its
 * trial at once, so stores that fail on their own slow no other. Times are on a steady clock.
 */
export class OutageBackoff {
  /** The stores whose last call failed. */
  private readonly failing = new Set<string>();
  private readonly failedSinceAnswer = new Set<string>();
  private outage: { since: number; nextTrial: number; nextUrgent: number } | null = null;

  /** Zero unless there is an outage. */
  outageMs(now: number): number {
    return now - (this.outage?.since ?? now);
  }

  /** Zero if the call may go, or else how long to wait. During an outage only trial calls go. */
  admit(storeId: string, lane: Lane, now: number, random = Math.random()): number {
    const { outage } = this;
    if (!outage) return 0;
    const gapMs = Math.min(TRIAL_GAP_MS.most, Math.max(TRIAL_GAP_MS.least, this.outageMs(now) / 4));
    const isUrgent = lane === 'live' || !this.failing.has(storeId);
    if (isUrgent && outage.nextUrgent < now + URGENT.burst * URGENT.gapMs) {
      outage.nextUrgent = Math.max(outage.nextUrgent, now) + URGENT.gapMs;
      return 0;
    }
    if (now >= outage.nextTrial) {
      outage.nextTrial = now + gapMs;
      return 0;
    }
    // Spread out, so that callers do not all come back at once when it ends.
    return Math.ceil((lane === 'live' ? URGENT.gapMs : 3 * gapMs) * (0.5 + random));
  }

  /** For no answer, or a 5xx. True if it starts an outage. */
  failed(storeId: string, now: number): boolean {
    this.failing.add(storeId);
    this.failedSinceAnswer.add(storeId);
    if (this.outage || this.failedSinceAnswer.size < STORES_IN_OUTAGE) return false;
    this.outage = { since: now, nextTrial: now + TRIAL_GAP_MS.least, nextUrgent: now };
    return true;
  }

  /** True if it ends an outage. */
  answered(storeId: string): boolean {
    const wasOutage = this.outage !== null;
    this.failing.delete(storeId);
    this.failedSinceAnswer.clear();
    this.outage = null;
    return wasOutage;
  }
}
