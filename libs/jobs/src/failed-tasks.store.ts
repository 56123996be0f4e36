import { escapeLiteral } from 'pg';
import type { EntityManager } from 'typeorm';
import type { Task } from './task';

export const LONGEST_RETRY_MS = 300_000;

export interface FailedTask extends Task {
  job: string;
  failures: number;
  cause: string;
  /** Until its next try. Negative once that is overdue. */
  wait_ms: number;
}

const COLUMNS = `job, store_id, subject, failures, cause, extract(epoch FROM retry_at - now())::float8 * 1000 AS wait_ms`;

export const readFailedTasks = (manager: EntityManager): Promise<FailedTask[]> =>
  manager.query(`SELECT ${COLUMNS} FROM failed_tasks`);

/** The first retry is after a second, and each wait is twice the last. */
export async function recordFailure(
  manager: EntityManager,
  job: string,
  { store_id, subject }: Task,
  cause: string,
): Promise<FailedTask> {
  const [failed] = await manager.query<[FailedTask]>(
    `INSERT INTO failed_tasks AS held VALUES ($1, $2, $3, 1, $4, now() + interval '1 second')
     ON CONFLICT (job, store_id, subject) DO UPDATE SET failures = held.failures + 1, cause = $4,
       retry_at = now() + least(1000 * 2 ^ least(held.failures, 20), ${LONGEST_RETRY_MS}) * interval '1 millisecond'
     RETURNING ${COLUMNS}`,
    [job, store_id, subject, cause],
  );
  return failed;
}

export async function deleteFailure(manager: EntityManager, job: string, task: Task): Promise<void> {
  await manager.query('DELETE FROM failed_tasks WHERE job = $1 AND store_id = $2 AND subject = $3', [
    job,
    task.store_id,
    task.subject,
  ]);
}

/** An SQL condition, over SQL for a task's store and subject. */
export const isNotWaiting = (job: string, storeId: string, subject: string): string =>
  `(${storeId}, ${subject}) NOT IN (
    SELECT store_id, subject FROM failed_tasks WHERE job = ${escapeLiteral(job)} AND retry_at > now()
  )`;
