import { type OrderFilter, type OrderSort, PAGE_SIZE } from '@sanad/salla';
import { addDays, countDays, type Day, earlier, later } from '@sanad/time';

/** One integrator reports that Salla gives no row past the 10,000th. */
const MAX_PAGES = Math.floor(10_000 / PAGE_SIZE);

/** Windows aim at this part of what a pass can hold, as the next days may be busier. */
const FILL = 0.6;

/** Neighbouring windows can share two days, so shorter ones would be mostly overlap. One this short and still too big is read day by day. */
export const SHORTEST_SPAN_DAYS = 14;

/** The widest that a tile needs to be: with both ends excluded, this many days apart give the one between. */
export const WIDEST_TILE = 2;

/** Ids never tie, so they come first. Each sort also has its own entry in Salla's cache. */
const SORTS: OrderSort[] = ['id-asc', 'id-desc', 'created_at-desc', 'created_at-asc'];

/** Each sort twice: at once, and again when Salla's cache has lapsed. */
export const MAX_ATTEMPTS = SORTS.length * 2;

export type Dates = Omit<OrderFilter, 'sort_by'>;

export interface Days {
  first_day: Day;
  last_day: Day;
}

/** The rows that one pass can read in half of the time that Salla keeps its pages. */
export function capacityOf(pageCacheMs: number, allowance: number, measuredPageMs: number): number {
  const pages = Math.floor(pageCacheMs / 2 / Math.max(60_000 / allowance, measuredPageMs));
  return PAGE_SIZE * Math.min(MAX_PAGES, Math.max(1, pages));
}

/** How many days the next window should have, if `days` held `total` orders. */
export function nextSpan(days: number, total: number, capacity: number, longest: number): number {
  // A window's filter takes in a day more at each end.
  const ideal = Math.floor(((days + 2) * capacity * FILL) / Math.max(total, 1)) - 2;
  return Math.max(SHORTEST_SPAN_DAYS, Math.min(ideal, longest));
}

/** A store's days, widened for Salla counting days in another zone. */
export const inSallaDays = (from: Day, to: Day): Days => ({
  first_day: addDays(from, -1),
  last_day: addDays(to, 1),
});

/** A date in the future is left out, in case Salla refuses one. */
export const between = (from_date: Day, to_date: Day, today: Day): Dates =>
  to_date > today ? { from_date } : { from_date, to_date };

/** Covers the days whether Salla includes either end, leaves it out, or stops at its midnight. */
export const datesFor = ({ first_day, last_day }: Days, today: Day): Dates =>
  between(addDays(first_day, -1), addDays(last_day, 1), today);

/** Orders may still be arriving within these dates, in some zone. */
export const isOpen = ({ to_date }: Dates, today: Day): boolean =>
  to_date === undefined || to_date >= addDays(today, -1);

/** The part of a window that can have orders. */
export function busyDays({ first_day, last_day }: Days, oldest: Day | null, today: Day): Days {
  const last = later(first_day, earlier(last_day, today));
  return { first_day: earlier(last, later(first_day, oldest ?? first_day)), last_day: last };
}

/** The first day of the newest `span` days, or null if there are no more than that. */
export const splitPoint = ({ first_day, last_day }: Days, span: number): Day | null =>
  countDays(first_day, last_day) > span ? addDays(last_day, 1 - span) : null;

/** Newest first suits an open window: an arrival can then only repeat a row, never hide one. */
export const sortFor = (attempts: number, open: boolean): OrderSort =>
  SORTS[(attempts + (open ? SORTS.indexOf('created_at-desc') : 0)) % SORTS.length] ?? 'id-asc';

export const reversed = (sort: OrderSort): OrderSort =>
  (sort.endsWith('-asc') ? sort.replace('-asc', '-desc') : sort.replace('-desc', '-asc')) as OrderSort;

/** Once every sort has failed, the wait is long enough for Salla's cache to lapse. */
export const restMs = (attempts: number, pageCacheMs: number): number =>
  attempts === SORTS.length ? pageCacheMs : Math.min(pageCacheMs, 500 * attempts);
