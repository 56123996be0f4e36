import { queryOne } from '@sanad/database';
import { type EntityManager, IsNull } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { Backfill, type Scope } from './backfill.entity';

export const countListedExcept = (
  manager: EntityManager,
  backfillId: string,
  deleted: string[],
): Promise<{ listed: number }> =>
  queryOne(
    manager,
    `SELECT listed - (
         SELECT count(DISTINCT order_id)::int FROM sightings WHERE backfill_id = $1 AND order_id = ANY ($2)
       ) AS listed FROM backfills WHERE id = $1`,
    [backfillId, deleted],
  );

export const insertUnlisted = (
  manager: EntityManager,
  backfillId: string,
  ids: string[],
): Promise<{ order_id: string }[]> =>
  manager.query(
    `INSERT INTO unlisted SELECT $1, held FROM unnest($2::text[]) AS held
           WHERE (SELECT true FROM sightings WHERE backfill_id = $1 AND order_id = held LIMIT 1) IS NULL
           ON CONFLICT (backfill_id, order_id) DO UPDATE SET order_id = excluded.order_id RETURNING order_id`,
    [backfillId, ids],
  );

export const countUnexplained = (
  manager: EntityManager,
  backfill: Backfill,
): Promise<{ unread: number; hidden: number }> =>
  queryOne(
    manager,
    `SELECT count(reads.order_id)::int AS unread, count(*) FILTER (WHERE gone IS NOT TRUE)::int AS hidden
       FROM unlisted
       LEFT JOIN reads ON reads.store_id = $2 AND reads.order_id = unlisted.order_id
       LEFT JOIN order_marks AS mark ON mark.store_id = $2 AND mark.order_id = unlisted.order_id
       WHERE backfill_id = $1`,
    [backfill.id, backfill.store_id],
  );

export const WHOLE_HISTORY: Scope = { kind: 'history', from_day: null, to_day: null, details: 'recent' };

export const latestWholeHistory = (manager: EntityManager, store_id: string): Promise<Backfill | null> =>
  manager.findOne(Backfill, {
    where: { store_id, kind: 'history', from_day: IsNull(), to_day: IsNull() },
    order: { id: 'DESC' },
  });

export function runningBackfill(
  manager: EntityManager,
  store_id: string,
  { kind, from_day, to_day, details }: Scope,
): Promise<Backfill | null> {
  const days = kind === 'history' && { from_day: from_day ?? IsNull(), to_day: to_day ?? IsNull() };
  return manager.findOneBy(Backfill, { store_id, kind, details, state: 'running', ...days });
}

/** Gives the one that is running if it has the same scope. */
export async function startBackfill(
  manager: EntityManager,
  store_id: string,
  scope: Scope,
): Promise<Backfill> {
  await manager.query(`SELECT pg_advisory_xact_lock(hashtext('sanad.backfills'), hashtext($1))`, [store_id]);
  const { kind, from_day, to_day, details } = scope;
  const running = await runningBackfill(manager, store_id, scope);
  if (running) return running;
  const id = uuidv7();
  await manager.query(
    'INSERT INTO backfills (id, store_id, kind, from_day, to_day, details) VALUES ($1, $2, $3, $4, $5, $6)',
    [id, store_id, kind, from_day, to_day, details],
  );
  return manager.findOneByOrFail(Backfill, { id });
}

export const lockIfRunning = (manager: EntityManager, backfillId: string): Promise<unknown[]> =>
  manager.query(
    `SELECT FROM backfills WHERE id = $1 AND state = 'running' AND NOT paused FOR NO KEY UPDATE`,
    [backfillId],
  );
