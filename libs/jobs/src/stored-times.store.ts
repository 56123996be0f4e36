import { allowRewriting } from '@sanad/database';
import { CLOCK_TOLERANCE_MS } from '@sanad/time';
import type { DataSource } from 'typeorm';

/** A column that Sanad fills from its own clock or the database's, and that later work depends on. */
export interface StoredTime {
  table: string;
  /** Or an SQL expression, with `assign`. */
  column: string;
  /** An SQL condition on the rows that this applies to. */
  where?: string;
  /** For a due time: the longest wait that is ever set. Without it, the column says when something happened. */
  longestWaitMs?: number;
  /** All up to this time has been read. Unless the clock's error is known, it goes back a day, so that nothing is skipped. */
  isWatermark?: true;
  /** The table is append-only, so it changes only when the clock's error is known. */
  isHistory?: true;
  /** The table has a few rows for each store, so it is checked all the time. Others are checked after a jump. */
  isSmall?: true;
  /** In place of `column = corrected`. Both are SQL: the corrected time, and how far that goes back. */
  assign?: (corrected: string, shift: string) => string;
}

/** Columns of one table that say when something happened. */
export const pastTimes = (table: string, columns: string[], more: Partial<StoredTime> = {}): StoredTime[] =>
  columns.map((column) => ({ table, column, ...more }));

/** `$1` is this process's time. Either clock may have written a column, so only a time that is beyond both is wrong. */
const NOW = 'greatest(now(), $1::timestamptz)';

const isInFuture = ({ column, longestWaitMs = 0, where = 'true' }: StoredTime): string =>
  `${where} AND ${column} > ${NOW} + interval '${longestWaitMs + CLOCK_TOLERANCE_MS} milliseconds'`;

export interface ClockReading {
  now: Date;
  has_future_times: boolean;
}

export async function readClock(database: DataSource, checked: StoredTime[]): Promise<ClockReading> {
  const checks = checked.map((time) => `OR EXISTS (SELECT FROM ${time.table} WHERE ${isInFuture(time)})`);
  const [reading] = await database.query<[ClockReading]>(
    `SELECT now(), false ${checks.join(' ')} AS has_future_times`,
    checks.length > 0 ? [new Date()] : [],
  );
  return reading;
}

/** `aheadMs` is how far the clock was ahead, or 0 if that is not known. Gives whether any row was corrected. */
export async function correctTime(database: DataSource, time: StoredTime, aheadMs: number): Promise<boolean> {
  const { table, column, longestWaitMs, isWatermark, isHistory, assign } = time;
  if (isHistory && aheadMs === 0) return false;
  const earliestNow = 'least(now(), $1::timestamptz)';
  const marginMs = isWatermark ? CLOCK_TOLERANCE_MS : 0;
  let corrected = `least(${column} - interval '${Math.round(aheadMs + marginMs)} milliseconds', ${earliestNow})`;
  if (longestWaitMs !== undefined) corrected = earliestNow;
  if (isWatermark && aheadMs === 0) corrected = `${earliestNow} - interval '1 day'`;
  const assignments = assign?.(corrected, `(${column} - (${corrected}))`) ?? `${column} = ${corrected}`;
  return database.transaction(async (manager) => {
    if (isHistory) await allowRewriting(manager);
    const [, count] = await manager.query<[unknown[], number]>(
      `UPDATE ${table} SET ${assignments} WHERE ${isInFuture(time)}`,
      [new Date()],
    );
    return count > 0;
  });
}
