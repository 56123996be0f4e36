import { useFilters } from '../parts/filters';
import { useTimeZone } from '../session/store';
import { formatMonth } from '../words/format';
import type { Choice } from '../words/terms';

const MONTHS_OFFERED = 36;

export interface BooksPeriod {
  days: { from: string; to: string };
  /** Null if other days have been chosen. */
  month: string | null;
  hasEnded: boolean;
}

function monthPlus(month: string, months: number): string {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 7);
}

const useThisMonth = (): string =>
  new Date().toLocaleDateString('sv', { timeZone: useTimeZone() }).slice(0, 7);

/** By default last month, which is the one that is due to be filed. */
export function usePeriod(): BooksPeriod {
  const { month: chosen, from, to } = useFilters('month', 'from', 'to');
  const thisMonth = useThisMonth();
  const month = chosen && /^2\d{3}-(0[1-9]|1[0-2])$/.test(chosen) ? chosen : monthPlus(thisMonth, -1);
  const lastDay = new Date(Date.parse(`${monthPlus(month, 1)}-01`) - 1).toISOString().slice(0, 10);
  return from && to
    ? { days: { from, to }, month: null, hasEnded: false }
    : { days: { from: `${month}-01`, to: lastDay }, month, hasEnded: month < thisMonth };
}

/** Newest first. Last month is the default, so it is not among them. */
export function useMonthChoices(): { lastMonth: string; others: Choice[] } {
  const thisMonth = useThisMonth();
  const choices = Array.from({ length: MONTHS_OFFERED }, (_unused, back) => {
    const month = monthPlus(thisMonth, -back);
    return { value: month, label: formatMonth(month) };
  });
  return { lastMonth: choices[1]?.label ?? '', others: choices.filter((_choice, back) => back !== 1) };
}
