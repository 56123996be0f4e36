import { type Job, type Jobs, storeTask, type Task } from '@sanad/jobs';
import { SallaFailure } from '@sanad/salla';
import { messageOf } from '@sanad/telemetry';
import { setMaxListeners } from 'node:events';
import type { Lease, Leases } from './leases';

/** A step mostly waits for Salla, and holds no connection while it does. */
const MAX_AT_ONCE = 256;

/** A step may wait out a pass over the order list, or a long 429, between two commits. */
const PACE = { pollMs: 500, spacingMs: 20, stuckMs: 30 * 60_000 };

/** After a failure that is not the subject's fault. Salla's have been retried within the step already. */
const RETRY_DELAY_MS = { salla: { first: 2_000, longest: 120_000 }, other: { first: 50, longest: 5_000 } };

/** A store's id; or, for anything else, the key of its lease and its task. */
export type Subject = string | (Task & { key: string });

/** A job whose due times are stored in its own rows, so that a crash loses no timer and a deleted row leaves none behind. */
export interface LeasedJob {
  name: string;
  /** The subjects, such as stores, that have something due. */
  due(): Promise<Subject[]>;
  /** One bounded step. It must look again at what is due, since another instance may just have done it. */
  step(key: string, lease: Lease): Promise<void>;
}

/** Runs a job's steps under a lease: one at a time for each subject, and concurrently for different subjects. */
export class Dispatcher {
  /** For a step to set aside one of its subject's rows. */
  readonly job: Job;
  private readonly stopping = new AbortController();
  private readonly running = new Map<string, Promise<void>>();
  /** `until` is on `performance.now()`. */
  private readonly backoffs = new Map<string, { failures: number; until: number; cause: string }>();
  /** Longest waiting first, so that a subject which has had its step goes to the back. */
  private waiting: string[] = [];

  constructor(
    private readonly work: LeasedJob,
    private readonly leases: Leases,
    private readonly jobs: Jobs,
  ) {
    setMaxListeners(MAX_AT_ONCE, this.stopping.signal);
    this.job = jobs.start(work.name, () => this.dispatch(), { ...PACE, activity: leases.activity });
    jobs.stopWith(this);
  }

  wake(): void {
    this.job.wake();
  }

  /** Tells the steps under way to end, and waits for them. */
  async stop(): Promise<void> {
    await this.job.stop();
    this.stopping.abort();
    await Promise.all(this.running.values());
  }

  private async dispatch(): Promise<boolean> {
    const due = new Map<string, Task>(
      (await this.work.due()).map((subject) =>
        typeof subject === 'string' ? [subject, storeTask(subject)] : [subject.key, subject],
      ),
    );
    for (const key of this.backoffs.keys()) {
      if (due.has(key)) continue;
      this.backoffs.delete(key);
      this.job.forget(key);
    }
    const queue = new Set([...this.waiting, ...due.keys()]);
    this.waiting = [];
    for (const key of queue) {
      const task = due.get(key);
      if (!task || this.running.has(key) || this.job.isWaiting(task)) continue;
      if ((this.backoffs.get(key)?.until ?? 0) > performance.now()) continue;
      if (this.running.size === MAX_AT_ONCE) this.waiting.push(key);
      else this.begin(key, task);
    }
    return false;
  }

  private begin(key: string, task: Task): void {
    const step = this.attempt(key, task).then((stepped) => {
      this.running.delete(key);
      if (stepped) this.wake();
    });
    this.running.set(key, step);
  }

  private async attempt(key: string, task: Task): Promise<boolean> {
    const { signal } = this.stopping;
    try {
      const stepped = await this.job.track(key, (noteProgress) =>
        this.leases.hold(`${this.work.name} ${key}`, signal, async (lease) => {
          const fence: Lease['fence'] = (manager) => lease.fence(manager).then(noteProgress);
          await this.job.run(task, () => this.work.step(key, { ...lease, fence }));
        }),
      );
      this.backoffs.delete(key);
      return stepped;
    } catch (error) {
      if (!signal.aborted) this.backOff(key, error);
      return false;
    }
  }

  /** A subject that is backing off does not count towards the limit of concurrent steps. */
  private backOff(key: string, error: unknown): void {
    const { first, longest } = RETRY_DELAY_MS[error instanceof SallaFailure ? 'salla' : 'other'];
    const { failures = 0, cause: before } = this.backoffs.get(key) ?? {};
    const cause = messageOf(error);
    if (cause !== before)
      this.jobs.logger.warn({ job: `${this.work.name} ${key}`, cause }, 'stalled; retrying');
    const restMs = Math.min(longest, first * 2 ** failures) * (0.5 + Math.random() / 2);
    this.backoffs.set(key, { failures: failures + 1, until: performance.now() + restMs, cause });
  }
}
