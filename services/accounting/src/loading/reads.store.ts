import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';

export interface QueuedRead {
  store_id: string;
  order_id: string;
  /** The version whose event called for it. */
  order_version: number;
}

/** As many as the orders service takes in one request. */
const IDS_PER_READ = 100;

export const READ_AGAIN_MS = 2_000;

const readSet = (versions: Map<string, number>) =>
  rowSet(
    { order_id: 'text', order_version: 'int' },
    [...versions].map(([order_id, order_version]) => ({ order_id, order_version })),
    2,
  );

/** `versions` is by order id. */
export async function queueReads(
  manager: EntityManager,
  storeId: string,
  versions: Map<string, number>,
): Promise<void> {
  if (versions.size === 0) return;
  const rows = readSet(versions);
  await manager.query(
    `INSERT INTO reads (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given
     ON CONFLICT (store_id, order_id) DO UPDATE SET order_version = excluded.order_version`,
    [storeId, ...rows.parameters],
  );
}

/** The next of one store. `notWaiting` is an SQL condition. */
export function dueReads(manager: EntityManager, notWaiting: string): Promise<QueuedRead[]> {
  const due = `FROM reads WHERE due_at <= now() AND ${notWaiting}`;
  return manager.query(
    `SELECT store_id, order_id, order_version ${due} AND store_id = (SELECT store_id ${due} ORDER BY due_at LIMIT 1)
     ORDER BY due_at LIMIT ${IDS_PER_READ}`,
  );
}

/** Ends the `done` ones, unless a later event has asked again, and puts off the others. */
export async function finishReads(
  manager: EntityManager,
  storeId: string,
  done: QueuedRead[],
  later: string[],
): Promise<void> {
  const rows = readSet(new Map(done.map(({ order_id, order_version }) => [order_id, order_version])));
  await manager.query(
    `DELETE FROM reads WHERE store_id = $1 AND (order_id, order_version) IN (${rows.select})`,
    [storeId, ...rows.parameters],
  );
  if (later.length > 0)
    await manager.query(
      `UPDATE reads SET due_at = now() + interval '${READ_AGAIN_MS} milliseconds' WHERE store_id = $1 AND order_id = ANY ($2)`,
      [storeId, later],
    );
}

export function storesToLoad(
  manager: EntityManager,
): Promise<{ id: string; load_after: string; first_seen_at: Date }[]> {
  return manager.query('SELECT id, load_after, first_seen_at FROM store_copies WHERE load_after IS NOT NULL');
}

export async function setLoadAfter(
  manager: EntityManager,
  storeId: string,
  cursor: string | null,
): Promise<void> {
  await manager.query('UPDATE store_copies SET load_after = $2 WHERE id = $1', [storeId, cursor]);
}

/** Whether the store has orders that are still to be loaded or read, or an event that could not be handled. */
export async function hasOrdersToPost(manager: EntityManager, storeId: string): Promise<boolean> {
  const rows = await manager.query<unknown[]>(
    `SELECT FROM store_copies WHERE id = $1 AND (
       load_after IS NOT NULL OR EXISTS (SELECT FROM reads WHERE store_id = $1) OR EXISTS (SELECT FROM dead_letters WHERE store_id = $1)
     )`,
    [storeId],
  );
  return rows.length > 0;
}
