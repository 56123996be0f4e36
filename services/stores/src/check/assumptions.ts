import type { OrderObservation } from '@sanad/contracts';
import {
  type ListPage,
  NO_SUCH_ORDER,
  type OrderSort,
  PAGE_SIZE,
  type SallaApi,
  SallaFailure,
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

const firstPage = (salla: SallaApi, sort_by: OrderSort): Promise<ListPage> =>
  salla.listOrders({ sort_by }, 1);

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
  'The list sorts by the last change': async ({ salla }) => {
    const { rows } = await firstPage(salla, 'updated_at-desc');
    const stamps = [];
    for (const { orderId } of rows.filter((_row, at) => at % 10 === 0 || at === rows.length - 1))
      stamps.push(orderId && (await salla.order(orderId))?.observe().stamp);
    return isSorted(stamps.flatMap((stamp) => stamp ?? []).reverse());
  },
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

async function dateFilters({ salla, newest }: Sample): Promise<Verdict> {
  const placedAt = Date.parse(newest?.observation.fields.placed_at ?? '');
  if (!placedAt) return null;
  const day = dayAt(placedAt, RIYADH);
  const around = (before: number, after: number): Promise<ListPage> =>
    salla.listOrders(
      { sort_by: 'created_at-desc', from_date: addDays(day, -before), to_date: addDays(day, after) },
      1,
    );
  const holdsIt = ({ rows }: ListPage): boolean => rows.some(({ orderId }) => orderId === newest?.orderId);
  const [wide, earlier, narrow] = [await around(2, 2), await around(6, -3), await around(0, 0)];
  const narrows =
    !holdsIt(earlier) && timesOf(wide).every((time) => Math.abs(Date.parse(time) - placedAt) < 4 * DAY_MS);
  return [
    holdsIt(wide) && narrows,
    `a filter from and to ${day} ${holdsIt(narrow) ? 'includes' : 'leaves out'} an order of that day`,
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
