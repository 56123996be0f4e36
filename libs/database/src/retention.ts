import type { DataSource } from 'typeorm';

const ROWS_PER_STEP = 5_000;
export const RETENTION_POLL_MS = 10 * 60_000;

export interface RetentionRule {
  table: string;
  /** An SQL condition that holds for the rows whose time is up. */
  expired: string;
  /** SQL assignments that reduce such a row to a tombstone. Without them the row is deleted. */
  reduce?: string;
}

/** Applies a rule to a bounded number of rows, so that no lock is held long. True if more may be left. */
export async function applyRetention(database: DataSource, rule: RetentionRule): Promise<boolean> {
  const action = rule.reduce ? `UPDATE ${rule.table} SET ${rule.reduce}` : `DELETE FROM ${rule.table}`;
  const [, count] = await database.query<[unknown[], number]>(
    `${action} WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${rule.table} WHERE ${rule.expired} LIMIT ${ROWS_PER_STEP}))`,
  );
  return count === ROWS_PER_STEP;
}
