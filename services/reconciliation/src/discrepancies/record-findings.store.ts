import { type Columns, rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { applyReport, type DiscrepancyRow, type FindingReport, type HistoryRow, keyOf } from './discrepancy';

/** A failed push leaves a difference with Salla, which is the same problem and not a second one. */
const EXPLAINED_BY_PUSH = { kind: 'stock_difference', by: ['push_overdue', 'push_rejected'] };

/** A store's discrepancies have one writer at a time. Take all of a transaction's at once. */
export async function lockStores(manager: EntityManager, storeIds: string[]): Promise<void> {
  await manager.query(
    `SELECT pg_advisory_xact_lock(hashtextextended('sanad.discrepancies ' || id, 0)) FROM unnest($1::text[]) AS id`,
    [[...new Set(storeIds)].sort()],
  );
}

/**
 * The only way for a finding to become a discrepancy. Returns the discrepancies that the reports named.
 * `readAt` is when the reports began to be read. A discrepancy with a newer report than that is left alone.
 */
export async function recordFindings(
  manager: EntityManager,
  reports: FindingReport[],
  readAt?: Date,
): Promise<DiscrepancyRow[]> {
  if (reports.length === 0) return [];
  await lockStores(
    manager,
    reports.map(({ store_id }) => store_id),
  );
  const wanted = rowSet<Pick<DiscrepancyRow, 'store_id' | 'kind' | 'subject'>>(
    { store_id: 'text', kind: 'text', subject: 'text' },
    reports,
  );
  const stored = await manager.query<DiscrepancyRow[]>(
    `SELECT stored.* FROM (${wanted.select}) AS wanted, LATERAL (
       SELECT * FROM discrepancies WHERE (store_id, subject, kind) = (wanted.store_id, wanted.subject, wanted.kind) FOR UPDATE
     ) AS stored`,
    wanted.parameters,
  );
  const known = new Map(stored.map((row) => [keyOf(row), row]));
  const [revised, notes, now] = [new Map<string, DiscrepancyRow>(), [] as HistoryRow[], new Date()];
  for (const report of reports) {
    const key = keyOf(report);
    if (readAt && (known.get(key)?.heard_at ?? readAt) > readAt) continue;
    const { row, note } = applyReport(revised.get(key) ?? known.get(key), report, now);
    revised.set(key, row);
    if (note) notes.push(note);
  }
  const rows = [...revised.values()];
  await save(manager, rows);
  await addHistory(manager, notes);
  await markExplained(
    manager,
    rows.filter(({ kind }) => kind === EXPLAINED_BY_PUSH.kind || EXPLAINED_BY_PUSH.by.includes(kind)),
  );
  return rows;
}

const toCells = ({ sides, opened_at, closed_at, heard_at, fixed_at, ...row }: DiscrepancyRow) => ({
  ...row,
  sides: JSON.stringify(sides),
  opened_at: opened_at.toISOString(),
  closed_at: closed_at?.toISOString(),
  heard_at: heard_at.toISOString(),
  fixed_at: fixed_at?.toISOString(),
});

const COLUMNS: Columns<ReturnType<typeof toCells>> = {
  id: 'uuid',
  store_id: 'text',
  kind: 'text',
  subject: 'text',
  order_id: 'text',
  owner: 'text',
  severity: 'text',
  cause: 'text',
  detail: 'text',
  sides: 'json',
  ref: 'text',
  state: 'text',
  version: 'int',
  times_opened: 'int',
  opened_at: 'timestamptz',
  closed_at: 'timestamptz',
  heard_at: 'timestamptz',
  fixed_at: 'timestamptz',
  assignee: 'text',
  alert_id: 'uuid',
};

async function save(manager: EntityManager, rows: DiscrepancyRow[]): Promise<void> {
  const set = rowSet(COLUMNS, rows.map(toCells));
  await manager.query(
    `INSERT INTO discrepancies (${set.names}) ${set.select} ON CONFLICT (id)
     DO UPDATE SET (${set.names}) = (SELECT ${set.names} FROM (SELECT excluded.*) AS given)`,
    set.parameters,
  );
}

export async function addHistory(manager: EntityManager, notes: HistoryRow[]): Promise<void> {
  if (notes.length === 0) return;
  const set = rowSet(
    { discrepancy_id: 'uuid', at: 'timestamptz', event: 'text', actor: 'text', text: 'text' },
    notes.map((note) => ({ ...note, at: note.at.toISOString() })),
  );
  await manager.query(`INSERT INTO history (${set.names}) ${set.select}`, set.parameters);
}

async function markExplained(manager: EntityManager, rows: DiscrepancyRow[]): Promise<void> {
  if (rows.length === 0) return;
  const subjectOf = rowSet<Pick<DiscrepancyRow, 'store_id' | 'subject'>>(
    { store_id: 'text', subject: 'text' },
    rows,
    3,
  );
  await manager.query(
    `UPDATE discrepancies AS difference SET state = CASE WHEN EXISTS (
       SELECT FROM discrepancies WHERE (store_id, subject) = (difference.store_id, difference.subject) AND kind = ANY ($2) AND state <> 'closed'
     ) THEN 'explained' ELSE 'open' END
     WHERE kind = $1 AND state IN ('open', 'explained') AND (store_id, subject) IN (${subjectOf.select})`,
    [EXPLAINED_BY_PUSH.kind, EXPLAINED_BY_PUSH.by, ...subjectOf.parameters],
  );
}
