import type { Finding } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import type { DataSource } from 'typeorm';
import { BATCH_RECORDS } from '../bus/bus';
import { datedSides } from './outbox';
import type { Cause } from './outbox-row';
import type { OwnFinding, UnitOfWork } from './unit-of-work';

// For a condition that is noticed again and again, and must be reported only when it starts and when it ends.

export type OpenFinding = Omit<OwnFinding, 'order_id' | 'outcome'>;
export type StoredFinding = Omit<Finding, 'owner' | 'outcome'> & { store_id: string; raised_at: string };

/** An open finding, or with a null detail, one to clear. */
export type FindingUpdate = Omit<OpenFinding, 'detail'> & { detail: string | null };

const findingOf = <T extends { subject: string }>(finding: T): T & Pick<Finding, 'order_id'> => ({
  ...finding,
  order_id: /^order:([^:]+)/.exec(finding.subject)?.[1] ?? null,
});

/** Raises and clears any number of findings. It publishes nothing for one that is already open with the same detail. */
export async function reviseFindings(
  work: UnitOfWork,
  storeId: string,
  updates: FindingUpdate[],
  cause: Cause,
): Promise<void> {
  if (updates.length === 0) return;
  const rows = rowSet(
    { kind: 'text', subject: 'text', severity: 'text', detail: 'text', sides: 'json', ref: 'text' },
    updates.map(({ kind, subject, severity, detail, sides, ref }) => ({
      kind,
      subject,
      severity,
      detail,
      ref,
      sides: sides && JSON.stringify(datedSides(sides, work.now)),
    })),
    2,
  );
  const changed = await work.manager.query<(OpenFinding & { change: 'raised' | 'cleared' })[]>(
    `WITH verdict AS (${rows.select}), raised AS (
       INSERT INTO standing_findings AS held (store_id, ${rows.names}) SELECT $1, * FROM verdict WHERE detail IS NOT NULL
       ON CONFLICT (store_id, kind, subject)
       DO UPDATE SET severity = excluded.severity, detail = excluded.detail, sides = excluded.sides, ref = excluded.ref
       WHERE (held.detail, held.ref, held.sides IS NULL) IS DISTINCT FROM (excluded.detail, excluded.ref, excluded.sides IS NULL)
       RETURNING ${rows.names}
     ), cleared AS (
       DELETE FROM standing_findings WHERE store_id = $1
         AND (kind, subject) IN (SELECT kind, subject FROM verdict WHERE detail IS NULL) RETURNING ${rows.names}
     )
     SELECT 'raised' AS change, * FROM raised UNION ALL SELECT 'cleared', * FROM cleared`,
    [storeId, ...rows.parameters],
  );
  for (const { change, ...finding } of changed) work.report(change, storeId, findingOf(finding), cause);
}

export const raiseFinding = (
  work: UnitOfWork,
  storeId: string,
  finding: OpenFinding,
  cause: Cause,
): Promise<void> => reviseFindings(work, storeId, [finding], cause);

/** Without a subject, clears every finding of that kind in the store. */
export async function clearFinding(
  work: UnitOfWork,
  storeId: string,
  { kind, subject }: { kind: string; subject?: string },
  cause: Cause,
): Promise<void> {
  const [cleared] = await work.manager.query<[OpenFinding[], number]>(
    `DELETE FROM standing_findings WHERE store_id = $1 AND kind = $2 AND subject = coalesce($3, subject)
     RETURNING kind, subject, severity, detail`,
    [storeId, kind, subject],
  );
  for (const finding of cleared) work.report('cleared', storeId, findingOf(finding), cause);
}

interface FindingFilter {
  store_id?: string;
  kind?: string;
  subject?: string;
  /** The store, kind and subject of the last one that the caller has. */
  after?: string[];
}

/** A page of the open findings, in the order of their store, kind and subject. */
export const listOpenFindings = (
  database: DataSource,
  { store_id, kind, subject, after = ['', '', ''] }: FindingFilter,
): Promise<StoredFinding[]> =>
  openFindings(
    database,
    `WHERE ($1::text IS NULL OR store_id = $1) AND ($2::text IS NULL OR kind = $2) AND ($3::text IS NULL OR subject = $3)
       AND (store_id, kind, subject) > ($4, $5, $6) ORDER BY store_id, kind, subject LIMIT ${BATCH_RECORDS}`,
    [store_id, kind, subject, ...after],
  );

export const newestOpenFindings = (database: DataSource): Promise<StoredFinding[]> =>
  openFindings(database, 'ORDER BY raised_at DESC LIMIT 100');

async function openFindings(
  database: DataSource,
  rest: string,
  parameters: unknown[] = [],
): Promise<StoredFinding[]> {
  const rows = await database.query<(Omit<StoredFinding, 'order_id' | 'raised_at'> & { raised_at: Date })[]>(
    `SELECT * FROM standing_findings ${rest}`,
    parameters,
  );
  return rows.map((row) => ({ ...findingOf(row), raised_at: row.raised_at.toISOString() }));
}
