import type { EntityManager } from 'typeorm';
import type { DiscrepancyRow } from '../discrepancies/discrepancy';
import type { Decision } from './decisions.store';

export interface BulkScope {
  id: string;
  action: Decision['action'] | 'fix';
  cause: string;
  /** Without it, the preview covers every store. */
  store?: string;
}

const PREVIEWED = `FROM previews JOIN discrepancies ON discrepancies.id = discrepancy_id
  WHERE previews.id = $1 AND action = $2 AND cause = $3 AND store_id = coalesce($4, store_id)`;
const parametersOf = ({ id, action, cause, store }: BulkScope): unknown[] => [id, action, cause, store];

export async function insertPreview(manager: EntityManager, preview: BulkScope): Promise<void> {
  await manager.query(
    `INSERT INTO previews SELECT $1, id, version, $2 FROM discrepancies WHERE state = 'open' AND cause = $3 AND store_id = coalesce($4, store_id)`,
    parametersOf(preview),
  );
}

/** Oldest first. `previewed` is the version that the discrepancy had when it was previewed. */
export function nextPreviewed(
  manager: EntityManager,
  preview: BulkScope,
  { limit, lock = false }: { limit: number; lock?: boolean },
): Promise<(DiscrepancyRow & { previewed: number })[]> {
  return manager.query(
    `SELECT discrepancies.*, previews.version AS previewed ${PREVIEWED} ORDER BY discrepancy_id LIMIT ${limit} ${lock ? 'FOR UPDATE' : ''}`,
    parametersOf(preview),
  );
}

export async function dropPreviewed(
  manager: EntityManager,
  preview: BulkScope,
  rows: DiscrepancyRow[],
): Promise<void> {
  const ids = rows.map(({ id }) => id);
  await manager.query('DELETE FROM previews WHERE id = $1 AND discrepancy_id = ANY ($2)', [preview.id, ids]);
}

export async function countPreviewed(manager: EntityManager, preview: BulkScope): Promise<number> {
  const query = `SELECT count(*)::int ${PREVIEWED}`;
  return (await manager.query<[{ count: number }]>(query, parametersOf(preview)))[0].count;
}
