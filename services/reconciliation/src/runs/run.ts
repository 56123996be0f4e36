import type { EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { SELF } from '../discrepancies/discrepancy';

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

export const RUN =
  'id, store_id, scope, state, checkpoint, compared, unreachable, requested_by, requested_at, compared_at, finished_at';

/** One that is still queued will do. A full run goes on from where the last one was cut short, if that was today. */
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
