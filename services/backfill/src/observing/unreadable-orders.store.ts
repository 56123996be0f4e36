import { queryFirst, queryOne } from '@sanad/database';
import { type Cause, deadLetterFinding, type UnitOfWork } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';

interface Unreadable {
  store_id: string;
  order_id: string;
  /** `order.listed` or `order.read`. */
  event: string;
  cause: string;
}

export type UnreadableRow = Unreadable & { id: string; attempts: number; parked_at: Date };

const findingFor = ({ id, cause, order_id }: UnreadableRow) => deadLetterFinding(id, cause, order_id || null);

/** The reply itself is not kept: it holds a customer's details, and Salla still has it. */
export async function park(work: UnitOfWork, order: Unreadable, because: Cause): Promise<void> {
  const [row] = await work.manager.query<[UnreadableRow]>(
    `INSERT INTO unreadable_orders AS held (id, store_id, order_id, event, cause) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (store_id, order_id, event) DO UPDATE SET cause = $5, attempts = held.attempts + 1 RETURNING *`,
    [uuidv7(), order.store_id, order.order_id, order.event, order.cause],
  );
  if (row.attempts === 1) work.report('raised', row.store_id, findingFor(row), because);
}

export async function release(
  work: UnitOfWork,
  where: string,
  values: unknown[],
  because: Cause,
  outcome?: string,
): Promise<UnreadableRow[]> {
  const [rows] = await work.manager.query<[UnreadableRow[], number]>(
    `DELETE FROM unreadable_orders WHERE ${where} RETURNING *`,
    values,
  );
  for (const row of rows) work.report('cleared', row.store_id, { ...findingFor(row), outcome }, because);
  return rows;
}

/** For orders that have now been read in the way that failed before. */
export async function unpark(
  work: UnitOfWork,
  storeId: string,
  event: string,
  ids: string[],
  because: Cause,
): Promise<void> {
  await release(work, 'store_id = $1 AND event = $2 AND order_id = ANY ($3)', [storeId, event, ids], because);
}

export const unparkById = (
  work: UnitOfWork,
  id: string,
  because: Cause,
  outcome?: string,
): Promise<UnreadableRow[]> => release(work, 'id = $1', [id], because, outcome);

export const countUnreadable = (manager: EntityManager): Promise<{ count: number }> =>
  queryOne(manager, 'SELECT count(*)::int FROM unreadable_orders');

export const listUnreadable = (
  manager: EntityManager,
  afterId: string | null,
  limit: number,
): Promise<UnreadableRow[]> =>
  manager.query('SELECT * FROM unreadable_orders WHERE $1::uuid IS NULL OR id > $1 ORDER BY id LIMIT $2', [
    afterId,
    limit,
  ]);

export const findUnreadable = (manager: EntityManager, id: string): Promise<UnreadableRow | undefined> =>
  queryFirst(manager, 'SELECT * FROM unreadable_orders WHERE id = $1', [id]);
