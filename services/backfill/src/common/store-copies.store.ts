import type { Store } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';

const OF_EACH_STORE = `
  SELECT id AS store,
    CASE WHEN unavailable IS NULL THEN extract(epoch FROM now() - swept_through) END AS sanad_healing_lag_seconds,
    (SELECT count(*) FROM reads WHERE store_id = store_copies.id) AS sanad_order_reads_pending
  FROM store_copies`;

export const readStoreGauges = (manager: EntityManager): Promise<{ store: string }[]> =>
  manager.query(OF_EACH_STORE);

function whyUnavailable({ connection }: Store): string | null {
  const state = connection?.state ?? 'no_token';
  if (state === 'connected' || state === 'trial') return null;
  return (
    connection?.reason ??
    (state === 'checking' ? "The store's token is being checked" : 'The store has no token')
  );
}

/** Keeps the highest version. True if Salla can be called for the store now, and could not before. */
export async function copyStore(manager: EntityManager, store: Store, version: number): Promise<boolean> {
  const [copied] = await manager.query<{ opened: boolean }[]>(
    `WITH before AS (SELECT FROM store_copies WHERE id = $1 AND unavailable IS NULL AND version > 0)
     INSERT INTO store_copies AS copy (id, version, timezone, unavailable, swept_through) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (id) DO UPDATE SET version = $2, timezone = $3, unavailable = $4 WHERE copy.version < $2
     RETURNING unavailable IS NULL AND NOT EXISTS (SELECT FROM before) AS opened`,
    [store.id, version, store.timezone, whyUnavailable(store), store.connected_at],
  );
  return copied?.opened ?? false;
}

/** Whatever was put off while the store was paused is due at once. */
export async function wakeWork(manager: EntityManager, storeId: string): Promise<void> {
  await manager.query(
    `WITH sweep AS (UPDATE store_copies SET sweep_due_at = now(), correction_due_at = now() WHERE id = $1),
          runs AS (UPDATE backfills SET due_at = now() WHERE store_id = $1 AND state = 'running')
     UPDATE reads SET due_at = now(), failures = 0 WHERE store_id = $1 AND failures > 0`,
    [storeId],
  );
}
