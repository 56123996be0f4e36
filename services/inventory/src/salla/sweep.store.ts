import type { Instant } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';

/** Whether a remainder, a doubt, an allowance or a push needs to know how far orders have been swept. */
export async function awaitsOrderSweep(manager: EntityManager, storeId: string): Promise<boolean> {
  const rows = await manager.query<object[]>(
    `SELECT FROM remote_writes WHERE kind = 'stock_push' AND store_id = $1 AND due_at IS NOT NULL AND state = 'reconciling'
     UNION ALL
     SELECT FROM balances WHERE store_id = $1
       AND (suspect <> 0 OR unexplained <> 0 OR anchor_doubt > 0 OR allowances @> '[{"checked": false}]')
     LIMIT 1`,
    [storeId],
  );
  return rows.length > 0;
}

/** Salla's orders that hold units and have not changed since `moment`, oldest first. */
export async function ordersHoldingSince(
  manager: EntityManager,
  storeId: string,
  moment: Instant,
  limit: number,
): Promise<{ order_id: string; total: number }[]> {
  return manager.query(
    `SELECT order_id, (count(*) OVER ())::int AS total FROM order_stock
     WHERE store_id = $1 AND holding AND (claim ->> 'changed_at')::timestamptz < $2
       AND EXISTS (SELECT FROM json_to_recordset(totals) AS total (held bigint) WHERE held > 0)
     ORDER BY claim ->> 'changed_at' LIMIT $3`,
    [storeId, moment, limit],
  );
}
