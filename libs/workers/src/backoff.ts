import { type Logger, messageOf } from '@sanad/telemetry';
import { setTimeout } from 'node:timers/promises';

const FIRST_MS = 50;
const LONGEST_MS = 2_000;

/** Waits, and returns early without complaint once `signal` aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => undefined);
}

/** Paces the retries of one job, and logs an outage once per cause instead of once per try. */
export class Backoff {
  private failures = 0;
  private lastCause: string | null = null;

  constructor(
    private readonly job: string,
    private readonly logger: Logger,
  ) {}

  /** Why the job is failing, or null if it is not. */
  get cause(): string | null {
    return this.lastCause;
  }

  async failed(error: unknown, signal: AbortSignal): Promise<void> {
    const cause = messageOf(error);
    if (cause !== this.lastCause) this.logger.warn({ job: this.job, cause }, 'stalled; retrying');
    this.lastCause = cause;
    const ceilingMs = Math.min(LONGEST_MS, FIRST_MS * 2 ** this.failures++);
    await pause(ceilingMs * (0.5 + Math.random() / 2), signal);
  }

  succeeded(): void {
    if (this.lastCause !== null) this.logger.info({ job: this.job }, 'recovered');
    this.lastCause = null;
    this.failures = 0;
  }
}
