import { withWesternDigits } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { searchKey } from './references.store';

const CANDIDATES = 20;

/** Finds orders by id, order number or outside reference. An exact id matches only that order. */
export async function findOrderIds(manager: EntityManager, storeId: string, name: string): Promise<string[]> {
  const rows = await manager.query<{ id: string; is_own: boolean }[]>(
    `SELECT id, true AS is_own FROM orders WHERE store_id = $1 AND id IN ($2, $3)
     UNION ALL (SELECT id, false FROM orders WHERE store_id = $1 AND reference IN ($2, $3, $4) LIMIT ${CANDIDATES})
     UNION ALL (
       SELECT DISTINCT order_id, false FROM outside_references AS found WHERE store_id = $1 AND key = $3
         AND EXISTS (SELECT FROM orders WHERE store_id = $1 AND id = found.order_id) LIMIT ${CANDIDATES}
     )`,
    [storeId, name, searchKey(name), withWesternDigits(name).toUpperCase()],
  );
  const own = rows.find(({ is_own }) => is_own);
  return own ? [own.id] : [...new Set(rows.map(({ id }) => id))].sort();
}
