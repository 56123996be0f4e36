import { type Columns, rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { keyOf, type Note, revise, type Row, type Verdict } from './discrepancy';

/** A failed push leaves a difference with Salla, and that is one trouble, not two. */
const EXPLAINED = { kind: 'stock_difference', by: ['push_overdue', 'push_rejected'] };

/** A store's discrepancies have one writer at a time. Take all of a transaction's at once. */
export async function lockStores(manager: EntityManager, storeIds: string[]): Promise<void> {
  await manager.query(
    `SELECT pg_advisory_xact_lock(hashtextextended('sanad.discrepancies ' || id, 0)) FROM unnest($1::text[]) AS id`,
    [[...new Set(storeIds)].sort()],
  );
}

/**
 * The one way for a finding to become a discrepancy. Verdicts that come from a reading give the time that it began,
 * and leave alone a record that has been heard of since. Gives the records that were heard of.
 */
export async function record(manager: EntityManager, verdicts: Verdict[], readAt?: Date): Promise<Row[]> {
  if (verdicts.length === 0) return [];
  await lockStores(
    manager,
    verdicts.map(({ store_id }) => store_id),
  );
  const wanted = rowSet<Pick<Row, 'store_id' | 'kind' | 'subject'>>(
    { store_id: 'text', kind: 'text', subject: 'text' },
    verdicts,
  );
  const stored = await manager.query<Row[]>(
    `SELECT held.* FROM (${wanted.select}) AS wanted, LATERAL (
       SELECT * FROM discrepancies WHERE (store_id, subject, kind) = (wanted.store_id, wanted.subject, wanted.kind) FOR UPDATE
     ) AS held`,
    wanted.parameters,
  );
  const held = new Map(stored.map((row) => [keyOf(row), row]));
  const [revised, notes, now] = [new Map<string, Row>(), [] as Note[], new Date()];
  for (const verdict of verdicts) {
    const key = keyOf(verdict);
    if (readAt && (held.get(key)?.heard_at ?? readAt) > readAt) continue;
    const { row, note } = revise(revised.get(key) ?? held.get(key), verdict, now);
    revised.set(key, row);
    if (note) notes.push(note);
  }
  const rows = [...revised.values()];
  await save(manager, rows);
  await addNotes(manager, notes);
  await explain(
    manager,
    rows.filter(({ kind }) => kind === EXPLAINED.kind || EXPLAINED.by.includes(kind)),
  );
  return rows;
}

const toCells = ({ sides, opened_at, closed_at, heard_at, fixed_at, ...row }: Row) => ({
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

async function save(manager: EntityManager, rows: Row[]): Promise<void> {
  const set = rowSet(COLUMNS, rows.map(toCells));
  await manager.query(
    `INSERT INTO discrepancies (${set.names}) ${set.select} ON CONFLICT (id)
     DO UPDATE SET (${set.names}) = (SELECT ${set.names} FROM (SELECT excluded.*) AS given)`,
    set.parameters,
  );
}

export async function addNotes(manager: EntityManager, notes: Note[]): Promise<void> {
  if (notes.length === 0) return;
  const set = rowSet(
    { discrepancy_id: 'uuid', at: 'timestamptz', event: 'text', actor: 'text', text: 'text' },
    notes.map((note) => ({ ...note, at: note.at.toISOString() })),
  );
  await manager.query(`INSERT INTO history (${set.names}) ${set.select}`, set.parameters);
}

async function explain(manager: EntityManager, rows: Row[]): Promise<void> {
  if (rows.length === 0) return;
  const about = rowSet<Pick<Row, 'store_id' | 'subject'>>({ store_id: 'text', subject: 'text' }, rows, 3);
  await manager.query(
    `UPDATE discrepancies AS its SET state = CASE WHEN EXISTS (
       SELECT FROM discrepancies WHERE (store_id, subject) = (its.store_id, its.subject) AND kind = ANY ($2) AND state <> 'closed'
     ) THEN 'explained' ELSE 'open' END
     WHERE kind = $1 AND state IN ('open', 'explained') AND (store_id, subject) IN (${about.select})`,
    [EXPLAINED.kind, EXPLAINED.by, ...about.parameters],
  );
}
