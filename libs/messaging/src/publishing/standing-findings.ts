import type { DataSource } from 'typeorm';
import type { OwnFinding } from './outbox';
import type { Cause } from './outbox-row';
import type { UnitOfWork } from './unit-of-work';

// For a condition that is noticed again and again, and must be reported only when it starts and when it ends.

export type Trouble = Omit<OwnFinding, 'order_id'>;
export type StandingFinding = Trouble & { store_id: string; raised_at: string };

/** Publishes nothing if it already stands in these words. */
export async function raiseFinding(
  work: UnitOfWork,
  storeId: string,
  trouble: Trouble,
  cause: Cause,
): Promise<void> {
  const changed = await work.manager.query<unknown[]>(
    `INSERT INTO standing_findings AS held (store_id, kind, subject, severity, detail) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (store_id, kind, subject) DO UPDATE SET severity = $4, detail = $5 WHERE held.detail <> $5
     RETURNING kind`,
    [storeId, trouble.kind, trouble.subject, trouble.severity, trouble.detail],
  );
  if (changed.length > 0) work.report('raised', storeId, { ...trouble, order_id: null }, cause);
}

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
  for (const trouble of cleared) work.report('cleared', storeId, { ...trouble, order_id: null }, cause);
}

/** The newest hundred. */
export async function standingFindings(database: DataSource): Promise<StandingFinding[]> {
  const rows = await database.query<(Trouble & { store_id: string; raised_at: Date })[]>(
    'SELECT * FROM standing_findings ORDER BY raised_at DESC LIMIT 100',
  );
  return rows.map((row) => ({ ...row, raised_at: row.raised_at.toISOString() }));
}
