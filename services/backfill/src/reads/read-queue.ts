import type { ReadReason } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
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
