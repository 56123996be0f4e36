import type { Instant } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';

/** With a wait that doubles each time, the last try comes after Salla's cache has lapsed. */
const TRIES = 7;

const MAX_ORDERS = 5_000;

export interface Unlocated {
  store_id: string;
  order_id: string;
  placed_at: Instant;
}

export async function queueUnlocated(manager: EntityManager, orders: Unlocated[]): Promise<void> {
  const rows = rowSet<Unlocated>({ store_id: 'text', order_id: 'text', placed_at: 'timestamptz' }, orders);
  await manager.query(
    `INSERT INTO unlocated (${rows.names}) ${rows.select} ON CONFLICT DO NOTHING`,
    rows.parameters,
  );
}

/** A condition on `store_copies`. */
export const HAS_UNLOCATED = `locate_after <= now()
  AND EXISTS (SELECT FROM unlocated WHERE store_id = store_copies.id AND due_at <= now())`;

/** Drops the orders that were found or have used up their tries, and makes the others wait twice as long. */
export async function saveLocatorRun(
  manager: EntityManager,
  storeId: string,
  run: { tried: string[]; found: string[]; oldest: Date; startedAt: Date; restMs: number },
): Promise<void> {
  const rest = `$2 * interval '1 millisecond'`;
  // The pause lets new orders gather. Older ones that have yet to be tried need not wait for that.
  const unlessBehind = `CASE WHEN NOT EXISTS (
    SELECT FROM unlocated WHERE store_id = $1 AND tries = 0 AND placed_at < $5
  ) THEN ${rest} END`;
  await manager.query(
    `WITH rested AS (UPDATE store_copies SET locate_after = now() + greatest(${unlessBehind}, now() - $4) WHERE id = $1)
     UPDATE unlocated SET tries = tries + 1, due_at = now() + ${rest} * 2 ^ tries
     WHERE store_id = $1 AND order_id = ANY ($3)`,
    [storeId, run.restMs, run.tried, run.startedAt, run.oldest],
  );
  await manager.query(
    `DELETE FROM unlocated WHERE store_id = $1 AND (order_id = ANY ($2) OR tries >= ${TRIES})`,
    [storeId, run.found],
  );
}

export const findUnlocated = (
  manager: EntityManager,
  storeId: string,
): Promise<{ order_id: string; placed_at: Date }[]> =>
  manager.query(
    `WITH due AS (
         SELECT order_id, placed_at FROM unlocated WHERE store_id = $1 AND due_at <= now()
           AND EXISTS (SELECT FROM store_copies WHERE id = $1 AND locate_after <= now())
       )
       SELECT * FROM due WHERE placed_at > (SELECT max(placed_at) FROM due) - interval '2 days'
       ORDER BY placed_at DESC LIMIT ${MAX_ORDERS}`,
    [storeId],
  );

const AT_ONCE = 32;

export interface Probe {
  id: string;
  order_id: string;
  reference: string;
  branches: string[];
}

/** `listed` is null if Salla does not filter as asked. */
export type ProbeAnswer = { listed: string[] | null; at: Instant } | { failure: string };

const WAITING = 'answer IS NULL AND wanted_until > now()';

/** A condition on `store_copies`. */
export const HAS_PROBES = `EXISTS (SELECT FROM branch_probes WHERE store_id = store_copies.id AND ${WAITING})`;

export const findWaitingProbes = (
  manager: EntityManager,
  storeId: string,
): Promise<(Probe & { turn: number })[]> =>
  manager.query(
    `SELECT * FROM branch_probes WHERE store_id = $1 AND ${WAITING} ORDER BY id LIMIT ${AT_ONCE}`,
    [storeId],
  );

export const saveProbeAnswer = (manager: EntityManager, probeId: string, answer: string): Promise<unknown> =>
  manager.query('UPDATE branch_probes SET answer = $2 WHERE id = $1', [probeId, answer]);

export const requestProbe = (manager: EntityManager, storeId: string, probe: Probe): Promise<unknown> =>
  manager.query(
    `INSERT INTO branch_probes (id, store_id, order_id, reference, branches, turn, wanted_until)
     SELECT $1, $2, $3, $4, $5, coalesce(max(turn), 0) + 1, now() + interval '30 seconds'
     FROM branch_probes WHERE store_id = $2 AND order_id = $3
     ON CONFLICT (id) DO UPDATE SET wanted_until = excluded.wanted_until`,
    [probe.id, storeId, probe.order_id, probe.reference, probe.branches],
  );

/** The probes of a store that cannot be called never run, so the reason for that is their answer. */
export async function readProbeAnswer(manager: EntityManager, id: string): Promise<ProbeAnswer | null> {
  const [row] = await manager.query<{ answer: ProbeAnswer | null }[]>(
    `SELECT coalesce(answer, CASE WHEN unavailable IS NOT NULL THEN json_build_object('failure', unavailable) END) AS answer
     FROM branch_probes JOIN store_copies ON store_copies.id = store_id WHERE branch_probes.id = $1`,
    [id],
  );
  return row?.answer ?? null;
}
