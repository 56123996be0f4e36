import type { Job } from '@sanad/jobs';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from '../../../order/orders.store';
import { notAwaitingRetry } from '../../order-rows.store';

export async function storesWithChecksDue(manager: EntityManager, job: Job): Promise<string[]> {
  const stores = await manager.query<{ id: string }[]>(
    `SELECT id FROM store_copies,
     LATERAL (SELECT FROM salla_facts WHERE store_id = store_copies.id AND check_at <= $1 AND ${notAwaitingRetry(job)} LIMIT 1) AS due
     WHERE readable`,
    [new Date()],
  );
  return stores.map(({ id }) => id);
}

/** The newest first, so that a refund which has just been made does not wait behind a backlog. */
export async function nextCheck(
  manager: EntityManager,
  storeId: string,
  job: Job,
): Promise<{ order_id: string; check_at: Date } | undefined> {
  const [next] = await manager.query<{ order_id: string; check_at: Date }[]>(
    `SELECT order_id, check_at FROM salla_facts WHERE store_id = $1 AND check_at <= $2 AND ${notAwaitingRetry(job)}
     ORDER BY check_at DESC LIMIT 1`,
    [storeId, new Date()],
  );
  return next;
}

/** The longer a check has been due, the longer it waits, from 10 seconds to an hour. */
export async function postponeCheck(manager: EntityManager, { store_id, order_id }: OrderRef): Promise<void> {
  await manager.query(
    `UPDATE salla_facts SET check_at = now() + least(interval '1 hour', interval '10 seconds' + 4 * (now() - check_at))
     WHERE store_id = $1 AND order_id = $2 AND check_at <= now()`,
    [store_id, order_id],
  );
}

/** A store's place in its sweep of Salla's lists. */
export interface Sweep {
  list: number;
  page: number;
  total: number;
  /** For each list, how many rows Salla counts that the last whole pass did not find. */
  unfound: Record<string, number>;
}

/** A store's first sweep is due once it has had a token. */
export async function storesWithSweepDue(manager: EntityManager): Promise<string[]> {
  const rows = await manager.query<{ store_id: string }[]>(
    `WITH first AS (
       INSERT INTO payment_sweeps (store_id)
       SELECT id FROM store_copies WHERE readable AND id NOT IN (SELECT store_id FROM payment_sweeps)
       ON CONFLICT DO NOTHING RETURNING store_id
     ) SELECT store_id FROM first UNION SELECT store_id FROM payment_sweeps WHERE due_at <= now()`,
  );
  return rows.map(({ store_id }) => store_id);
}

export async function dueSweep(manager: EntityManager, storeId: string): Promise<Sweep | undefined> {
  const sql = 'SELECT list, page, total, unfound FROM payment_sweeps WHERE store_id = $1 AND due_at <= now()';
  return (await manager.query<Sweep[]>(sql, [storeId]))[0];
}

export async function saveSweep(
  manager: EntityManager,
  storeId: string,
  sweep: Sweep,
  dueInMs: number,
): Promise<void> {
  await manager.query(
    `UPDATE payment_sweeps SET list = $2, page = $3, total = $4, unfound = $5, due_at = now() + $6 * interval '1 millisecond'
     WHERE store_id = $1`,
    [storeId, sweep.list, sweep.page, sweep.total, JSON.stringify(sweep.unfound), dueInMs],
  );
}

export async function countStored(manager: EntityManager, storeId: string, list: string): Promise<number> {
  const sql = `SELECT count(*)::int FROM salla_payments
    WHERE store_id = $1 AND CASE $2 WHEN 'invoices' THEN kind = 'invoice' ELSE kind = 'transaction' AND status = $2 END`;
  return (await manager.query<[{ count: number }]>(sql, [storeId, list]))[0].count;
}

export async function storedInvoiceIds(
  manager: EntityManager,
  storeId: string,
  ids: string[],
): Promise<string[]> {
  const sql = `SELECT id FROM salla_payments WHERE store_id = $1 AND kind = 'invoice' AND id = ANY ($2)`;
  return (await manager.query<{ id: string }[]>(sql, [storeId, ids])).map(({ id }) => id);
}
