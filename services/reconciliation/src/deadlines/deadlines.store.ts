import type { Versioned } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import { type Deadlines, DEFAULT_DEADLINES } from './deadlines';

export async function deadlinesOf(manager: EntityManager, storeId: string): Promise<Versioned<Deadlines>> {
  const [store] = await manager.query<{ deadlines: Partial<Deadlines> | null; deadlines_version: number }[]>(
    'SELECT deadlines, deadlines_version FROM stores WHERE id = $1',
    [storeId],
  );
  return { version: store?.deadlines_version ?? 0, ...DEFAULT_DEADLINES, ...store?.deadlines };
}

export async function lockDeadlines(manager: EntityManager, storeId: string): Promise<Versioned<Deadlines>> {
  await manager.query('INSERT INTO stores (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET id = $1', [
    storeId,
  ]);
  return deadlinesOf(manager, storeId);
}

/** The store's marked orders are compared again, by the new deadlines. */
export async function saveDeadlines(
  manager: EntityManager,
  storeId: string,
  deadlines: Deadlines,
  version: number,
): Promise<void> {
  await manager.query('UPDATE stores SET deadlines = $2, deadlines_version = $3 WHERE id = $1', [
    storeId,
    JSON.stringify(deadlines),
    version,
  ]);
  await manager.query(
    `UPDATE marks SET due_at = $2, changed_at = $2 WHERE store_id = $1
       AND order_id IN (SELECT order_id FROM marks WHERE store_id = $1 ORDER BY 1 FOR UPDATE)`,
    [storeId, new Date()],
  );
}
