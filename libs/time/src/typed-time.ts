import { type Day, DAY_MS, isDay } from './day';
import { readZone } from './declared-time';
import { readingsOf, withWesternDigits } from './typed-day';

export type DateOrder = 'dmy' | 'mdy';

/**
 * `YYYY-MM-DD HH:mm:ss`, with an offset only if one was written, for each order of day and month in which
 * the text is a real time. There is at least one.
 */
export type TimeReadings = Partial<Record<DateOrder, string>>;

interface Parts {
  day: string;
  /** Since midnight. */
  seconds?: number;
  offset?: string;
}

/** A spreadsheet counts days from 1899-12-30. */
const SERIAL_OF_1970 = 25_569;
const SERIAL_OF_9000 = 2_593_224;

const SINCE_1970 = /^(1\d{9}|1\d{12}|\/Date\(\d{13}([+-]\d{4})?\)\/)$/;
const SERIAL = /^(\d{5}([.,]\d+)?|0[.,]\d+|\d[.,]\d+e-\d+)$/;
const COMPACT = /^(\d{8})[t ]?(\d\d)(\d\d)(\d\d)?(?!\d)/;
const WEEKDAY =
  /\b(sun|mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?)(day)?\b|ال(احد|اثنين|ثلاثاء|اربعاء|خميس|جمعة|سبت)/;
const CLOCK = new RegExp(
  [
    /(?<![\d:+])(?<hour>\d\d?)(?=:\d\d| ?[ap]\.?m\b)(?::(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))?)?/,
    / ?(?<half>[ap]\.?m\b\.?|(?:صباحا|مساءا?|ص|م)(?!\p{L}))?/u,
    / ?(?<offset>(?:utc|gmt)? ?[+-]\d\d?(?::?\d\d)?(?![\d/.-])|(?:z|utc|gmt)\b)?/,
  ]
    .map(({ source }) => source)
    .join(''),
  'u',
);

const plain = (typed: string): string =>
  withWesternDigits(typed).toLowerCase().replace(/\s+/g, ' ').replace('−', '-').replace('٫', '.');

const wallClock = (millis: number): string => new Date(millis).toISOString().slice(0, 19).replace('T', ' ');

/**
 * What a spreadsheet's serial number shows, to the nearest second and in no zone. Under 1 it is a time with no day.
 * A whole number is a day with no time, unless `showsTime`. Null if it is no date.
 */
export function spreadsheetTime(serial: number, showsTime: boolean): string | null {
  if (!(serial >= 0 && serial < SERIAL_OF_9000)) return null;
  const text = wallClock(Math.round(serial * 86_400) * 1_000 - SERIAL_OF_1970 * DAY_MS);
  if (serial < 1) return text.slice(11);
  return showsTime || !Number.isInteger(serial) ? text : text.slice(0, 10);
}

/** A spreadsheet drops an offset's plus sign, and may give it seconds. */
export function parseTypedZone(typed: string): string {
  const offset = plain(typed)
    .replace(/^(?=\d)/, '+')
    .replace(/(?<=:\d\d):00$/, '');
  const zone = readZone(withWesternDigits(typed)) ?? readZone(offset);
  if (zone === null)
    throw new Error(`"${typed}" is not a time zone. Write one such as Asia/Riyadh or +03:00`);
  return zone;
}

/** Null if it has a clock that cannot be. */
function partsOf(typed: string): Parts | null {
  const written = plain(typed);
  const text = SERIAL.test(written)
    ? (spreadsheetTime(Number(written.replace(',', '.')), false) ?? written)
    : written
        .replace(COMPACT, (_all, day: string, ...clock: (string | undefined)[]) =>
          [`${day} ${String(clock[0])}`, clock[1], clock[2] ?? '00'].join(':'),
        )
        .replace(/(?<=^| )(\d\d?)\.(\d\d)(?= ?([ap]m)?$)/, '$1:$2');
  const found = CLOCK.exec(text);
  if (!found) return { day: text };

  const { hour: shown, minute = '0', second = '0', half, offset: zone } = found.groups ?? {};
  const isAfternoon = half !== undefined && /^[pم]/.test(half);
  const hour = half && Number(shown) <= 12 ? (Number(shown) % 12) + (isAfternoon ? 12 : 0) : Number(shown);
  const seconds = Number(second.replace(',', '.'));
  const offset = zone === undefined ? undefined : readZone(zone.trim());
  if (hour > 23 || Number(minute) > 59 || seconds >= 60 || offset === null) return null;
  if (half && !isAfternoon && hour > 12) return null;
  const day = text.replace(CLOCK, ' ').replace(/(?<=\d)t |\bat\b|الساعة/, ' ');
  return { day: day.trim(), seconds: hour * 3_600 + Number(minute) * 60 + Math.round(seconds), offset };
}

/** One day, or else the reading with the day first and that with the month first. A string says why there is none. */
function daysOf(text: string, order: DateOrder | undefined): (Day | undefined)[] | string {
  const spaced = text
    .replace(WEEKDAY, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3')
    .replace(/(?<=\d)(st|nd|rd|th|م(?!\p{L}))/gu, '');
  const numbers: string[] = spaced.match(/\d+/g) ?? [];
  const monthName = (spaced.match(/\p{L}+/gu) ?? []).filter((word) => word !== 'of').join(' ');
  if (numbers.some((number) => /^1[34]\d\d$/.test(number)))
    return 'looks like a Hijri date. Write a Gregorian one';
  if (numbers.length === (monthName ? 2 : 3) && numbers.every((number) => number.length <= 2)) {
    // 25/03/26 could also start with its year, and no other row can show that it does not.
    if (!monthName && !order) return 'has a year of two digits. Say how it is ordered with --date-order';
    numbers.push(`20${String(numbers.pop())}`);
  }
  const days = readingsOf(numbers, monthName).map((day) => (isDay(day) ? day : undefined));
  return days.some(Boolean) ? days : 'is not a date and time. Write one such as 2026-01-31 14:30';
}

/**
 * Reads a time as people and spreadsheets write it, from one cell or from a date's and a time's. Throws, naming the
 * cause, rather than guess. A count since 1970 is an instant already, and stays as it is.
 */
export function parseTypedTime(cells: { date?: string; time?: string }, order?: DateOrder): TimeReadings {
  const { date = '', time = '' } = cells;
  const refuse = (why: string): never => {
    throw new Error(`"${`${date} ${time}`.trim()}" ${why}`);
  };
  const count = withWesternDigits(time || date);
  if (SINCE_1970.test(count)) return { dmy: count, mdy: count };

  const [inDate, inTime] = [partsOf(date), partsOf(time)];
  if (!inDate || !inTime) return refuse('has a time of day that cannot be');
  // Beside a time's cell, even a blank one, a date's midnight is only how its cell is formatted.
  const ownSeconds = cells.time !== undefined && inDate.seconds === 0 ? undefined : inDate.seconds;
  const seconds = inTime.seconds ?? ownSeconds;
  if (ownSeconds !== undefined && ownSeconds !== seconds) return refuse('has two times of day');
  const days = daysOf(inTime.day || inDate.day, order);
  if (typeof days === 'string') return refuse(days);
  if (seconds === undefined) return refuse('has no time of day, and midnight is not assumed');

  const offset = inTime.offset ?? (ownSeconds === undefined ? undefined : inDate.offset) ?? '';
  const [dmy, mdy] = days.map((day) => day && wallClock(Date.parse(day) + seconds * 1_000) + offset);
  return { dmy, mdy: days.length === 1 ? dmy : mdy };
}
