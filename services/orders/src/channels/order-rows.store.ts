import { type Columns, rowSet } from '@sanad/database';
import type { Job } from '@sanad/jobs';
import type { EntityManager } from 'typeorm';
import { type OrderRef, refSet } from '../order/orders.store';

/** Each order's row of a table that has one row for an order. It probes the index once for each, whatever the statistics say. */
export function selectOrderRows<Row>(
  manager: EntityManager,
  table: string,
  columns: string,
  refs: OrderRef[],
): Promise<(OrderRef & Row)[]> {
  const wanted = refSet(refs);
  return manager.query(
    `SELECT stored.* FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given) AS wanted, LATERAL (
       SELECT store_id, order_id, ${columns} FROM ${table}
       WHERE store_id = wanted.store_id AND order_id = wanted.order_id LIMIT 1
     ) AS stored`,
    wanted.parameters,
  );
}

export async function upsertOrderRows(
  manager: EntityManager,
  table: string,
  columns: Columns<Record<string, unknown>>,
  values: OrderRef[],
): Promise<void> {
  const rows = rowSet<OrderRef>({ store_id: 'text', order_id: 'text', ...columns }, values);
  const updates = Object.keys(columns).map((name) => `${name} = excluded.${name}`);
  await manager.query(
    `INSERT INTO ${table} (${rows.names}) ${rows.select}
     ON CONFLICT (store_id, order_id) DO UPDATE SET ${updates.join()}`,
    rows.parameters,
  );
}

/** An SQL condition that leaves out the orders whose last try in this job failed, until their retry is due. */
export const notAwaitingRetry = (job: Job): string => job.notWaiting('store_id', `'order:' || order_id`);
