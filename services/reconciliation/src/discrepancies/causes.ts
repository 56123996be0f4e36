import type { Discrepancy } from '@sanad/extracts';
import type { Viewer } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import type { Row } from './discrepancy';
import { show } from './view';

const MAX_CAUSES = 200;

export interface CauseView extends Pick<Discrepancy, 'cause' | 'kind' | 'severity'> {
  count: number;
  /** The one that has been open longest. */
  oldest: Discrepancy;
}

/** What is open, grouped: serious causes first, and then the largest. Without a store, of every store. */
export async function causesOf(
  manager: EntityManager,
  storeId: string | undefined,
  viewer: Viewer,
): Promise<CauseView[]> {
  const rows = await manager.query<(Row & { count: number; is_serious: boolean })[]>(
    `SELECT discrepancies.*, count, is_serious FROM (
       SELECT count(*)::int, bool_or(severity = 'serious') AS is_serious, (array_agg(id ORDER BY opened_at))[1] AS id
       FROM discrepancies WHERE state = 'open' AND ($1::text IS NULL OR store_id = $1) GROUP BY cause
     ) AS causes JOIN discrepancies USING (id) ORDER BY is_serious DESC, count DESC, cause LIMIT ${MAX_CAUSES}`,
    [storeId],
  );
  return rows.map((row) => {
    const { cause, kind, count, is_serious } = row;
    return { cause, kind, severity: is_serious ? 'serious' : 'warning', count, oldest: show(row, viewer) };
  });
}
