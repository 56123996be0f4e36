import { type EntityManager, IsNull } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { Backfill, type Scope } from './backfill.entity';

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
