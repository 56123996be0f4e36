import { SHORT_REPEAT_WINDOW_MS } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import type { DiscrepancyRow, HistoryRow } from '../discrepancies/discrepancy';
import { addHistory } from '../discrepancies/record-findings.store';

/** What a person can do with a discrepancy without calling another service. */
export type Decision = { actor?: string } & (
  | { action: 'accept'; reason: string }
  | { action: 'assign'; assignee?: string }
  | { action: 'comment'; text: string; mayBeRepeat: boolean }
);

/** Call with the rows locked. Repeating an assignment, or a recent comment, adds nothing to the history. */
export async function saveDecision(
  manager: EntityManager,
  rows: DiscrepancyRow[],
  decision: Decision,
): Promise<void> {
  const { actor = 'api' } = decision;
  const ids = rows.map(({ id }) => id);
  const log = (changed: { id: string }[], event: HistoryRow['event'], text: string | null): Promise<void> =>
    addHistory(
      manager,
      changed.map(({ id }) => ({ discrepancy_id: id, at: new Date(), event, actor, text })),
    );

  switch (decision.action) {
    case 'accept':
      await manager.query(
        `UPDATE discrepancies SET state = 'accepted', version = version + 1 WHERE id = ANY ($1)`,
        [ids],
      );
      return log(rows, 'accepted', decision.reason);
    case 'assign': {
      const [changed] = await manager.query<[{ id: string }[], number]>(
        'UPDATE discrepancies SET assignee = $2 WHERE id = ANY ($1) AND assignee IS DISTINCT FROM $2 RETURNING id',
        [ids, decision.assignee],
      );
      return log(changed, 'assigned', decision.assignee ?? null);
    }
    case 'comment': {
      if (!decision.mayBeRepeat) return log(rows, 'commented', decision.text);
      const withoutComment = await manager.query<{ id: string }[]>(
        `SELECT id FROM unnest($1::uuid[]) AS id WHERE NOT EXISTS (
           SELECT FROM history WHERE discrepancy_id = id AND event = 'commented' AND actor = $2 AND text = $3 AND at > $4
         )`,
        [ids, actor, decision.text, new Date(Date.now() - SHORT_REPEAT_WINDOW_MS)],
      );
      return log(withoutComment, 'commented', decision.text);
    }
  }
}
