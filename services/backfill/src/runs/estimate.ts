import { type ListPage, PAGE_SIZE, type SallaApi } from '@sanad/salla';
import { addDays, type Day, dayAt, later } from '@sanad/time';
import { EARLIEST_DAY, type Estimate, isWholeHistory, type Scope } from '../backfills/backfill.entity';
import { datesFor, type Days, inSallaDays } from '../windows/plan';

const RECENT_DAYS = 90;
const CALLS_PER_ORDER = 3;

/** Pages that neighbouring windows both read, and part-filled last pages. */
const OVERLAP = 1.1;

export const daysOf = ({ from_day, to_day }: Scope, today: Day): Days =>
  inSallaDays(from_day ?? EARLIEST_DAY, to_day ?? later(today, from_day ?? today));

/** Costs two calls at most. */
export async function estimate(salla: SallaApi, scope: Scope, timezone: string): Promise<Estimate> {
  const today = dayAt(Date.now(), timezone);
  const count = (days: Days | null): Promise<ListPage> =>
    salla.listOrders({ ...(days && datesFor(days, today)), sort_by: 'created_at-asc' }, 1);
  const days = daysOf(scope, today);
  const { total, rows } = await count(isWholeHistory(scope) ? null : days);
  const [oldestAt] = rows.flatMap((row) => row.observation?.fields.placed_at ?? []).sort();

  const first_day = addDays(today, -RECENT_DAYS);
  const wantsAll = scope.details === 'all' || total === 0 || days.first_day >= first_day;
  const detail_orders = wantsAll
    ? total
    : days.last_day < first_day
      ? 0
      : (await count({ ...days, first_day })).total;
  const list_calls = Math.ceil((total / PAGE_SIZE) * OVERLAP) + 1;
  const detail_calls = detail_orders * CALLS_PER_ORDER;
  const seconds = (calls: number): number => Math.ceil((calls * 60) / salla.allowance);
  return {
    orders: total,
    oldest: oldestAt === undefined ? null : dayAt(Date.parse(oldestAt), timezone),
    calls_per_minute: salla.allowance,
    list_calls,
    list_seconds: seconds(list_calls),
    detail_orders,
    detail_calls,
    detail_seconds: seconds(detail_calls),
  };
}
