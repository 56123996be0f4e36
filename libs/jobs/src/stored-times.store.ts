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
  /**
   * It changes only when the clock was seen to run ahead and come back. Otherwise it may be today's clock that is wrong,
   * and moving this time back would do harm, such as ending a reservation early.
   */
  needsKnownError?: true;
  /** The table has a few rows for each store, so it is checked all the time. Others are checked after a jump. */
  isSmall?: true;
  /** For a due time that is worked out from a JSON column: that column, and its keys that say when something began. */
  derivedFrom?: { document: string; keys: string[] };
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

/** The database's time, and those of `checked` of which some row lies in the future. */
export async function readClock(
  database: DataSource,
  checked: StoredTime[],
): Promise<{ now: Date; future: StoredTime[] }> {
  const checks = checked.map((time) => `EXISTS (SELECT FROM ${time.table} WHERE ${isInFuture(time)})`);
  const [{ now, found }] = await database.query<[{ now: Date; found: boolean[] }]>(
    `SELECT now(), ARRAY[${checks.join()}]::boolean[] AS found`,
    checks.length > 0 ? [new Date()] : [],
  );
  return { now, future: checked.filter((_time, at) => found[at]) };
}

/** `aheadMs` is how far the clock was ahead, or 0 if that is not known. */
export async function correctTime(database: DataSource, time: StoredTime, aheadMs: number): Promise<void> {
  const { table, column, longestWaitMs, isWatermark, needsKnownError, assign } = time;
  if (needsKnownError && aheadMs === 0) return;
  if (time.derivedFrom) return correctDocuments(database, time, time.derivedFrom, aheadMs);
  const earliestNow = 'least(now(), $1::timestamptz)';
  const marginMs = isWatermark ? CLOCK_TOLERANCE_MS : 0;
  let corrected = `least(${column} - interval '${Math.round(aheadMs + marginMs)} milliseconds', ${earliestNow})`;
  if (longestWaitMs !== undefined) corrected = earliestNow;
  if (isWatermark && aheadMs === 0) corrected = `${earliestNow} - interval '1 day'`;
  const assignments = assign?.(corrected, `(${column} - (${corrected}))`) ?? `${column} = ${corrected}`;
  await database.transaction(async (manager) => {
    await manager.query('SET LOCAL statement_timeout = 0');
    await allowRewriting(manager);
    await manager.query(`UPDATE ${table} SET ${assignments} WHERE ${isInFuture(time)}`, [new Date()]);
  });
}

/** Each row that is corrected falls due, so that its owner works its deadline out again. */
function correctDocuments(
  database: DataSource,
  time: StoredTime,
  { document, keys }: NonNullable<StoredTime['derivedFrom']>,
  aheadMs: number,
): Promise<void> {
  const { table, column } = time;
  const instants = new RegExp(`(?<="(?:${keys.join('|')})": ?")\\d{4}-[^"]+Z(?=")`, 'g');
  const correct = (instant: string): string =>
    Date.parse(instant) > Date.now() + CLOCK_TOLERANCE_MS
      ? new Date(Math.min(Date.parse(instant) - aheadMs, Date.now())).toISOString()
      : instant;
  return database.transaction(async (manager) => {
    // A row that is in use is left for the next repeat.
    const rows = await manager.query<{ place: string; text: string }[]>(
      `SELECT ctid::text AS place, ${document}::text AS text FROM ${table}
       WHERE ${isInFuture(time)} AND ${document} IS NOT NULL FOR UPDATE SKIP LOCKED`,
      [new Date()],
    );
    for (const { place, text } of rows) {
      const corrected = text.replace(instants, correct);
      if (corrected !== text)
        await manager.query(`UPDATE ${table} SET ${document} = $2, ${column} = now() WHERE ctid = $1::tid`, [
          place,
          corrected,
        ]);
    }
  });
}
