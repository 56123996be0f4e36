import type { OrderObservation } from '@sanad/contracts';
import {
  type ListPage,
  NO_SUCH_ORDER,
  type OrderSort,
  PAGE_SIZE,
  type SallaApi,
  SallaFailure,
  uncachedEarliestDay,
  unlessRefused,
  Untranslatable,
} from '@sanad/salla';
import { addDays, DAY_MS, dayAt, RIYADH } from '@sanad/time';

export interface Assumption {
  assumption: string;
  /** Null if this store cannot show it. */
  holds: boolean | null;
  detail: string | null;
}

type Verdict = boolean | null | [holds: boolean, detail: string];

interface Sample {
  salla: SallaApi;
  storeId: string;
  /** The store's newest orders. */
  page: ListPage;
  newest: { orderId: string; observation: OrderObservation } | undefined;
}

const isSorted = (values: string[]): boolean | null =>
  values.length < 2 ? null : values.every((value, at) => (values[at - 1] ?? '') <= value);

const timesOf = ({ rows }: ListPage): string[] =>
  rows.flatMap((row) => row.observation?.fields.placed_at ?? []);

/** Past Salla's cache, unless it refuses the date. The test of the date filters then reports that. */
async function firstPage(salla: SallaApi, sort_by: OrderSort): Promise<ListPage> {
  const uncached = await unlessRefused(salla.listOrders({ sort_by, from_date: uncachedEarliestDay() }, 1));
  return uncached ?? salla.listOrders({ sort_by }, 1);
}

async function sortsByLastChange(salla: SallaApi): Promise<boolean | null> {
  const { rows } = await firstPage(salla, 'updated_at-desc');
  const listedAt = new Date().toISOString();
  const stamps = [];
  for (const { orderId } of rows.filter((_row, at) => at % 10 === 0 || at === rows.length - 1))
    stamps.push(orderId && (await salla.order(orderId))?.observe().stamp);
  return isSorted(stamps.flatMap((stamp) => (stamp && stamp <= listedAt ? stamp : [])).reverse());
}

const TESTS: Record<string, (sample: Sample) => Verdict | Promise<Verdict>> = {
  'The id in store info is the merchant id': async ({ salla, storeId }) => {
    const id = (await salla.storeInfo())?.id;
    return id ? id === storeId : null;
  },
  'A page holds 30 orders': ({ page }) => (page.total < PAGE_SIZE ? null : page.rows.length === PAGE_SIZE),
  'Every list row can be read': ({ page }) => {
    const bad = page.rows.find((row) => !row.observation);
    return bad ? [false, bad.cause] : page.rows.length > 0 || null;
  },
  'The list sorts by creation': ({ page }) => isSorted(timesOf(page).reverse()),
  'The list sorts by id': async ({ salla }) => {
    const { rows } = await firstPage(salla, 'id-asc');
    return isSorted(rows.flatMap(({ orderId }) => orderId?.padStart(64, '0') ?? []));
  },
  // An order that changes between the list and its read spoils one try.
  'The list sorts by the last change': async ({ salla }) =>
    (await sortsByLastChange(salla)) || sortsByLastChange(salla),
  'The date filters narrow the list, and two days either side cover a day': dateFilters,
  'Details carry updated_at, and items an id, a quantity and a price': async ({ salla, newest }) => {
    const whole = newest && (await (await salla.order(newest.orderId))?.observeWhole())?.observation;
    if (!whole) return null;
    const linesAreWhole =
      whole.lines_are === 'all' && whole.lines.every((line) => line.quantity !== null && line.unit_price);
    return whole.stamp !== null && linesAreWhole;
  },
  'An order that does not exist answers 404': async ({ salla }) =>
    (await salla.order(NO_SUCH_ORDER)) === null,
};

/** By the store's oldest order: new orders never push it off the first page, so a cached page is as good as a fresh one. */
async function dateFilters({ salla }: Sample): Promise<Verdict> {
  const sort_by = 'created_at-asc';
  const oldest = (await firstPage(salla, sort_by)).rows.find((row) => row.observation !== null);
  const placedAt = Date.parse(oldest?.observation.fields.placed_at ?? '');
  if (!placedAt) return null;
  const day = dayAt(placedAt, RIYADH);
  const between = (first: number, last: number): Promise<ListPage> =>
    salla.listOrders({ sort_by, from_date: addDays(day, first), to_date: addDays(day, last) }, 1);
  const listsOldest = ({ rows }: ListPage): boolean =>
    rows.some(({ orderId }) => orderId === oldest?.orderId);
  const [wide, earlier, narrow] = [await between(-2, 2), await between(-6, -3), await between(0, 0)];
  const later = Date.now() - placedAt > 6 * DAY_MS ? await between(3, 6) : null;
  const narrows =
    !listsOldest(earlier) &&
    !(later && listsOldest(later)) &&
    timesOf(wide).every((time) => Math.abs(Date.parse(time) - placedAt) < 4 * DAY_MS);
  return [
    listsOldest(wide) && narrows,
    `a filter from and to ${day} ${listsOldest(narrow) ? 'includes' : 'leaves out'} an order of that day`,
  ];
}

/** Tests, by reads alone, what Sanad takes for granted about Salla. */
export async function testAssumptions(salla: SallaApi, storeId: string): Promise<Assumption[]> {
  const page = await firstPage(salla, 'created_at-desc');
  const sample = { salla, storeId, page, newest: page.rows.find((row) => row.observation !== null) };
  const results: Assumption[] = [];
  for (const [assumption, test] of Object.entries(TESTS)) {
    try {
      const verdict = await test(sample);
      const [holds, detail] = Array.isArray(verdict) ? verdict : [verdict, null];
      results.push({ assumption, holds, detail });
    } catch (error) {
      if (!(error instanceof SallaFailure || error instanceof Untranslatable)) throw error;
      const disproves = error instanceof Untranslatable || error.kind === 'refused';
      results.push({ assumption, holds: disproves ? false : null, detail: error.message });
    }
  }
  return results;
}
