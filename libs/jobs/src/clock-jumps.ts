import { CLOCK_TOLERANCE_MS } from '@sanad/time';

/** How long a clock must keep its new time before jobs act on it. */
export const SETTLING_MS = 60_000;

export interface Jump {
  /** Negative if it went back. */
  ms: number;
  /** It undid the jump before it, so the time in between is known to have been wrong. */
  isCorrection: boolean;
}

/** Finds the jumps of a wall clock, by comparing it with a steady clock that nobody can set. */
export class ClockJumps {
  private offset: number | undefined;
  private last: { ms: number; at: number } | null = null;

  observe(wallMs: number, steadyMs: number): Jump | null {
    const offset = wallMs - steadyMs;
    const ms = offset - (this.offset ?? offset);
    this.offset = offset;
    if (Math.abs(ms) < CLOCK_TOLERANCE_MS) return null;
    const isCorrection = this.last !== null && Math.abs(ms + this.last.ms) < CLOCK_TOLERANCE_MS;
    this.last = isCorrection ? null : { ms, at: steadyMs };
    return { ms, isCorrection };
  }

  isUnsettled(steadyMs: number): boolean {
    return this.last !== null && steadyMs - this.last.at < SETTLING_MS;
  }
}
