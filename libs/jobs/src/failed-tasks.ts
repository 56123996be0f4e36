import { causeOf, firstCause, type Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { Logger } from '@sanad/telemetry';
import type { DataSource, EntityManager } from 'typeorm';
import { deleteFailure, type FailedTask, readFailedTasks, recordFailure } from './failed-tasks.store';
import type { Task } from './task';

/** As for a message: a failure that two retries cure needs no person. */
const FAILURES_BEFORE_REPORT = 3;

export interface JobParts {
  database: DataSource;
  /** Null for the gateway, which publishes no findings. */
  outbox: Outbox | null;
  logger: Logger;
}

/** `retryAt` is on `performance.now()`. */
export type KnownFailure = Omit<FailedTask, 'wait_ms'> & { retryAt: number };

const keyOf = (job: string, { store_id, subject }: Task): string => `${job}\0${store_id}\0${subject}`;

export const isReported = ({ failures }: { failures: number }): boolean => failures >= FAILURES_BEFORE_REPORT;

/** A service's failed tasks. They are also kept in memory, so that a job with none makes no query about them. */
export class FailedTasks {
  private known = new Map<string, KnownFailure>();
  private changes = 0;

  constructor(private readonly parts: JobParts) {}

  of(job: string): KnownFailure[] {
    return [...this.known.values()].filter((failed) => failed.job === job);
  }

  find(job: string, task: Task): KnownFailure | undefined {
    return this.known.get(keyOf(job, task));
  }

  /** Learns what other instances, or an earlier run, have recorded. */
  async reload(): Promise<void> {
    const { changes } = this;
    const rows = await readFailedTasks(this.parts.database.manager);
    // The rows may be older than what was recorded while they were read.
    if (changes === this.changes) this.known = new Map();
    for (const row of rows) if (!this.find(row.job, row)) this.remember(row);
  }

  async record(job: string, task: Task, error: unknown, work?: UnitOfWork): Promise<void> {
    const cause = causeOf(error);
    if (this.find(job, task)?.cause !== cause)
      this.parts.logger.error(
        { err: error, job, store: task.store_id, subject: task.subject },
        'task failed; it will be tried again',
      );
    await this.save(job, task, (manager) => recordFailure(manager, job, task, cause), work);
  }

  async clear(job: string, task: Task, work?: UnitOfWork): Promise<void> {
    if (this.find(job, task))
      await this.save(job, task, (manager) => deleteFailure(manager, job, task).then(() => null), work);
  }

  private remember({ wait_ms, ...failed }: FailedTask): void {
    this.known.set(keyOf(failed.job, failed), { ...failed, retryAt: performance.now() + wait_ms });
  }

  /** A task's row and its finding commit together, in `within` if the job is in a transaction already. */
  private async save(
    job: string,
    task: Task,
    write: (manager: EntityManager) => Promise<FailedTask | null>,
    within?: UnitOfWork,
  ): Promise<void> {
    const { database, outbox } = this.parts;
    const apply = (failed: FailedTask | null): void => {
      this.changes++;
      if (failed) this.remember(failed);
      else this.known.delete(keyOf(job, task));
    };
    if (!outbox) return write(database.manager).then(apply);
    const save = async (work: UnitOfWork): Promise<void> => {
      const failed = await write(work.manager);
      const verdict = {
        kind: 'task_set_aside',
        subject: `${task.subject}:job:${outbox.service}.${job.replaceAll(' ', '_')}`,
        severity: 'serious',
        detail: failed && isReported(failed) ? `The job "${job}" fails on it: ${failed.cause}` : null,
      } as const;
      await reviseFindings(work, task.store_id, [verdict], firstCause());
      work.afterCommit(() => apply(failed));
    };
    await (within ? save(within) : outbox.transaction(save));
  }
}
