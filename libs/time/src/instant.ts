import type { Instant } from '@sanad/contracts';
import { DateTime } from 'luxon';

export const RIYADH = 'Asia/Riyadh';

const BARE_DATE = /^\d{4}-\d\d-\d\d$/;

/** Years 1000 to 8999, within which every instant has the same width and so sorts as text. */
const DATE_AND_TIME =
  /^([1-8]\d{3}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d{1,9})?)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** Reads an ISO or SQL date and time. One with no offset is read in `zone`, never in the machine's. */
export function parseInstant(text: string, zone: string): Instant | null {
  const [, date, time = '00:00', seconds = '', given] = DATE_AND_TIME.exec(text) ?? [];
  if (date === undefined) return null;
  const wallClock = `${date}T${time}${seconds}`;
  // Riyadh has kept UTC+3 since 1947. Nearly every time is Riyadh's, and luxon costs ten times as much.
  const offset = given ?? (zone === RIYADH ? '+03:00' : undefined);
  const millis = offset ? atOffset(wallClock, offset) : inZone(wallClock, zone);
  return Number.isNaN(millis) ? null : new Date(millis).toISOString();
}

function atOffset(wallClock: string, offset: string): number {
  // Date.parse would roll 30 February over into March.
  const isRealDay = new Date(wallClock.slice(0, 10)).getUTCDate() === Number(wallClock.slice(8, 10));
  return isRealDay ? Date.parse(wallClock + (offset.length === 3 ? `${offset}:00` : offset)) : NaN;
}

function inZone(wallClock: string, zone: string): number {
  const namesTheMachine = /^(local|system|default)$/i.test(zone);
  return namesTheMachine ? NaN : DateTime.fromISO(wallClock, { zone }).toMillis();
}

/** The first instant after what `text` covers: a whole day for a bare date, else one millisecond. */
export function parseRangeEnd(text: string, zone: string): Instant | null {
  const start = parseInstant(text, zone);
  if (start === null) return null;
  const time = DateTime.fromISO(start, { zone });
  return new Date((BARE_DATE.test(text) ? time.endOf('day') : time).toMillis() + 1).toISOString();
}

/** The first time after `now` that the clocks of `zone` show this. */
export function nextTimeOfDay(now: Instant, zone: string, time: { hour: number; minute: number }): Instant {
  const today = DateTime.fromISO(now, { zone }).startOf('day');
  const days = today.set(time).toMillis() > Date.parse(now) ? 0 : 1;
  return new Date(today.plus({ days }).set(time).toMillis()).toISOString();
}

export const secondsAfter = (instant: Instant, seconds: number): Instant =>
  new Date(Date.parse(instant) + seconds * 1000).toISOString();

/** A clock's error that is smaller than this is put up with: machines may differ by seconds. */
export const CLOCK_TOLERANCE_MS = 60_000;
