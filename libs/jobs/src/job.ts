import type { Instant } from '@sanad/contracts';
import { causeOf, type UnitOfWork } from '@sanad/messaging';
import type { Logger } from '@sanad/telemetry';
import { type Pace, pause, WorkerLoop } from '@sanad/workers';
import { isBlameless, isolateFailures } from './blame';
import type { ClockWatch } from './clock-watch';
import { type FailedTasks, isReported } from './failed-tasks';
import { isNotWaiting } from './failed-tasks.store';
import type { Task } from './task';

const FAILURES_BEFORE_FAILING = 3;
const STUCK_MS = 5 * 60_000;
const CLOCK_POLL_MS = 250;

/** A task that has not been tried this long after its time, and after two of its job's polls, is no longer due. */
const UNTRIED_MS = 30_000;

export interface JobStatus {
  name: string;
  /** `waiting`: for the database, Salla, another service or the clock. `stuck`: a step has stopped making progress. */
  state: 'running' | 'waiting' | 'failing' | 'stuck';
  cause: string | null;
  since: Instant | null;
  /** Tasks that keep failing. The job goes on with the others. */
  set_aside: number;
}

export interface JobPace extends Omit<Pace, 'hasWork'> {
  /** How long a step may make no progress before the job counts as stuck. */
  stuckMs?: number;
}

export interface JobContext {
  failed: FailedTasks;
  clock: ClockWatch;
  logger: Logger;
}

/** Times are on `performance.now()`. */
interface Failure {
  error: unknown;
  count: number;
  since: number;
}

const instantOf = (at: number): Instant => new Date(Date.now() - (performance.now() - at)).toISOString();

/** A scheduled job. Its step works through the `run` methods, so that a task which fails holds up no other. */
export class Job {
  private readonly loop: WorkerLoop;
  private readonly stopping = new AbortController();
  /** When each piece of work that is under way last made progress. */
  private readonly progress = new Map<object, number>();
  /** By the key that was given to `track`. */
  private readonly failures = new Map<string, Failure>();
  private readonly underWay = new Set<Task>();
  private lastRoundAt = -Infinity;

  constructor(
    readonly name: string,
    step: () => Promise<boolean>,
    private readonly pace: JobPace,
    private readonly context: JobContext,
  ) {
    this.loop = new WorkerLoop(name, () => this.round(step), pace, context.logger);
  }

  get isStopped(): boolean {
    return this.stopping.signal.aborted;
  }

  wake(): void {
    this.loop.wake();
  }

  /** Lets the step under way finish. */
  stop(): Promise<void> {
    this.stopping.abort();
    return this.loop.stop();
  }

  /** An SQL condition for the query that finds what is due. `storeId` and `subject` are SQL for a row's task. */
  notWaiting(storeId: string, subject: string): string {
    return this.context.failed.of(this.name).length > 0 ? isNotWaiting(this.name, storeId, subject) : 'true';
  }

  hasFailed(task: Task): boolean {
    return this.context.failed.find(this.name, task) !== undefined;
  }

  /** Whether the task has failed, and its next try is still ahead. */
  isWaiting(task: Task): boolean {
    return (this.context.failed.find(this.name, task)?.retryAt ?? 0) > performance.now();
  }

  /** For a job whose own rows do not say that a failed task is still to be done. */
  dueRetries(): Task[] {
    return this.context.failed.of(this.name).filter((task) => !this.isWaiting(task));
  }

  /** `handle` commits all of a batch or none. The query for `rows` must use `notWaiting`. */
  runBatch<T>(rows: T[], taskOf: (row: T) => Task, handle: (batch: T[]) => Promise<unknown>): Promise<void> {
    return this.isolate(rows, taskOf, handle);
  }

  /** As `runBatch`, for rows that `work` has locked. Each batch runs under a savepoint. */
  runBatchWithin<T>(
    work: UnitOfWork,
    rows: T[],
    taskOf: (row: T) => Task,
    handle: (part: UnitOfWork, batch: T[]) => Promise<unknown>,
  ): Promise<void> {
    const attempt = (batch: T[]): Promise<void> =>
      work.attempt(async (part) => {
        await handle(part, batch);
      });
    return this.isolate(rows, taskOf, attempt, work);
  }

  /** One at a time, leaving out those that wait for a retry. True if `handle` gave true for any. */
  async runEach<T>(
    rows: T[],
    taskOf: (row: T) => Task,
    handle: (row: T) => Promise<unknown>,
  ): Promise<boolean> {
    let more = false;
    for (const row of rows) {
      const task = taskOf(row);
      if (!this.isWaiting(task)) more = (await this.run(task, () => handle(row))) === true || more;
    }
    return more;
  }

  /** Undefined if the task failed. Throws only what is not its fault. */
  async run<T>(task: Task, work: () => Promise<T>): Promise<T | undefined> {
    let result: T;
    this.underWay.add(task);
    try {
      result = await work();
    } catch (error) {
      if (isBlameless(error)) throw error;
      await this.setAside(task, error);
      return undefined;
    } finally {
      this.underWay.delete(task);
    }
    await this.context.failed.clear(this.name, task);
    this.noteProgress(this);
    return result;
  }

  /** Has the status cover work that goes on beside the job's own step. `work` calls `noteProgress` as it advances. */
  async track<T>(key: string, work: (noteProgress: () => void) => Promise<T>, id: object = {}): Promise<T> {
    this.progress.set(id, performance.now());
    try {
      const result = await work(() => this.noteProgress(id));
      this.failures.delete(key);
      return result;
    } catch (error) {
      const { count = 0, since = performance.now() } = this.failures.get(key) ?? {};
      this.failures.set(key, { error, count: count + 1, since });
      throw error;
    } finally {
      this.progress.delete(id);
    }
  }

  /** For tracked work that is no longer due. */
  forget(key: string): void {
    this.failures.delete(key);
  }

  /** A task can stop being due without the job's help, as when a webhook settles its order. */
  async clearUntried(): Promise<void> {
    const { failed } = this.context;
    const busyStores = new Set([...this.underWay].map(({ store_id }) => store_id));
    for (const task of failed.of(this.name))
      if (
        !busyStores.has(task.store_id) &&
        task.retryAt + UNTRIED_MS + 2 * this.pace.pollMs < this.lastRoundAt
      )
        await failed.clear(this.name, task);
  }

  status(): JobStatus {
    const setAside = this.context.failed.of(this.name).filter(isReported);
    const about = { name: this.name, set_aside: setAside.length };
    const { stuckMs = STUCK_MS } = this.pace;
    const progressAt = Math.min(...this.progress.values());
    if (performance.now() - progressAt > stuckMs)
      return { ...about, state: 'stuck', cause: 'A step makes no progress', since: instantOf(progressAt) };
    const lasting = [...this.failures.values()].filter(({ count }) => count >= FAILURES_BEFORE_FAILING);
    const failure = lasting.find(({ error }) => !isBlameless(error)) ?? lasting[0];
    if (failure) {
      const state = isBlameless(failure.error) ? 'waiting' : 'failing';
      return { ...about, state, cause: causeOf(failure.error), since: instantOf(failure.since) };
    }
    return this.context.clock.isUnsettled()
      ? { ...about, state: 'waiting', cause: 'The clock has just jumped', since: null }
      : { ...about, state: 'running', cause: setAside[0]?.cause ?? null, since: null };
  }

  private async round(step: () => Promise<boolean>): Promise<boolean> {
    // The loop starts within its owner's constructor, which must finish first.
    await Promise.resolve();
    while (this.context.clock.isUnsettled() && !this.isStopped)
      await pause(CLOCK_POLL_MS, this.stopping.signal);
    if (this.isStopped) return false;
    const startedAt = performance.now();
    const more = await this.track('', step, this);
    this.lastRoundAt = startedAt;
    return more;
  }

  private async isolate<T>(
    rows: T[],
    taskOf: (row: T) => Task,
    handle: (batch: T[]) => Promise<unknown>,
    work?: UnitOfWork,
  ): Promise<void> {
    const isRetry = (row: T): boolean => this.hasFailed(taskOf(row));
    const [fresh, retries] = [rows.filter((row) => !isRetry(row)), rows.filter(isRetry)];
    const onFailure = (row: T, error: unknown): Promise<void> => this.setAside(taskOf(row), error, work);
    await isolateFailures(fresh, handle, onFailure);
    // Retries go last and alone, so that they do not fail the others' batch again.
    for (const row of retries) {
      const retry = (): Promise<void> =>
        handle([row]).then(() => this.context.failed.clear(this.name, taskOf(row), work));
      await isolateFailures([row], retry, onFailure);
    }
  }

  private async setAside(task: Task, error: unknown, work?: UnitOfWork): Promise<void> {
    await this.context.failed.record(this.name, task, error, work);
    this.noteProgress(this);
  }

  private noteProgress(id: object): void {
    if (this.progress.has(id)) this.progress.set(id, performance.now());
  }
}
