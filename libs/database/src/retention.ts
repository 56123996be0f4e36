import type { Logger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import type { DataSource } from 'typeorm';

const ROWS_PER_STEP = 5_000;
const SWEEP_EVERY_MS = 10 * 60_000;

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

export function startRetention(database: DataSource, rules: RetentionRule[], logger: Logger): WorkerLoop {
  const sweep = async (): Promise<boolean> => {
    let more = false;
    for (const rule of rules) more = (await applyRetention(database, rule)) || more;
    return more;
  };
  return new WorkerLoop('retention', sweep, { pollMs: SWEEP_EVERY_MS }, logger);
}
