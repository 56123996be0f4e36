import type { Instant } from '@sanad/contracts';
import { DateTime, FixedOffsetZone, IANAZone, type Zone } from 'luxon';

export const RIYADH = 'Asia/Riyadh';

const BARE_DATE = /^\d{4}-\d\d-\d\d$/;
const DATE_AND_TIME = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,9})?)? ?(Z|[+-]\d\d(:?\d\d)?)?)?$/i;

export const isTimeZone = (name: string): boolean => IANAZone.isValidZone(name);

// Riyadh has kept UTC+3 since 1947, and asking Intl costs three times the rest of a parse.
const zoneOf = (name: string): Zone | string => (name === RIYADH ? FixedOffsetZone.instance(180) : name);

function toInstant(time: DateTime): Instant | null {
  // Within these years every instant has the same width, so instants sort as text.
  return time.isValid && time.year > 1000 && time.year < 9999
    ? new Date(time.toMillis()).toISOString()
    : null;
}

/** Reads an ISO or SQL date and time. One with no offset is read in `zone`, never in the machine's. */
export function parseInstant(text: string, zone: string): Instant | null {
  // Luxon would also take a bare time, and date it today; and "local" names the machine's zone.
  if (!DATE_AND_TIME.test(text) || /^(local|system|default)$/i.test(zone)) return null;
  const iso = text.replace(' ', 'T').replace(' ', '');
  return toInstant(DateTime.fromISO(iso, { zone: zoneOf(zone) }));
}

/** The first instant after what `text` covers: a whole day for a bare date, else one millisecond. */
export function parseRangeEnd(text: string, zone: string): Instant | null {
  const start = parseInstant(text, zone);
  if (start === null) return null;
  const time = DateTime.fromISO(start, { zone: zoneOf(zone) });
  return toInstant((BARE_DATE.test(text) ? time.endOf('day') : time).plus(1));
}
