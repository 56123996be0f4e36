import { addDays, type Day } from '@sanad/time';

/** Any of these dates lets every order through, and a list from a new one is not answered from Salla's cache. */
export const uncachedDawn = (): Day => addDays('2000-01-01', Math.floor(Math.random() * 1_000));
