import type { Logger } from '@sanad/telemetry';
import { Backoff, WorkerLoop } from '@sanad/workers';
import { setMaxListeners } from 'node:events';
import type { Lease, Leases } from './leases';

/** A step mostly waits for Salla, and holds no connection while it does. */
const MAX_AT_ONCE = 256;

const PACE = { pollMs: 500, spacingMs: 20 };

/** Work whose due times are in its owner's rows, so that no timer can be lost or outlive its reason. */
export interface Duty {
  name: string;
  /** The subjects, such as stores, that have something due. */
  due(): Promise<string[]>;
  /** One bounded step. It must look again at what is due, since another instance may just have done it. */
  step(subject: string, lease: Lease): Promise<void>;
}

/** Gives each subject its steps one at a time, under a lease, and beside every other subject's. */
export class Dispatcher {
  private readonly stopping = new AbortController();
  private readonly running = new Map<string, Promise<void>>();
  private readonly failing = new Map<string, Backoff>();
  private readonly loop: WorkerLoop;
  /** Longest waiting first, so that a subject which has had its step goes to the back. */
  private waiting: string[] = [];

  constructor(
    private readonly duty: Duty,
    private readonly leases: Leases,
    private readonly logger: Logger,
  ) {
    setMaxListeners(MAX_AT_ONCE, this.stopping.signal);
    this.loop = new WorkerLoop(
      duty.name,
      () => this.dispatch(),
      { ...PACE, activity: leases.activity },
      logger,
    );
  }

  wake(): void {
    this.loop.wake();
  }

  /** Tells the steps under way to end, and waits for them. */
  async stop(): Promise<void> {
    await this.loop.stop();
    this.stopping.abort();
    await Promise.all(this.running.values());
  }

  private async dispatch(): Promise<boolean> {
    const due = new Set(await this.duty.due());
    const queue = new Set([...this.waiting.filter((subject) => due.has(subject)), ...due]);
    this.waiting = [...queue].filter((subject) => !this.running.has(subject));
    for (const subject of this.waiting.splice(0, MAX_AT_ONCE - this.running.size)) {
      const step = this.attempt(subject).then((stepped) => {
        this.running.delete(subject);
        if (stepped) this.wake();
      });
      this.running.set(subject, step);
    }
    return false;
  }

  private async attempt(subject: string): Promise<boolean> {
    const name = `${this.duty.name} ${subject}`;
    const { signal } = this.stopping;
    try {
      const stepped = await this.leases.hold(name, signal, (lease) => this.duty.step(subject, lease));
      this.failing.get(subject)?.succeeded();
      this.failing.delete(subject);
      return stepped;
    } catch (error) {
      if (signal.aborted) return false;
      const backoff = this.failing.get(subject) ?? new Backoff(name, this.logger);
      this.failing.set(subject, backoff);
      await backoff.failed(error, signal);
      return false;
    }
  }
}
