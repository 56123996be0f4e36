import { applyRetention, RETENTION_POLL_MS, type RetentionRule } from '@sanad/database';
import { Gauges, type Logger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { ClockWatch } from './clock-watch';
import { FailedTasks, type JobParts } from './failed-tasks';
import { Job, type JobContext, type JobPace, type JobStatus } from './job';
import type { StoredTime } from './stored-times.store';

const RELOAD_MS = 30_000;

interface Stoppable {
  stop(): Promise<void> | void;
}

export interface JobsPlan {
  service: string;
  retention: RetentionRule[];
  storedTimes: StoredTime[];
}

/** All of one service's scheduled jobs, and how each is doing. */
export class Jobs {
  private readonly jobs: Job[] = [];
  private readonly parts: Stoppable[] = [];
  private readonly upkeep: WorkerLoop;
  private readonly gauges: Gauges;

  private constructor(
    service: string,
    private readonly context: JobContext,
  ) {
    this.upkeep = new WorkerLoop('failed tasks', () => this.review(), { pollMs: RELOAD_MS }, context.logger);
    this.gauges = new Gauges(
      {
        sanad_job_stalled: 'Whether a scheduled job keeps failing as a whole, or is stuck',
        sanad_job_tasks_set_aside: 'Orders, stores and other tasks on which a scheduled job keeps failing',
      },
      () =>
        Promise.resolve(
          this.status().map((job) => ({
            service,
            // Prometheus keeps `job` for itself.
            name: job.name,
            sanad_job_stalled: Number(isStalled(job)),
            sanad_job_tasks_set_aside: job.set_aside,
          })),
        ),
    );
  }

  /** Corrects any stored time that lies in the future, and starts the job that applies the retention rules. */
  static async open({ service, retention, storedTimes }: JobsPlan, parts: JobParts): Promise<Jobs> {
    const failed = new FailedTasks(parts);
    await failed.reload();
    const clock = await ClockWatch.start(storedTimes, parts);
    const jobs = new Jobs(service, { failed, clock, logger: parts.logger });
    const job = jobs.start(
      'retention',
      async (): Promise<boolean> => {
        // A database whose clock has jumped ahead would find rows expired that are not.
        await clock.readDatabaseClock();
        if (clock.isUnsettled()) return true;
        const taskOf = ({ table }: RetentionRule) => ({ store_id: '', subject: `table:${table}` });
        return job.runEach(retention, taskOf, (rule) => applyRetention(parts.database, rule));
      },
      { pollMs: RETENTION_POLL_MS },
    );
    return jobs;
  }

  get logger(): Logger {
    return this.context.logger;
  }

  /** Runs `step` again at once while it gives true, and after a rest otherwise. The name must be the service's only one. */
  start(name: string, step: () => Promise<boolean>, pace: JobPace): Job {
    if (this.jobs.some((job) => job.name === name)) throw new Error(`There is already a job named ${name}`);
    const job = new Job(name, step, pace, this.context);
    this.jobs.push(job);
    return job;
  }

  status(): JobStatus[] {
    return this.jobs.filter((job) => !job.isStopped).map((job) => job.status());
  }

  /** For what must end with the jobs, such as steps that a job begins and does not await. */
  stopWith(part: Stoppable): void {
    this.parts.push(part);
  }

  /** Nest calls this as the service stops, so no feature has to stop its own jobs. */
  async onModuleDestroy(): Promise<void> {
    await Promise.all([...this.jobs, ...this.parts].map(async (part) => part.stop()));
  }

  async stop(): Promise<void> {
    this.gauges.stop();
    await Promise.all([this.onModuleDestroy(), this.upkeep.stop(), this.context.clock.stop()]);
  }

  private async review(): Promise<boolean> {
    await this.context.failed.reload();
    for (const job of this.jobs) await job.clearUntried();
    return false;
  }
}

export const isStalled = ({ state }: JobStatus): boolean => state === 'failing' || state === 'stuck';
