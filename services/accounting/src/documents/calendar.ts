import type { Instant } from '@sanad/contracts';
import { type Day, dayAt, type Month, monthAfter, monthOf, parseInstant } from '@sanad/time';

/** When something happened. */
export interface Dated {
  at: Instant;
  /** The time is not known, and the order's last change stands in for it. */
  is_estimated: boolean;
}

export interface EntryDates {
  date: Day;
  original_date: Day;
  occurred_at: Instant;
  is_date_estimated: boolean;
}

/** A store's days, and the months that it has closed. */
export class Calendar {
  constructor(
    readonly zone: string,
    private readonly closedMonths: Month[],
  ) {}

  dayOf(at: Instant): Day {
    return dayAt(Date.parse(at), this.zone);
  }

  startOf(day: Day): Instant {
    return parseInstant(day, this.zone) ?? `${day}T00:00:00.000Z`;
  }

  isClosed(day: Day): boolean {
    return this.closedMonths.includes(monthOf(day));
  }

  /** The day itself, or the first day of the first open month after it. */
  postingDay(day: Day): Day {
    return this.isClosed(day) ? this.postingDay(`${monthAfter(monthOf(day))}-01`) : day;
  }

  datesOf({ at, is_estimated }: Dated): EntryDates {
    const day = this.dayOf(at);
    return {
      date: this.postingDay(day),
      original_date: day,
      occurred_at: at,
      is_date_estimated: is_estimated,
    };
  }
}
