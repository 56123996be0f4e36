import { type Columns, rowSet } from '@sanad/database';
import { type OutboxRow, outboxRowSet } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import type { Delivery } from './delivery.entity';

type DeliveryRow = Omit<Delivery, 'attempts' | 'received_at'> & { digest: string; received_at: string };

const COLUMNS: Columns<DeliveryRow> = {
  id: 'uuid',
  digest: 'text',
  received_at: 'timestamptz',
  store_id: 'text',
  event: 'text',
  outcome: 'text',
  cause: 'text',
  sealed_body: 'bytea',
};

/** One statement, so one round trip and one flush. Returns the ids that were not repeats, nor an erased store's. */
export async function insertDeliveries(
  manager: EntityManager,
  deliveryRows: DeliveryRow[],
  outboxRows: OutboxRow[],
): Promise<Set<string>> {
  // Two batches that hold the same repeats must meet them in the same order, or they deadlock.
  const deliveries = rowSet(
    COLUMNS,
    deliveryRows.toSorted((a, b) => (a.digest < b.digest ? -1 : a.digest > b.digest ? 1 : 0)),
  );
  const records = outboxRowSet(outboxRows, deliveries.parameters.length + 1);
  const stored = await manager.query<{ id: string }[]>(
    `WITH stored AS (
       INSERT INTO deliveries (${deliveries.names}) ${deliveries.select}
       WHERE coalesce(store_id, '') NOT IN (SELECT id FROM erased_stores) ON CONFLICT (digest) DO NOTHING RETURNING id
     ), queued AS (
       INSERT INTO outbox (${records.names}) ${records.select} WHERE causationid = ANY (ARRAY(SELECT id::text FROM stored))
     )
     SELECT id FROM stored`,
    [...deliveries.parameters, ...records.parameters],
  );
  return new Set(stored.map(({ id }) => id));
}
