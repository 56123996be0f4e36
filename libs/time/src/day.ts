import { DateTime } from 'luxon';

export const DAY_MS = 86_400_000;

/** A calendar day as YYYY-MM-DD, which sorts as text. */
export type Day = string;

export const isDay = (text: string): boolean =>
  /^[1-8]\d{3}-\d\d-\d\d$/.test(text) && DateTime.fromISO(text, { zone: 'UTC' }).isValid;

export const dayAt = (millis: number, zone: string): Day =>
  DateTime.fromMillis(millis, { zone }).toFormat('yyyy-MM-dd', { numberingSystem: 'latn' });

export const addDays = (day: Day, days: number): Day =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** Both ends included. */
export const countDays = (first: Day, last: Day): number =>
  (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;

export const earlier = (a: Day, b: Day): Day => (a < b ? a : b);
export const later = (a: Day, b: Day): Day => (a > b ? a : b);
