import { lookedUp, rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';

/** Returns the orders whose list row differs from the last one. */
export async function saveRowDigests(
  manager: EntityManager,
  storeId: string,
  digests: { order_id: string; row_digest: string }[],
): Promise<Set<string>> {
  const rows = rowSet({ order_id: 'text', row_digest: 'text' }, digests, 2);
  const changed = await manager.query<{ order_id: string }[]>(
    `INSERT INTO order_marks AS mark (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS listed ORDER BY order_id
     ON CONFLICT (store_id, order_id) DO UPDATE SET row_digest = excluded.row_digest
     WHERE mark.row_digest IS DISTINCT FROM excluded.row_digest RETURNING order_id`,
    [storeId, ...rows.parameters],
  );
  return new Set(changed.map((mark) => mark.order_id));
}

export const saveDetailsDigest = (
  manager: EntityManager,
  storeId: string,
  orderId: string,
  digest: string | null,
  isGone: boolean,
): Promise<unknown> =>
  manager.query(
    `INSERT INTO order_marks AS mark (store_id, order_id, details_digest, gone) VALUES ($1, $2, $3, $4)
       ON CONFLICT (store_id, order_id) DO UPDATE SET details_digest = $3, gone = $4,
         row_digest = CASE WHEN NOT $4 THEN mark.row_digest END`,
    [storeId, orderId, digest, isGone],
  );

export const findWithoutDetails = (
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<{ order_id: string }[]> =>
  manager.query(`SELECT order_id FROM ${lookedUp('order_marks', 'order_id')} WHERE details_digest IS NULL`, [
    storeId,
    orderIds,
  ]);

export const deleteMarks = (manager: EntityManager, storeId: string, ids: string[]): Promise<unknown> =>
  manager.query('DELETE FROM order_marks WHERE store_id = $1 AND order_id = ANY ($2)', [storeId, ids]);
