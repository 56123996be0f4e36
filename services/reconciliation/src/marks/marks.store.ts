import { rowSet } from '@sanad/database';
import type { Job } from '@sanad/jobs';
import type { EntityManager } from 'typeorm';

export const ORDERS_AT_ONCE = 500;

// Whoever locks several marks takes them in the order of their keys.

/** Why and when an order is to be compared again. An order with nothing to watch has none. */
export interface Mark {
  order_id: string;
  due_at: Date;
  /** Of its last change, until a comparison has seen that. */
  changed_at: Date | null;
  /** This service has found a discrepancy on it that is not closed. */
  differs: boolean;
  /** The fingerprints of differences that may be only messages in flight. */
  suspects: string[];
  /** It is not due until the horizon has passed this. */
  awaits: Date | null;
}

/** An order is compared once for all that happens to it within `delayMs`. One that differs is compared again at once. */
export async function markChanged(
  manager: EntityManager,
  refs: { store_id: string; order_id: string }[],
  delayMs: number,
): Promise<void> {
  if (refs.length === 0) return;
  const set = rowSet({ store_id: 'text', order_id: 'text' }, refs, 3);
  await manager.query(
    `WITH changed AS (SELECT DISTINCT * FROM (${set.select}) AS given), known AS (
       INSERT INTO stores (id) SELECT DISTINCT store_id FROM changed WHERE NOT EXISTS (SELECT FROM stores WHERE id = store_id) ORDER BY 1 ON CONFLICT DO NOTHING
     )
     INSERT INTO marks (store_id, order_id, changed_at, due_at) SELECT *, $1, $2 FROM changed ORDER BY 1, 2
     ON CONFLICT (store_id, order_id) DO UPDATE
     SET changed_at = $1, due_at = least(marks.due_at, CASE WHEN marks.differs THEN $1::timestamptz ELSE $2::timestamptz END)`,
    [new Date(), new Date(Date.now() + delayMs), ...set.parameters],
  );
}

/** As soon as the messages that are under way have been handled. */
export async function compareAgainSoon(
  manager: EntityManager,
  storeId: string,
  orderId: string,
): Promise<void> {
  await manager.query(
    'UPDATE marks SET due_at = $3, awaits = $3, changed_at = $3 WHERE store_id = $1 AND order_id = $2',
    [storeId, orderId, new Date()],
  );
}

/** A condition on `marks`, with the time in $1 and the horizon in $2. */
export const markIsDue = (job: Job): string =>
  `due_at <= $1 AND (awaits IS NULL OR awaits <= $2) AND ${job.notWaiting('store_id', `'order:' || order_id`)}`;

export async function dueOrders(
  manager: EntityManager,
  job: Job,
  storeId: string,
  horizon: Date,
): Promise<string[]> {
  const marks = await manager.query<Mark[]>(
    `SELECT order_id FROM marks WHERE store_id = $3 AND ${markIsDue(job)} ORDER BY due_at LIMIT ${ORDERS_AT_ONCE}`,
    [new Date(), horizon, storeId],
  );
  return marks.map(({ order_id }) => order_id);
}

/** The next page of orders that have changed, that differ or that are due. */
export async function markedOrders(
  manager: EntityManager,
  storeId: string,
  after: string,
): Promise<string[]> {
  const marks = await manager.query<Mark[]>(
    `SELECT order_id FROM marks WHERE store_id = $1 AND order_id > $2 AND (changed_at IS NOT NULL OR differs OR due_at <= $3)
     ORDER BY order_id LIMIT ${ORDERS_AT_ONCE}`,
    [storeId, after, new Date()],
  );
  return marks.map(({ order_id }) => order_id);
}

export const hasMarksBeyond = async (manager: EntityManager, horizon: Date): Promise<boolean> =>
  (await manager.query<unknown[]>('SELECT FROM marks WHERE awaits > $1 LIMIT 1', [horizon])).length > 0;

export async function hasSuspects(
  manager: EntityManager,
  storeId: string,
  foundBy: Date | null,
): Promise<boolean> {
  const query = 'SELECT FROM marks WHERE store_id = $1 AND awaits <= $2 LIMIT 1';
  return (await manager.query<unknown[]>(query, [storeId, foundBy])).length > 0;
}

export async function lockMarks(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<Map<string, Mark>> {
  const marks = await manager.query<Mark[]>(
    'SELECT * FROM marks WHERE store_id = $1 AND order_id = ANY ($2) ORDER BY order_id FOR UPDATE',
    [storeId, orderIds],
  );
  return new Map(marks.map((mark) => [mark.order_id, mark]));
}

/** Saves the `kept` marks, and deletes the other `stored` ones. */
export async function saveMarks(
  manager: EntityManager,
  storeId: string,
  stored: Map<string, Mark>,
  kept: Mark[],
): Promise<void> {
  const keptIds = new Set(kept.map(({ order_id }) => order_id));
  const gone = [...stored.keys()].filter((id) => !keptIds.has(id));
  if (gone.length > 0)
    await manager.query('DELETE FROM marks WHERE store_id = $1 AND order_id = ANY ($2)', [storeId, gone]);
  if (kept.length === 0) return;
  const set = rowSet(
    {
      order_id: 'text',
      due_at: 'timestamptz',
      changed_at: 'timestamptz',
      differs: 'boolean',
      suspects: 'json',
      awaits: 'timestamptz',
    },
    kept.map(({ order_id, due_at, changed_at, differs, suspects, awaits }) => ({
      order_id,
      differs,
      suspects: JSON.stringify(suspects),
      due_at: due_at.toISOString(),
      changed_at: changed_at?.toISOString(),
      awaits: awaits?.toISOString(),
    })),
    2,
  );
  // One that was not there to lock may have been made by an event since, and then stays as that left it.
  await manager.query(
    `INSERT INTO marks (store_id, ${set.names}) SELECT $1, * FROM (${set.select}) AS given ORDER BY order_id ON CONFLICT (store_id, order_id)
     DO UPDATE SET (${set.names}) = (SELECT ${set.names} FROM (SELECT excluded.*) AS given) WHERE marks.order_id = ANY ($8)`,
    [storeId, ...set.parameters, [...stored.keys()]],
  );
}
