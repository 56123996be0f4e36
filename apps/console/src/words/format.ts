import { t } from './language';

/** Salla's dashboard, waybills and bank statements all use Western digits and the Gregorian calendar. */
const LOCALE = t('en-GB', 'ar-u-nu-latn-ca-gregory');

const UNITS = [
  ['day', 86_400],
  ['hour', 3_600],
  ['minute', 60],
  ['second', 1],
] as const;

const unitFor = (seconds: number): (typeof UNITS)[number] =>
  UNITS.find(([, size]) => Math.abs(seconds) >= 2 * size) ?? UNITS[3];

/** An amount is given as text, and never passes through a float. */
export function formatNumber(value: number | string, leastDecimals = 0): string {
  const decimals = Math.max(leastDecimals, String(value).split('.')[1]?.length ?? 0);
  return new Intl.NumberFormat('en', { minimumFractionDigits: decimals }).format(value as number);
}

export function formatTime(at: string | number, timeZone: string, withSeconds = false): string {
  const parts = {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
  } as const;
  const second = withSeconds ? '2-digit' : undefined;
  return new Date(at).toLocaleString(LOCALE, { ...parts, second, timeZone, hourCycle: 'h23' });
}

/** A day or a month is the store's already, so no time zone applies. */
export const formatDay = (day: string): string =>
  new Date(day).toLocaleDateString(LOCALE, {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    timeZone: 'UTC',
  });

export const formatMonth = (month: string): string =>
  new Date(`${month}-01`).toLocaleDateString(LOCALE, { month: 'long', year: 'numeric', timeZone: 'UTC' });

/** On an axis that covers `spanMs`. Digits alone, which read the same in both directions. */
export function formatTick(at: number, timeZone: string, spanMs: number): string {
  const isDays = spanMs > 2 * 86_400_000;
  const second = spanMs < 600_000 ? '2-digit' : undefined;
  const parts = isDays
    ? ({ day: '2-digit', month: '2-digit' } as const)
    : ({ hour: '2-digit', minute: '2-digit', second } as const);
  return new Date(at).toLocaleString('en-GB', { ...parts, timeZone });
}

export function formatDuration(seconds: number): string {
  const [unit, size] = unitFor(seconds);
  const options = { style: 'unit', unit, unitDisplay: 'long', maximumFractionDigits: 1 } as const;
  return new Intl.NumberFormat(LOCALE, options).format(seconds / size);
}

export function formatAge(at: string): string {
  const seconds = Math.min(0, (Date.parse(at) - Date.now()) / 1_000);
  const [unit, size] = unitFor(seconds);
  return new Intl.RelativeTimeFormat(LOCALE, { numeric: 'auto' }).format(Math.round(seconds / size), unit);
}

export const formatList = (names: string[]): string => names.join(t(', ', '، '));
