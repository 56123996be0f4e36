import type { Finding, Instant, Side } from '@sanad/contracts';
import type { Discrepancy, HistoryEntry } from '@sanad/extracts';
import { hash } from 'node:crypto';
import { v7 as uuidv7 } from 'uuid';

/** The `owner` of what this service finds itself. */
export const SELF = 'reconciliation';

/** A service's report that a finding is open, or has ended. */
export interface FindingReport extends Omit<Finding, 'outcome'> {
  store_id: string;
  isOpen: boolean;
  outcome?: string | null;
  /** When it opened or ended. Now by default. */
  at?: Instant;
}

/** A discrepancy as it is stored. */
export interface DiscrepancyRow extends Pick<
  Discrepancy,
  | 'id'
  | 'kind'
  | 'subject'
  | 'order_id'
  | 'owner'
  | 'severity'
  | 'cause'
  | 'detail'
  | 'sides'
  | 'state'
  | 'version'
  | 'assignee'
  | 'times_opened'
> {
  store_id: string;
  ref: string | null;
  opened_at: Date;
  closed_at: Date | null;
  /** When a report last named it, even one that changed nothing. */
  heard_at: Date;
  fixed_at: Date | null;
  alert_id: string | null;
}

export type HistoryRow = Omit<HistoryEntry, 'at'> & { discrepancy_id: string; at: Date };

export const keyOf = ({
  store_id,
  kind,
  subject,
}: Pick<DiscrepancyRow, 'store_id' | 'kind' | 'subject'>): string =>
  JSON.stringify([store_id, kind, subject]);

/** An error's ids, numbers and quoted values differ from one message to the next, and its fault does not. */
const errorPattern = (error: string): string => error.replace(/: ".*|[\w-]*\d[\w.-]*/gs, '#');

/** Its kind, and whatever else tells two incidents of that kind apart: a fault, a system, a step or a job. */
export function causeOf({
  kind,
  subject,
  owner,
  detail,
}: Pick<DiscrepancyRow, 'kind' | 'subject' | 'owner' | 'detail'>): string {
  const variant =
    kind === 'dead_letter'
      ? `${owner} ${errorPattern(detail)}`
      : /(?:^|:)(?:system|step|service|job):([^:]+)/.exec(subject)?.[1];
  return variant === undefined ? kind : `${kind}.${hash('sha256', variant).slice(0, 8)}`;
}

const valuesOf = (sides: Side[]): string => sides.map(({ source, value }) => `${source} ${value}`).join();

/** Applies a report to its stored discrepancy, or creates one. `note` is the history entry, if anything changed. */
export function applyReport(
  stored: DiscrepancyRow | undefined,
  report: FindingReport,
  now: Date,
): { row: DiscrepancyRow; note: HistoryRow | null } {
  const { store_id, kind, subject, owner, detail, ref, isOpen, outcome = null } = report;
  const at = report.at && Date.parse(report.at) ? new Date(report.at) : now;
  const facts = {
    owner,
    detail,
    ref,
    sides: report.sides ?? [],
    cause: causeOf(report),
    order_id: report.order_id ?? stored?.order_id ?? null,
    severity: report.severity === 'warning' ? ('warning' as const) : ('serious' as const),
  };
  const opening = { state: 'open', opened_at: at, closed_at: null, fixed_at: null, alert_id: null } as const;
  const previous: DiscrepancyRow = stored ?? {
    id: uuidv7(),
    store_id,
    kind,
    subject,
    ...facts,
    ...opening,
    version: 0,
    times_opened: 1,
    assignee: null,
    heard_at: now,
  };
  const next = (
    event: HistoryRow['event'],
    changes: Partial<DiscrepancyRow>,
    text: string | null = detail,
  ) => ({
    row: { ...previous, ...changes, version: previous.version + 1, heard_at: now },
    note: { discrepancy_id: previous.id, at, event, actor: owner, text },
  });
  // Not every report has these, so a repeat may fill them in.
  const known = { order_id: facts.order_id, sides: previous.sides.length > 0 ? previous.sides : facts.sides };
  const same = { row: { ...previous, ...known, heard_at: now }, note: null };

  if (!isOpen)
    return previous.state === 'closed' ? same : next('closed', { state: 'closed', closed_at: at }, outcome);
  if (!stored) return next('opened', {});
  // A dead letter's id never comes back, and the report of its end may arrive before the report of its start.
  if (previous.state === 'closed' && kind === 'dead_letter') return same;
  const hasChanged =
    detail !== previous.detail ||
    ref !== previous.ref ||
    (previous.sides.length > 0 && valuesOf(facts.sides) !== valuesOf(previous.sides));
  if (previous.state === 'closed' || (previous.state === 'accepted' && hasChanged))
    return next('reopened', { ...facts, ...opening, times_opened: previous.times_opened + 1 });
  return hasChanged ? next('changed', facts) : same;
}
