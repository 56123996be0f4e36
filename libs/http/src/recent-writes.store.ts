import type { Instant } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';

/** Locks until the transaction ends, so that the second of two concurrent requests sees the first. */
export async function lockIdentity(manager: EntityManager, storeId: string, identity: string): Promise<void> {
  await manager.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`${storeId} ${identity}`]);
}

/** Oldest first. */
export async function recentWrites(
  manager: EntityManager,
  storeId: string,
  identity: string,
  windowMs: number,
): Promise<{ id: string; at: Instant }[]> {
  const rows = await manager.query<{ result_id: string; written_at: Date }[]>(
    `SELECT result_id, written_at FROM recent_writes
     WHERE store_id = $1 AND identity = $2 AND written_at > now() - $3 * interval '1 millisecond' ORDER BY written_at`,
    [storeId, identity, windowMs],
  );
  return rows.map(({ result_id, written_at }) => ({ id: result_id, at: written_at.toISOString() }));
}

export async function addRecentWrite(
  manager: EntityManager,
  storeId: string,
  identity: string,
  resultId: string,
): Promise<void> {
  await manager.query(
    `INSERT INTO recent_writes (store_id, identity, result_id, written_at) VALUES ($1, $2, $3, now())
     ON CONFLICT (store_id, identity, result_id) DO UPDATE SET written_at = excluded.written_at`,
    [storeId, identity, resultId],
  );
}
