import type { Job } from '@sanad/jobs';
import type { EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { SELF } from '../discrepancies/discrepancy';
import { markIsDue } from '../marks/marks.store';

export interface Run {
  id: string;
  store_id: string;
  scope: 'changed' | 'full';
  /** `confirming` waits for what was in flight. One that could not reach a source ends `incomplete`. */
  state: 'queued' | 'comparing' | 'confirming' | 'completed' | 'incomplete';
  checkpoint: string;
  compared: number;
  unreachable: string[];
  requested_by: string;
  requested_at: Date;
  compared_at: Date | null;
  finished_at: Date | null;
}

const RUN =
  'id, store_id, scope, state, checkpoint, compared, unreachable, requested_by, requested_at, compared_at, finished_at';

/** Reuses a run that is still queued. A full run resumes where the last one was interrupted, if that was within a day. */
export async function requestRun(
  manager: EntityManager,
  storeId: string,
  scope: Run['scope'],
  actor: string,
): Promise<Run> {
  await manager.query(
    `INSERT INTO stores (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET full_run_at = CASE WHEN $2 THEN now() ELSE stores.full_run_at END`,
    [storeId, scope === 'full'],
  );
  const [last] = await manager.query<Run[]>(
    `SELECT ${RUN} FROM runs WHERE store_id = $1 AND scope = $2 AND requested_at > now() - interval '1 day' ORDER BY id DESC LIMIT 1`,
    [storeId, scope],
  );
  if (last?.state === 'queued') return last;
  const resumed =
    scope === 'full' && last?.state === 'incomplete' && last.compared_at === null ? last : undefined;
  const [run] = await manager.query<[Run]>(
    `INSERT INTO runs (id, store_id, scope, requested_by, checkpoint, compared) VALUES ($1, $2, $3, $4, $5, $6) RETURNING ${RUN}`,
    [uuidv7(), storeId, scope, actor, resumed?.checkpoint ?? '', resumed?.compared ?? 0],
  );
  return run;
}

/** A few at a time, so that stores which came together do not all run together. */
export function requestOverdueRuns(manager: EntityManager, fullRunMs: number): Promise<void> {
  return manager.transaction(async (within) => {
    const stores = await within.query<{ id: string }[]>(
      `SELECT id FROM stores WHERE full_run_at < now() - $1 * interval '1 millisecond' ORDER BY full_run_at LIMIT 5 FOR UPDATE SKIP LOCKED`,
      [fullRunMs],
    );
    for (const { id } of stores) await requestRun(within, id, 'full', SELF);
  });
}

export const listRuns = (
  manager: EntityManager,
  storeId: string,
  before: string | null,
  limit: number,
): Promise<Run[]> =>
  manager.query(
    `SELECT ${RUN} FROM runs WHERE store_id = $1 AND ($2::uuid IS NULL OR id < $2) ORDER BY id DESC LIMIT $3`,
    [storeId, before, limit],
  );

export const findRun = async (
  manager: EntityManager,
  storeId: string,
  id: string,
): Promise<Run | undefined> =>
  (await manager.query<Run[]>(`SELECT ${RUN} FROM runs WHERE store_id = $1 AND id = $2`, [storeId, id]))[0];

const runIsDue = (job: Job): string => `due_at <= now() AND ${job.notWaiting('store_id', `'run:' || id`)}`;

/** The stores that have a marked order or a run that is due. */
export async function dueStores(manager: EntityManager, job: Job, horizon: Date): Promise<string[]> {
  const stores = await manager.query<{ id: string }[]>(
    `SELECT id FROM stores, LATERAL (SELECT FROM marks WHERE store_id = stores.id AND ${markIsDue(job)} ORDER BY due_at LIMIT 1) AS first
     UNION SELECT store_id FROM runs WHERE ${runIsDue(job)}`,
    [new Date(), horizon],
  );
  return stores.map(({ id }) => id);
}

/** A short run does not wait for a long one. */
export async function dueRun(manager: EntityManager, job: Job, storeId: string): Promise<Run | undefined> {
  const query = `SELECT * FROM runs WHERE store_id = $1 AND ${runIsDue(job)} ORDER BY scope = 'full', id LIMIT 1`;
  return (await manager.query<Run[]>(query, [storeId]))[0];
}

export async function saveRun(manager: EntityManager, run: Run, nextStepMs: number): Promise<void> {
  const { id, state, checkpoint, compared, unreachable, compared_at } = run;
  const isFinished = state === 'completed' || state === 'incomplete';
  await manager.query(
    `UPDATE runs SET state = $2, checkpoint = $3, compared = $4, unreachable = $5, compared_at = $6,
       finished_at = CASE WHEN $7 THEN now() END, due_at = CASE WHEN NOT $7 THEN now() + $8 * interval '1 millisecond' END
     WHERE id = $1`,
    [id, state, checkpoint, compared, unreachable, compared_at, isFinished, nextStepMs],
  );
}
