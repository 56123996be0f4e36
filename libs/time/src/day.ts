import { DateTime } from 'luxon';
import { RIYADH } from './instant';

export const DAY_MS = 86_400_000;

/** A calendar day as YYYY-MM-DD, which sorts as text. */
export type Day = string;

export const isDay = (text: string): boolean =>
  /^[1-8]\d{3}-\d\d-\d\d$/.test(text) && DateTime.fromISO(text, { zone: 'UTC' }).isValid;

/** A calendar month as YYYY-MM, which sorts as text. */
export type Month = string;

const RIYADH_OFFSET_MS = 3 * 3_600_000;

/** Nearly every store is in Riyadh, which has kept UTC+3 since 1947, and luxon costs ten times as much. */
export const dayAt = (millis: number, zone: string): Day =>
  zone === RIYADH && millis >= 0
    ? new Date(millis + RIYADH_OFFSET_MS).toISOString().slice(0, 10)
    : DateTime.fromMillis(millis, { zone }).toFormat('yyyy-MM-dd', { numberingSystem: 'latn' });

export const monthOf = (day: Day): Month => day.slice(0, 7);

export const monthAfter = (month: Month): Month => monthOf(addDays(`${month}-01`, 31));

export const daysOf = (month: Month): { from: Day; to: Day } => ({
  from: `${month}-01`,
  to: addDays(`${monthAfter(month)}-01`, -1),
});

export const addDays = (day: Day, days: number): Day =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** Both ends included. */
export const countDays = (first: Day, last: Day): number =>
  (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;

export const earlier = (a: Day, b: Day): Day => (a < b ? a : b);
export const later = (a: Day, b: Day): Day => (a > b ? a : b);
