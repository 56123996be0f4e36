import type { Instant } from '@sanad/contracts';
import { queryStore, type StoreScope, StoreTable } from '../common/table.store';
import type { OrderRecord } from './order-record';

export const ORDER_STOCK = new StoreTable<OrderRecord>('order_stock', ['order_id'], {
  order_id: 'text',
  claim: 'json',
  matches: 'json',
  totals: 'json',
  reships: 'json',
  restocks: 'json',
  reservation_ids: 'json',
  holding: 'boolean',
  unmatched_at: 'timestamptz',
  locate_asked: 'boolean',
  relocation: 'json',
});

/** A page of the orders that have a line which matches no item or location, by id. */
export function unmatchedOrders(scope: StoreScope, afterId: string, limit: number): Promise<OrderRecord[]> {
  const page = `AND unmatched_at IS NOT NULL AND order_id > $2 ORDER BY order_id LIMIT ${limit}`;
  return ORDER_STOCK.select(scope, page, afterId);
}

export const MAPPINGS = new StoreTable<{ label: string; item: string }>('mappings', ['label'], {
  label: 'text',
  item: 'text',
});

/** Counts the unmatched orders whose grace period has ended. */
export async function countUnmatched(scope: StoreScope, now: Instant): Promise<number> {
  const sql = 'SELECT count(*)::int FROM order_stock WHERE store_id = $1 AND unmatched_at <= $2';
  return (await queryStore<{ count: number }>(scope, sql, now))[0]?.count ?? 0;
}

/**
 * Queues every order with an unknown item to be matched again. A closed order moves no stock, so it is not otherwise
 * retried, but its lines need their items in the books.
 */
export async function queueOrdersWithUnknownItems(scope: StoreScope, graceEnd: Instant): Promise<void> {
  const sql = `UPDATE order_stock SET unmatched_at = $2
    WHERE store_id = $1 AND unmatched_at IS NULL AND matches::jsonb @> '[{"item": null}]'`;
  await queryStore(scope, sql, graceEnd);
}
