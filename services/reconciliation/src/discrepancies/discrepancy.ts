import type { Finding, Instant, Side } from '@sanad/contracts';
import type { Discrepancy, HistoryEntry } from '@sanad/extracts';
import { hash } from 'node:crypto';
import { v7 as uuidv7 } from 'uuid';

/** The `owner` of what this service finds itself. */
export const SELF = 'reconciliation';

/** An owner's word that something stands, or no longer does. */
export interface Verdict extends Omit<Finding, 'outcome'> {
  store_id: string;
  stands: boolean;
  outcome?: string | null;
  /** When it came to be so. Now by default. */
  at?: Instant;
}

/** A discrepancy as it is stored. */
export interface Row extends Pick<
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
  /** When a verdict last named it, even one that changed nothing. */
  heard_at: Date;
  fixed_at: Date | null;
  alert_id: string | null;
}

export type Note = Omit<HistoryEntry, 'at'> & { discrepancy_id: string; at: Date };

export const keyOf = ({ store_id, kind, subject }: Pick<Row, 'store_id' | 'kind' | 'subject'>): string =>
  JSON.stringify([store_id, kind, subject]);

/** An error's ids, numbers and quoted values differ from one message to the next, and its fault does not. */
const gistOf = (error: string): string => error.replace(/: ".*|[\w-]*\d[\w.-]*/gs, '#');

/** Its kind, and whatever else tells two incidents of that kind apart: a fault, a system, a step or a job. */
export function causeOf({
  kind,
  subject,
  owner,
  detail,
}: Pick<Row, 'kind' | 'subject' | 'owner' | 'detail'>): string {
  const variant =
    kind === 'dead_letter'
      ? `${owner} ${gistOf(detail)}`
      : /(?:^|:)(?:system|step|service|job):([^:]+)/.exec(subject)?.[1];
  return variant === undefined ? kind : `${kind}.${hash('sha256', variant).slice(0, 8)}`;
}

const valuesOf = (sides: Side[]): string => sides.map(({ source, value }) => `${source} ${value}`).join();

/** What a verdict makes of its record, which is made if there is none, and what the history is to say of that. */
export function revise(held: Row | undefined, verdict: Verdict, now: Date): { row: Row; note: Note | null } {
  const { store_id, kind, subject, owner, detail, ref, stands, outcome = null } = verdict;
  const at = verdict.at && Date.parse(verdict.at) ? new Date(verdict.at) : now;
  const facts = {
    owner,
    detail,
    ref,
    sides: verdict.sides ?? [],
    cause: causeOf(verdict),
    order_id: verdict.order_id ?? held?.order_id ?? null,
    severity: verdict.severity === 'warning' ? ('warning' as const) : ('serious' as const),
  };
  const opening = { state: 'open', opened_at: at, closed_at: null, fixed_at: null, alert_id: null } as const;
  const was: Row = held ?? {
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
  const next = (event: Note['event'], changes: Partial<Row>, text: string | null = detail) => ({
    row: { ...was, ...changes, version: was.version + 1, heard_at: now },
    note: { discrepancy_id: was.id, at, event, actor: owner, text },
  });
  // Not every verdict has these, so a repeat may fill them in.
  const known = { order_id: facts.order_id, sides: was.sides.length > 0 ? was.sides : facts.sides };
  const same = { row: { ...was, ...known, heard_at: now }, note: null };

  if (!stands)
    return was.state === 'closed' ? same : next('closed', { state: 'closed', closed_at: at }, outcome);
  if (!held) return next('opened', {});
  // A dead letter's id never comes back, and the news of its end may have overtaken that of its start.
  if (was.state === 'closed' && kind === 'dead_letter') return same;
  const isNews =
    detail !== was.detail ||
    ref !== was.ref ||
    (was.sides.length > 0 && valuesOf(facts.sides) !== valuesOf(was.sides));
  if (was.state === 'closed' || (was.state === 'accepted' && isNews))
    return next('reopened', { ...facts, ...opening, times_opened: was.times_opened + 1 });
  return isNews ? next('changed', facts) : same;
}
