import { allowRewriting } from '@sanad/database';
import type { DataSource } from 'typeorm';
import { CLOCK_TOLERANCE_MS } from './clock-jumps';

/** A column that Sanad fills from its own clock or the database's, and that later work depends on. */
export interface StoredTime {
  table: string;
  column: string;
  /** For a due time: the longest wait that is ever set. Without it, the column says when something happened. */
  longestWaitMs?: number;
  /** All up to this time has been read. Unless the clock's error is known, it goes back a day, so that nothing is skipped. */
  isWatermark?: true;
  /** The table is append-only, so it changes only when the clock's error is known. */
  isHistory?: true;
  /** The table has a few rows for each store, so it is checked all the time. Others are checked after a jump. */
  isSmall?: true;
  /** Further assignments for a row that is corrected. `shift` is SQL for how far its time goes back. */
  also?: (shift: string) => string;
}

/** `$1` is this process's time. Either clock may have written a column, so only a time that is beyond both is wrong. */
const NOW = 'greatest(now(), $1::timestamptz)';

const isInFuture = ({ column, longestWaitMs = 0 }: StoredTime): string =>
  `${column} > ${NOW} + interval '${longestWaitMs + CLOCK_TOLERANCE_MS} milliseconds'`;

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
  const { table, column, longestWaitMs, isWatermark, isHistory, also } = time;
  if (isHistory && aheadMs === 0) return false;
  const earliestNow = 'least(now(), $1::timestamptz)';
  const marginMs = isWatermark ? CLOCK_TOLERANCE_MS : 0;
  let corrected = `least(${column} - interval '${Math.round(aheadMs + marginMs)} milliseconds', ${earliestNow})`;
  if (longestWaitMs !== undefined) corrected = earliestNow;
  if (isWatermark && aheadMs === 0) corrected = `${earliestNow} - interval '1 day'`;
  const assignments = [`${column} = ${corrected}`, ...(also ? [also(`(${column} - (${corrected}))`)] : [])];
  return database.transaction(async (manager) => {
    if (isHistory) await allowRewriting(manager);
    const [, count] = await manager.query<[unknown[], number]>(
      `UPDATE ${table} SET ${assignments.join()} WHERE ${isInFuture(time)}`,
      [new Date()],
    );
    return count > 0;
  });
}
