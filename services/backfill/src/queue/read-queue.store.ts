import type { ReadReason } from '@sanad/contracts';
import { queryFirst, queryOne, rowSet } from '@sanad/database';
import type { Job } from '@sanad/jobs';
import type { Cause } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';

/** Most urgent first. `changed`: the list hints at a change. `old`: a person asked for every order's details. */
export const RANKS = {
  needed: 1,
  changed: 2,
  recheck: 3,
  unknown: 3,
  viewed: 4,
  open: 11,
  recent: 12,
  old: 13,
  idle: 14,
};

/** The first and last rank that each lane serves. */
export const LANE_RANKS = { reconciliation: [1, 10], historical: [11, 20] } as const;

export interface ReadRequest {
  store_id: string;
  order_id: string;
  reason: ReadReason | 'changed' | 'old';
  cause: Cause;
}

/** An order has at most one pending read, at the most urgent rank that it was asked for. */
export async function queueReads(manager: EntityManager, requests: ReadRequest[]): Promise<void> {
  const rows = rowSet(
    { store_id: 'text', order_id: 'text', rank: 'int', cause: 'json' },
    requests.map(({ store_id, order_id, reason, cause }) => ({
      store_id,
      order_id,
      rank: RANKS[reason],
      cause: JSON.stringify(cause),
    })),
  );
  await manager.query(
    `INSERT INTO reads AS pending (${rows.names})
     SELECT DISTINCT ON (store_id, order_id) * FROM (${rows.select}) AS asked ORDER BY store_id, order_id, rank
     ON CONFLICT (store_id, order_id) DO UPDATE SET rank = least(pending.rank, excluded.rank), asks = pending.asks + 1`,
    rows.parameters,
  );
}

/** Their marks go too, so that the next backfill publishes their rows again, and their details are asked for anew. */
export async function dropHistoryReads(manager: EntityManager, storeId: string): Promise<void> {
  await manager.query(
    `WITH dropped AS (DELETE FROM reads WHERE store_id = $1 AND rank BETWEEN $2 AND $3 RETURNING order_id)
     UPDATE order_marks SET row_digest = NULL WHERE store_id = $1 AND order_id IN (SELECT order_id FROM dropped)`,
    [storeId, RANKS.open, RANKS.old],
  );
}

export const countPendingDetails = (manager: EntityManager, storeId: string): Promise<{ pending: number }> =>
  queryOne(
    manager,
    'SELECT count(*)::int AS pending FROM reads WHERE store_id = $1 AND rank BETWEEN $2 AND $3',
    [storeId, LANE_RANKS.historical[0], RANKS.old],
  );

export const readSweptThrough = (
  manager: EntityManager,
  storeId: string,
  lagMs: number,
  sweepMs: number,
): Promise<{ through: Date } | undefined> =>
  queryFirst(
    manager,
    `SELECT least(swept_through, (
         SELECT min(due_at) - $3 * interval '1 millisecond' FROM reads
         WHERE store_id = $1 AND rank <= ${RANKS.changed} AND failures = 0
       ), (
         SELECT min(placed_at) FROM unlocated WHERE store_id = $1
       )) - $2 * interval '1 millisecond' AS through FROM store_copies WHERE id = $1`,
    [storeId, lagMs, sweepMs],
  );

/** Enough to fill the largest plan's allowance at half a second a call. */
const AT_ONCE = 4;

export type ReadLane = keyof typeof LANE_RANKS;

export interface Pending {
  store_id: string;
  order_id: string;
  rank: number;
  asks: number;
  failures: number;
  cause: Cause;
  details_digest: string | null;
}

/** The list comes first: history's details wait while a backfill has pages to read, and while one is paused. */
const DETAILS_WAIT = `EXISTS (
  SELECT FROM backfills WHERE store_id = store_copies.id AND kind = 'history' AND (state = 'running' OR paused)
    AND (paused OR stage = 'windows' AND due_at <= now())
)`;

const dueIn = (lane: ReadLane, job: Job): string =>
  `rank BETWEEN ${LANE_RANKS[lane].join(' AND ')} AND due_at <= now() AND ${job.notWaiting('store_id', `'order:' || order_id`)}`;

export const findStoresWithDueReads = (
  manager: EntityManager,
  lane: ReadLane,
  job: Job,
): Promise<{ id: string }[]> =>
  manager.query(
    `SELECT id FROM store_copies,
       LATERAL (SELECT FROM reads WHERE store_id = store_copies.id AND ${dueIn(lane, job)} ORDER BY rank, due_at LIMIT 1) AS next
       WHERE unavailable IS NULL ${lane === 'historical' ? `AND NOT ${DETAILS_WAIT}` : ''}`,
  );

export const findDueReads = (
  manager: EntityManager,
  lane: ReadLane,
  job: Job,
  storeId: string,
): Promise<Pending[]> =>
  manager.query(
    `SELECT *, (SELECT details_digest FROM order_marks WHERE store_id = $1 AND order_id = reads.order_id)
       FROM reads WHERE store_id = $1 AND ${dueIn(lane, job)} ORDER BY rank, due_at LIMIT ${AT_ONCE}`,
    [storeId],
  );

export const finishRead = (
  manager: EntityManager,
  storeId: string,
  orderId: string,
  asks: number,
): Promise<unknown> =>
  manager.query('DELETE FROM reads WHERE store_id = $1 AND order_id = $2 AND asks = $3', [
    storeId,
    orderId,
    asks,
  ]);

export const postponeRead = (
  manager: EntityManager,
  storeId: string,
  orderId: string,
  seconds: number,
): Promise<unknown> =>
  manager.query(
    `UPDATE reads SET failures = failures + 1, due_at = now() + $3 * interval '1 second' WHERE store_id = $1 AND order_id = $2`,
    [storeId, orderId, seconds],
  );
