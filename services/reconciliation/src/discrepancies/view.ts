import { type Caller, hasPermission } from '@sanad/access';
import type { Discrepancy, DiscrepancyWithHistory, HistoryEntry, ProposedFix } from '@sanad/extracts';
import { type Language, Problem, type Viewer } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import { commandFor, fillFor, kindOf } from '../kinds/kinds';
import type { Note, Row } from './discrepancy';

const HISTORY_ENTRIES = 200;

/** An error may quote the message that it failed on, and only the operator may read dead letters. */
const isMasked = ({ kind }: Row, caller: Caller): boolean =>
  kind === 'dead_letter' && !hasPermission(caller, 'operate');

export function proposedFix(row: Row, language: Language): ProposedFix {
  const { fix, command, permission, remedy } = kindOf(row);
  const apply = remedy && `sanad discrepancies fix ${row.id}`;
  return {
    description: fillFor(row, fix[language]),
    mode: !remedy ? 'by_hand' : remedy.isAutomatic && !row.fixed_at ? 'automatic' : 'on_request',
    permission: remedy?.permission ?? permission ?? null,
    command: command ? commandFor(row, command) : (apply ?? null),
  };
}

export function show(row: Row, { caller, language }: Viewer): Discrepancy {
  const { owner, subject, order_id } = row;
  return {
    id: row.id,
    store_id: row.store_id || null,
    kind: row.kind,
    title: fillFor(row, kindOf(row).title[language]),
    cause: row.cause,
    severity: row.severity,
    owner,
    subject: order_id && !subject.startsWith('order:') ? `order:${order_id}:${subject}` : subject,
    order_id,
    state: row.state,
    version: row.version,
    detail: isMasked(row, caller)
      ? `The ${owner} service could not handle it. The operator can see why`
      : row.detail,
    sides: row.sides,
    proposed_fix: proposedFix(row, language),
    assignee: row.assignee,
    opened_at: row.opened_at.toISOString(),
    closed_at: row.closed_at?.toISOString() ?? null,
    times_opened: row.times_opened,
  };
}

/** Each with its newest history, oldest first. */
export async function showWithHistory(
  manager: EntityManager,
  rows: Row[],
  viewer: Viewer,
): Promise<DiscrepancyWithHistory[]> {
  const notes = await manager.query<Note[]>(
    `SELECT newest.* FROM unnest($1::uuid[]) AS id, LATERAL (
       SELECT * FROM history WHERE discrepancy_id = id ORDER BY seq DESC LIMIT ${HISTORY_ENTRIES}
     ) AS newest ORDER BY seq`,
    [rows.map(({ id }) => id)],
  );
  return rows.map((row) => ({
    ...show(row, viewer),
    history: notes
      .filter(({ discrepancy_id }) => discrepancy_id === row.id)
      .map(({ at, event, actor, text }): HistoryEntry => {
        const isError = ['opened', 'changed', 'reopened', 'fix_failed'].includes(event);
        return {
          at: at.toISOString(),
          event,
          actor,
          text: isError && isMasked(row, viewer.caller) ? null : text,
        };
      }),
  }));
}

export async function readWithHistory(
  manager: EntityManager,
  which: { store?: string; id: string },
  viewer: Viewer,
): Promise<DiscrepancyWithHistory> {
  const [shown] = await showWithHistory(manager, [await findDiscrepancy(manager, which)], viewer);
  return shown as DiscrepancyWithHistory;
}

/** Without a store, any store's. */
export async function findDiscrepancy(
  manager: EntityManager,
  { store, id }: { store?: string; id: string },
  lock = '',
): Promise<Row> {
  const [row] = await manager.query<Row[]>(
    `SELECT * FROM discrepancies WHERE id = $1 AND store_id = coalesce($2, store_id) ${lock}`,
    [id, store],
  );
  if (!row) throw Problem.notFound(`discrepancy ${id}`);
  return row;
}

/** A 409 with the new facts, unless it is open and as the caller saw it. */
export function checkUnchanged(row: Row, version: number, viewer: Viewer): void {
  const current = show(row, viewer);
  if (row.state !== 'open') throw new Problem(409, 'not_open', `It is ${row.state}`, { current });
  if (row.version !== version)
    throw new Problem(
      409,
      'facts_changed',
      `It has changed since version ${version}. Now: ${current.detail}`,
      { current },
    );
}
