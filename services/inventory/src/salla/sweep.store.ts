import type { Instant } from '@sanad/contracts';
import type { Product } from '@sanad/salla';
import { queryStore, type StoreScope, StoreTable } from '../common/table.store';
import type { Balance, Place } from '../ledger/balance';
import { BALANCES } from '../ledger/ledger.store';

/** Whether a remainder, a doubt, an allowance or a push needs to know how far orders have been swept. */
export async function awaitsOrderSweep(scope: StoreScope): Promise<boolean> {
  const rows = await queryStore(
    scope,
    `SELECT FROM remote_writes WHERE kind = 'stock_push' AND store_id = $1 AND due_at IS NOT NULL AND state = 'reconciling'
     UNION ALL
     SELECT FROM balances WHERE store_id = $1
       AND (suspect <> 0 OR unexplained <> 0 OR anchor_doubt > 0 OR allowances @> '[{"checked": false}]')
     LIMIT 1`,
  );
  return rows.length > 0;
}

/** Salla's orders that hold units and have not changed since `moment`, oldest first. */
export async function ordersHoldingSince(
  scope: StoreScope,
  moment: Instant,
  limit: number,
): Promise<{ order_id: string; total: number }[]> {
  return queryStore(
    scope,
    `SELECT order_id, (count(*) OVER ())::int AS total FROM order_stock
     WHERE store_id = $1 AND holding AND (claim ->> 'changed_at')::timestamptz < $2
       AND EXISTS (SELECT FROM json_to_recordset(totals) AS total (held bigint) WHERE held > 0)
     ORDER BY claim ->> 'changed_at' LIMIT $3`,
    moment,
    limit,
  );
}

type Nature = Omit<Product, 'sku' | 'name'>;

export const PRODUCTS = new StoreTable<Nature>('products', ['id'], {
  id: 'text',
  kind: 'text',
  components: 'json',
  pooled: 'boolean',
});

export function differingBalances(scope: StoreScope, { item, location }: Partial<Place>): Promise<Balance[]> {
  const rest = `AND salla_quantity IS NOT NULL AND (difference <> 0 OR unexplained <> 0)
    AND item = coalesce($2, item) AND location = coalesce($3, location) ORDER BY item, location`;
  return BALANCES.select(scope, rest, item, location);
}

/** The balances that Salla has not listed since that time, except at the `skipped` branches. */
export function unlistedBalances(
  scope: StoreScope,
  since: Instant | null,
  skipped: string[],
): Promise<Balance[]> {
  const rest = 'AND read_at IS NOT NULL AND greatest(read_at, unreadable_at) < $2 AND location <> ALL ($3)';
  return BALANCES.select(scope, rest, since, skipped);
}
