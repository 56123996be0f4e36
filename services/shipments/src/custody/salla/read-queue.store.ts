import type { Instant } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { Job } from '@sanad/jobs';
import type { EntityManager } from 'typeorm';

/** A shipment's details or its tracking history, or all the shipments of an order. */
export interface Read {
  kind: 'shipment' | 'tracking' | 'order';
  id: string;
  /** At once by default. */
  inMs?: number;
  /** It may settle a write whose outcome has been unknown since then. Those go first, oldest first. */
  unknownSince?: Instant;
}

/** At most one of each is pending. It waits while Sanad cannot call the store. */
export async function askForReads(manager: EntityManager, storeId: string, reads: Read[]): Promise<void> {
  if (reads.length === 0) return;
  const rows = rowSet<Read>(
    { kind: 'text', id: 'text', inMs: 'bigint', unknownSince: 'timestamptz' },
    reads,
    2,
  );
  await manager.query(
    `INSERT INTO reads (store_id, kind, id, due_at, unknown_since)
     SELECT $1, kind, id, now() + min(coalesce("inMs", 0)) * interval '1 millisecond', min("unknownSince")
     FROM (${rows.select}) AS given GROUP BY 2, 3
     ON CONFLICT (store_id, kind, id) DO UPDATE SET asks = reads.asks + 1, due_at = least(reads.due_at, excluded.due_at),
       unknown_since = least(reads.unknown_since, excluded.unknown_since)`,
    [storeId, ...rows.parameters],
  );
}

export const finishRead = (
  manager: EntityManager,
  storeId: string,
  read: Read & { asks: number },
): Promise<unknown> =>
  manager.query('DELETE FROM reads WHERE store_id = $1 AND kind = $2 AND id = $3 AND asks = $4', [
    storeId,
    read.kind,
    read.id,
    read.asks,
  ]);

export const postponeRead = (
  manager: EntityManager,
  storeId: string,
  read: Read & { asks: number },
): Promise<unknown> =>
  manager.query(
    `UPDATE reads SET failures = failures + 1, due_at = now() + 2 ^ least(failures, 14) * interval '1 second' WHERE store_id = $1 AND kind = $2 AND id = $3`,
    [storeId, read.kind, read.id],
  );

const isDue = (job: Job): string => `due_at <= now() AND ${job.notWaiting('store_id', `kind || ':' || id`)}`;

export async function storesWithDueReads(manager: EntityManager, job: Job): Promise<string[]> {
  const stores = await manager.query<{ id: string }[]>(
    `SELECT id FROM store_copies, LATERAL (SELECT FROM reads WHERE store_id = store_copies.id AND ${isDue(job)} LIMIT 1) AS next
     WHERE can_call`,
  );
  return stores.map(({ id }) => id);
}

/** The first row is the read to make next. */
export function findDueReads(
  manager: EntityManager,
  job: Job,
  storeId: string,
): Promise<(Read & { asks: number })[]> {
  const due = `SELECT kind, id, asks FROM reads WHERE store_id = $1 AND ${isDue(job)}`;
  return manager.query(
    `(${due} AND unknown_since IS NOT NULL ORDER BY unknown_since LIMIT 1) UNION ALL (${due} ORDER BY due_at LIMIT 1)`,
    [storeId],
  );
}
