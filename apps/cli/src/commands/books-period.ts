import { type Day, daysOf, type Month, parseTypedDay, withWesternDigits } from '@sanad/time';

export interface PeriodOptions {
  from?: string;
  to?: string;
  month?: string;
}

/** The year may come first or last. */
export function parseMonth(text: string): Month {
  const typed = withWesternDigits(text.trim()).replace(/^(\d\d?)[-/.](\d{4})$/, '$2-$1');
  const [, year, number] = /^(\d{4})[-/.](0?[1-9]|1[0-2])$/.exec(typed) ?? [];
  if (!year || !number) throw new Error(`"${text}" is not a month. Give one such as 2026-01`);
  return `${year}-${number.padStart(2, '0')}`;
}

export function periodOf({ from, to, month }: PeriodOptions, today: Day): { from: Day; to: Day } {
  if (from && to) return { from: parseTypedDay(from, today), to: parseTypedDay(to, today) };
  if (!month) throw new Error('Give --month, such as 2026-01, or both --from and --to');
  return daysOf(parseMonth(month));
}
