import type { Logger } from '@sanad/telemetry';
import type { Activity } from './activity';
import { Backoff, pause } from './backoff';

/** In an idle service, a due task runs late by at most this share of the idle time, and by at most `mostMs`. */
const IDLE_SLOWDOWN = { share: 0.1, mostMs: 10_000 };

export interface Pace {
  /** How long to wait when nobody calls `wake`. */
  pollMs: number;
  /** With it, waits grow for as long as the service changes nothing. */
  activity?: Activity;
  /** The least time from the start of one step to the next, which turns a trickle of work into batches. */
  spacingMs?: number;
  /** A cheap check that replaces the step after a wait that was not cut short, until it finds work. */
  hasWork?: () => Promise<boolean>;
}

/** Runs `step` until stopped: again at once while it returns true, after a wait otherwise, and after a backoff if it throws. */
export class WorkerLoop {
  private readonly stopping = new AbortController();
  private readonly backoff: Backoff;
  private readonly finished: Promise<void>;
  private woken = false;
  private endRest: (() => void) | undefined;

  constructor(
    job: string,
    private readonly step: () => Promise<boolean>,
    private readonly pace: Pace,
    logger: Logger,
  ) {
    this.backoff = new Backoff(job, logger);
    this.finished = this.run(this.stopping.signal);
  }

  /** Why the last step failed, or null. */
  get stalled(): string | null {
    return this.backoff.cause;
  }

  wake(): void {
    this.woken = true;
    this.endRest?.();
  }

  /** Lets the step under way finish. */
  async stop(): Promise<void> {
    this.stopping.abort();
    this.wake();
    await this.finished;
  }

  private async run(signal: AbortSignal): Promise<void> {
    let isPoll = false;
    while (!signal.aborted) {
      const look: Pace['hasWork'] = isPoll && !this.woken ? this.pace.hasWork : undefined;
      this.woken = isPoll = false;
      const earliestNext = performance.now() + (this.pace.spacingMs ?? 0);
      try {
        const more = (!look || (await look())) && (await this.step());
        this.backoff.succeeded();
        if (more) continue;
        await this.rest();
        isPoll = true;
        if (performance.now() < earliestNext) await pause(earliestNext - performance.now(), signal);
      } catch (error) {
        await this.backoff.failed(error, signal);
      }
    }
  }

  private async rest(): Promise<void> {
    const { pollMs, activity } = this.pace;
    const dozeMs = Math.min(IDLE_SLOWDOWN.mostMs, (activity?.quietMs ?? 0) * IDLE_SLOWDOWN.share) - pollMs;
    if (dozeMs > 0) {
      const stopListening = activity?.onActivity(() => this.endRest?.());
      await this.sleep(dozeMs);
      stopListening?.();
    }
    // After activity, this gives its transaction time to commit.
    await this.sleep(pollMs);
  }

  private async sleep(ms: number): Promise<void> {
    if (this.woken) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.endRest = resolve;
      timer = setTimeout(resolve, ms);
    });
    clearTimeout(timer);
    this.endRest = undefined;
  }
}
