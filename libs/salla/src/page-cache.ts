import { addDays, type Day } from '@sanad/time';

/** A random start date that is early enough to include every order. A list with a new date is not served from Salla's cache. */
export const uncachedEarliestDay = (): Day => addDays('2000-01-01', Math.floor(Math.random() * 1_000));
