import type { Instant } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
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
