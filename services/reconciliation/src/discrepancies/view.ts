import { type Caller, hasPermission } from '@sanad/access';
import type { Discrepancy, DiscrepancyWithHistory, HistoryEntry, ProposedFix } from '@sanad/extracts';
import type { Language, Viewer } from '@sanad/http';
import { type Refusal, refuse } from '@sanad/refusals';
import { commandFor, fillFor, kindOf } from '../kinds/kinds';
import type { DiscrepancyRow, HistoryRow } from './discrepancy';

/** An error may quote the message that it failed on, and only the operator may read dead letters. */
const isMasked = ({ kind }: DiscrepancyRow, caller: Caller): boolean =>
  kind === 'dead_letter' && !hasPermission(caller, 'operate');

export function proposedFix(row: DiscrepancyRow, language: Language): ProposedFix {
  const { fix, command, permission, request } = kindOf(row);
  const apply = request && `sanad discrepancies fix ${row.id}`;
  return {
    description: fillFor(row, fix[language]),
    mode: !request ? 'by_hand' : request.isAutomatic && !row.fixed_at ? 'automatic' : 'on_request',
    permission: request?.permission ?? permission ?? null,
    command: command ? commandFor(row, command) : (apply ?? null),
  };
}

export function discrepancyView(row: DiscrepancyRow, { caller, language }: Viewer): Discrepancy {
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
      ? `The ${owner} service could not process a message. Sanad's operator can see why`
      : row.detail,
    sides: row.sides,
    proposed_fix: proposedFix(row, language),
    assignee: row.assignee,
    opened_at: row.opened_at.toISOString(),
    closed_at: row.closed_at?.toISOString() ?? null,
    times_opened: row.times_opened,
  };
}

export function viewWithHistory(
  row: DiscrepancyRow,
  history: HistoryRow[],
  viewer: Viewer,
): DiscrepancyWithHistory {
  return {
    ...discrepancyView(row, viewer),
    history: history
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
  };
}

/** Null if the discrepancy is open and at the version that the caller saw. A refusal carries its current facts. */
export function refuseIfChanged(row: DiscrepancyRow, version: number, viewer: Viewer): Refusal | null {
  const current = discrepancyView(row, viewer);
  if (row.state !== 'open') return refuse('discrepancy_not_open', { state: row.state }, { current });
  return row.version === version
    ? null
    : refuse('discrepancy_changed', { version, detail: current.detail }, { current });
}
