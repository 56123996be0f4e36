import { rowSet } from '@sanad/database';
import type { DataSource } from 'typeorm';
import type { OwnFinding } from './outbox';
import type { Cause } from './outbox-row';
import type { UnitOfWork } from './unit-of-work';

// For a condition that is noticed again and again, and must be reported only when it starts and when it ends.

export type Trouble = Omit<OwnFinding, 'order_id'>;
export type StandingFinding = Trouble & { store_id: string; raised_at: string };

/** A finding that stands, or with no detail, one that does not. */
export type Verdict = Omit<Trouble, 'detail'> & { detail: string | null };

const findingOf = (trouble: Trouble): OwnFinding => ({
  ...trouble,
  order_id: /^order:([^:]+)/.exec(trouble.subject)?.[1] ?? null,
});

/** Raises and clears any number at once. Publishes nothing for one that already stands in these words. */
export async function reviseFindings(
  work: UnitOfWork,
  storeId: string,
  verdicts: Verdict[],
  cause: Cause,
): Promise<void> {
  if (verdicts.length === 0) return;
  const rows = rowSet<Verdict>(
    { kind: 'text', subject: 'text', severity: 'text', detail: 'text' },
    verdicts,
    2,
  );
  const changed = await work.manager.query<(Trouble & { change: 'raised' | 'cleared' })[]>(
    `WITH verdict AS (${rows.select}), raised AS (
       INSERT INTO standing_findings AS held (store_id, ${rows.names}) SELECT $1, * FROM verdict WHERE detail IS NOT NULL
       ON CONFLICT (store_id, kind, subject) DO UPDATE SET severity = excluded.severity, detail = excluded.detail
       WHERE held.detail <> excluded.detail RETURNING ${rows.names}
     ), cleared AS (
       DELETE FROM standing_findings WHERE store_id = $1
         AND (kind, subject) IN (SELECT kind, subject FROM verdict WHERE detail IS NULL) RETURNING ${rows.names}
     )
     SELECT 'raised' AS change, * FROM raised UNION ALL SELECT 'cleared', * FROM cleared`,
    [storeId, ...rows.parameters],
  );
  for (const { change, ...trouble } of changed) work.report(change, storeId, findingOf(trouble), cause);
}

export const raiseFinding = (
  work: UnitOfWork,
  storeId: string,
  trouble: Trouble,
  cause: Cause,
): Promise<void> => reviseFindings(work, storeId, [trouble], cause);

/** Without a subject, clears every finding of that kind in the store. */
export async function clearFinding(
  work: UnitOfWork,
  storeId: string,
  { kind, subject }: { kind: string; subject?: string },
  cause: Cause,
): Promise<void> {
  const [cleared] = await work.manager.query<[Trouble[], number]>(
    `DELETE FROM standing_findings WHERE store_id = $1 AND kind = $2 AND subject = coalesce($3, subject)
     RETURNING kind, subject, severity, detail`,
    [storeId, kind, subject],
  );
  for (const trouble of cleared) work.report('cleared', storeId, findingOf(trouble), cause);
}

/** The newest hundred. */
export async function standingFindings(database: DataSource): Promise<StandingFinding[]> {
  const rows = await database.query<(Trouble & { store_id: string; raised_at: Date })[]>(
    'SELECT * FROM standing_findings ORDER BY raised_at DESC LIMIT 100',
  );
  return rows.map((row) => ({ ...row, raised_at: row.raised_at.toISOString() }));
}
