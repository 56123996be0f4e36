import type { Job } from '@sanad/jobs';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from '../order/orders.store';
import type { OrderToMove } from './plan-moves';
import type { Move } from './relocation';

const OPEN = `store_id = $1 AND snapshot ->> 'channel' IS NULL AND snapshot ->> 'activity' = 'open'
  AND status IN ('awaiting_payment', 'under_review', 'in_progress', 'ready_to_ship', 'unknown')`;

/** Salla's open orders with units at the branch and no unsettled relocation, oldest first. */
export const openOrdersAt = (manager: EntityManager, storeId: string, branch: string, limit: number) =>
  manager.query<(OrderToMove & { version: number })[]>(
    `SELECT id, version, snapshot, contact FROM orders WHERE ${OPEN}
       AND (snapshot ->> 'branch_id' = $2 OR (snapshot -> 'allocation')::jsonb @> jsonb_build_array(jsonb_build_object('branch_id', $2::text)))
       AND id NOT IN (SELECT subject FROM remote_writes WHERE kind = 'relocation' AND store_id = $1 AND due_at IS NOT NULL)
     ORDER BY listed_at, id LIMIT ${limit}`,
    [storeId, branch],
  );

export async function countUnlocated(manager: EntityManager, storeId: string): Promise<number> {
  const query = `SELECT count(*)::int FROM orders WHERE ${OPEN} AND snapshot ->> 'branch_id' IS NULL`;
  return (await manager.query<[{ count: number }]>(query, [storeId]))[0].count;
}

export const queuedMoves = (manager: EntityManager, storeId: string) =>
  manager.query<(OrderToMove & { intent: Move })[]>(
    `SELECT orders.id, snapshot, contact, intent FROM remote_writes JOIN orders ON (orders.store_id, orders.id) = (remote_writes.store_id, subject)
     WHERE kind = 'relocation' AND orders.store_id = $1 AND remote_writes.due_at IS NOT NULL AND state = 'prepared'`,
    [storeId],
  );

export const nextShortPick = (manager: EntityManager, job: Job) =>
  manager.query<OrderRef[]>(
    `SELECT store_id, order_id FROM fulfillments
     WHERE wants_reallocation AND ${job.notWaiting('store_id', `'order:' || order_id`)} ORDER BY random() LIMIT 1`,
  );
