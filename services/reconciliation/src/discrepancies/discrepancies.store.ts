import { Problem } from '@sanad/http';
import { BATCH_RECORDS, type DiscrepancyKind } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { type DiscrepancyRow, type HistoryRow, SELF } from './discrepancy';

const MAX_CAUSES = 200;
const MAX_OF_ONE_ORDER = 50;
const HISTORY_ENTRIES = 200;
const FILTERS = ['severity', 'kind', 'cause', 'owner', 'order_id', 'assignee'] as const;

/** Without a store, it means a discrepancy of any store. */
export interface DiscrepancyKey {
  store?: string;
  id: string;
}

export async function findDiscrepancy(
  manager: EntityManager,
  { store, id }: DiscrepancyKey,
  { lock = false } = {},
): Promise<DiscrepancyRow> {
  const [row] = await manager.query<DiscrepancyRow[]>(
    `SELECT * FROM discrepancies WHERE id = $1 AND store_id = coalesce($2, store_id) ${lock ? 'FOR UPDATE' : ''}`,
    [id, store],
  );
  if (!row) throw Problem.of('discrepancy_not_found', { id });
  return row;
}

/** Newest first. `state` may be `any`. */
export function listDiscrepancies(
  manager: EntityManager,
  filter: Partial<Record<(typeof FILTERS)[number] | 'store' | 'state', string>>,
  before: string | null,
  limit: number,
): Promise<DiscrepancyRow[]> {
  return manager.query(
    `SELECT * FROM discrepancies WHERE ($1::text IS NULL OR store_id = $1) AND ($2 = 'any' OR state = $2) AND ($3::uuid IS NULL OR id < $3)
       AND ${FILTERS.map((name, at) => `($${at + 4}::text IS NULL OR ${name} = $${at + 4})`).join(' AND ')}
     ORDER BY id DESC LIMIT ${limit}`,
    [filter.store, filter.state ?? 'open', before, ...FILTERS.map((name) => filter[name])],
  );
}

/** The oldest open discrepancy of each cause: serious causes first, and then the largest. */
export function listCauses(
  manager: EntityManager,
  storeId: string | undefined,
): Promise<(DiscrepancyRow & { count: number; is_serious: boolean })[]> {
  return manager.query(
    `SELECT discrepancies.*, count, is_serious FROM (
       SELECT count(*)::int, bool_or(severity = 'serious') AS is_serious, (array_agg(id ORDER BY opened_at))[1] AS id
       FROM discrepancies WHERE state = 'open' AND ($1::text IS NULL OR store_id = $1) GROUP BY cause
     ) AS causes JOIN discrepancies USING (id)
     ORDER BY is_serious DESC, count DESC, cause LIMIT ${MAX_CAUSES}`,
    [storeId],
  );
}

/** Open ones first. */
export const listOfOrder = (
  manager: EntityManager,
  storeId: string,
  orderId: string,
): Promise<DiscrepancyRow[]> =>
  manager.query(
    `SELECT * FROM discrepancies WHERE store_id = $1 AND order_id = $2 ORDER BY state <> 'open', id LIMIT ${MAX_OF_ONE_ORDER}`,
    [storeId, orderId],
  );

export const unclosedOfOrders = (
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<DiscrepancyRow[]> =>
  manager.query(
    `SELECT * FROM discrepancies WHERE store_id = $1 AND order_id = ANY ($2) AND state <> 'closed'`,
    [storeId, orderIds],
  );

export const unclosedWithoutStore = (
  manager: EntityManager,
  kind: DiscrepancyKind,
): Promise<DiscrepancyRow[]> =>
  manager.query(`SELECT * FROM discrepancies WHERE store_id = '' AND kind = $1 AND state <> 'closed'`, [
    kind,
  ]);

/** Leaves out what an owner cannot list: `records_missed`, which is reported only once, and this service's own comparisons. */
export function notReportedSince(
  manager: EntityManager,
  owner: string,
  storeId: string | undefined,
  since: Date,
): Promise<DiscrepancyRow[]> {
  return manager.query(
    `SELECT * FROM discrepancies WHERE owner = $1 AND ($2::text IS NULL OR store_id IN ($2, '')) AND state <> 'closed'
       AND heard_at < $3 AND kind <> 'records_missed' AND (owner <> '${SELF}' OR kind = 'dead_letter') LIMIT ${BATCH_RECORDS}`,
    [owner, storeId, since],
  );
}

/** Each discrepancy's newest entries, oldest first. */
export async function readHistory(manager: EntityManager, rows: DiscrepancyRow[]): Promise<HistoryRow[]> {
  if (rows.length === 0) return [];
  return manager.query(
    `SELECT newest.* FROM unnest($1::uuid[]) AS id, LATERAL (
       SELECT * FROM history WHERE discrepancy_id = id ORDER BY seq DESC LIMIT ${HISTORY_ENTRIES}
     ) AS newest ORDER BY seq`,
    [rows.map(({ id }) => id)],
  );
}

/** Takes the discrepancy's next version. False if somebody else already has. */
export async function claimForFix(manager: EntityManager, { id, version }: DiscrepancyRow): Promise<boolean> {
  const claim = `UPDATE discrepancies SET version = version + 1 WHERE id = $1 AND version = $2 AND state = 'open'`;
  const [, updated] = await manager.query<[unknown, number]>(claim, [id, version]);
  return updated > 0;
}

export const markFixed = (manager: EntityManager, id: string): Promise<unknown> =>
  manager.query('UPDATE discrepancies SET fixed_at = now() WHERE id = $1', [id]);
