import type { Instant } from '@sanad/contracts';
import { IsText, OptionalField, PageQuery, Problem } from '@sanad/http';
import { type Day, isDay, parseInstant, parseRangeEnd } from '@sanad/time';
import type { Calendar } from '../documents/calendar';

const FIRST_DAY = '1000-01-01';
const LAST_DAY = '8999-12-31';

export const IsFrom = (): PropertyDecorator =>
  IsText("The first of the store's days, such as 2026-03-01, or an RFC 3339 time", 64);
export const IsTo = (): PropertyDecorator => IsText("The last of the store's days, or an RFC 3339 time", 64);

export class BooksPeriodQuery {
  @OptionalField(IsFrom()) from?: string;
  @OptionalField(IsTo()) to?: string;
}

export class BooksPageQuery extends PageQuery {
  @OptionalField(IsFrom()) from?: string;
  @OptionalField(IsTo()) to?: string;
}

/** Both days are included. `start` and `end` narrow a list further, where a time was given. */
export interface Period {
  from: Day;
  to: Day;
  start?: Instant;
  /** The first instant after it. */
  end?: Instant;
}

function refuseTime(field: string): never {
  throw Problem.of('time_unreadable', { field });
}

export function periodOf({ from = FIRST_DAY, to = LAST_DAY }: BooksPeriodQuery, calendar: Calendar): Period {
  const period: Period = { from, to };
  if (!isDay(from)) {
    period.start = parseInstant(from, calendar.zone) ?? refuseTime('from');
    period.from = calendar.dayOf(period.start);
  }
  if (!isDay(to)) {
    period.to = calendar.dayOf(parseInstant(to, calendar.zone) ?? refuseTime('to'));
    period.end = parseRangeEnd(to, calendar.zone) ?? refuseTime('to');
  }
  if (period.from > period.to) throw Problem.of('period_reversed', { field: 'from' });
  return period;
}
