import { queryOne } from '@sanad/database';
import type { AttemptOutcome } from '@sanad/salla';
import type { EntityManager } from 'typeorm';

/** Returns no row if the id has been used. */
export const insertAttempt = (
  manager: EntityManager,
  id: string,
  storeId: string,
  endsBy: Date,
): Promise<unknown[]> =>
  manager.query(
    'INSERT INTO attempts (id, store_id, ends_by) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING id',
    [id, storeId, endsBy],
  );

export const saveOutcome = (manager: EntityManager, id: string, outcome: AttemptOutcome): Promise<unknown> =>
  manager.query('UPDATE attempts SET outcome = $2 WHERE id = $1', [id, JSON.stringify(outcome)]);

export const readOrInsertOutcome = (
  manager: EntityManager,
  id: string,
  storeId: string,
  outcomeJson: string,
): Promise<{ outcome: AttemptOutcome | null; ends_by: Date }> =>
  queryOne(
    manager,
    `INSERT INTO attempts (id, store_id, ends_by, outcome) VALUES ($1, $2, now(), $3)
       ON CONFLICT (id) DO UPDATE SET id = $1 RETURNING outcome, ends_by`,
    [id, storeId, outcomeJson],
  );
