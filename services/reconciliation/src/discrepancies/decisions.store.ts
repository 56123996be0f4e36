import { SHORT_REPEAT_WINDOW_MS } from '@sanad/http';
import type { EntityManager } from 'typeorm';

export async function notAssignedTo(
  manager: EntityManager,
  ids: string[],
  assignee: string | null,
): Promise<string[]> {
  const rows = await manager.query<{ id: string }[]>(
    'SELECT id FROM discrepancies WHERE id = ANY ($1) AND assignee IS DISTINCT FROM $2',
    [ids, assignee],
  );
  return rows.map(({ id }) => id);
}

/** Those that have not had this comment from this person within the repeat window. */
export async function notJustCommented(
  manager: EntityManager,
  ids: string[],
  actor: string,
  text: string,
): Promise<string[]> {
  const rows = await manager.query<{ id: string }[]>(
    `SELECT id FROM unnest($1::uuid[]) AS id WHERE NOT EXISTS (
       SELECT FROM history WHERE discrepancy_id = id AND event = 'commented' AND actor = $2 AND text = $3 AND at > $4
     )`,
    [ids, actor, text, new Date(Date.now() - SHORT_REPEAT_WINDOW_MS)],
  );
  return rows.map(({ id }) => id);
}
