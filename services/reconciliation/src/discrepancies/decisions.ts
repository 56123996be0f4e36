import type { EntityManager } from 'typeorm';
import { notAssignedTo, notJustCommented } from './decisions.store';
import type { Row } from './discrepancy';
import { addNotes } from './record';

/** What a person can say of discrepancies without touching any other service. */
export type Decision = { actor?: string } & (
  | { action: 'accept'; reason: string }
  | { action: 'assign'; assignee?: string }
  | { action: 'comment'; text: string; mayBeRepeat: boolean }
);

/** A repeat would only fill the history. */
async function changedBy(manager: EntityManager, decision: Decision, ids: string[]): Promise<string[]> {
  if (decision.action === 'assign') return notAssignedTo(manager, ids, decision.assignee ?? null);
  if (decision.action === 'comment' && decision.mayBeRepeat)
    return notJustCommented(manager, ids, decision.actor ?? 'api', decision.text);
  return ids;
}

/** Call with their rows locked. */
export async function decide(
  manager: EntityManager,
  rows: Pick<Row, 'id'>[],
  decision: Decision,
): Promise<void> {
  const { actor = 'api' } = decision;
  const ids = await changedBy(
    manager,
    decision,
    rows.map(({ id }) => id),
  );
  const note = (event: 'accepted' | 'assigned' | 'commented', text: string | null): Promise<void> =>
    addNotes(
      manager,
      ids.map((discrepancy_id) => ({ discrepancy_id, at: new Date(), event, actor, text })),
    );
  switch (decision.action) {
    case 'accept':
      await manager.query(
        `UPDATE discrepancies SET state = 'accepted', version = version + 1 WHERE id = ANY ($1)`,
        [ids],
      );
      return note('accepted', decision.reason);
    case 'assign':
      await manager.query('UPDATE discrepancies SET assignee = $2 WHERE id = ANY ($1)', [
        ids,
        decision.assignee,
      ]);
      return note('assigned', decision.assignee ?? null);
    case 'comment':
      return note('commented', decision.text);
  }
}
