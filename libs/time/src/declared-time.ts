import type { Instant } from '@sanad/contracts';
import { DateTime, IANAZone } from 'luxon';
import { parseInstant, RIYADH } from './instant';
import { withWesternDigits } from './typed-day';

const OFFSET = /^(?:UTC|GMT)? ?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?$/i;
const WALL_CLOCK = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?$/i;

/** Unix seconds or milliseconds, bare or as .NET writes them. Its suffix only says where the clock stood. */
const UNIX = /^(?:(\d{10})|(\d{13})|\/Date\((\d{12,13})(?:[+-]\d{4})?\)\/)$/;

/** Why a time names no single instant. */
export type TimeDoubt = 'unreadable' | 'no_zone' | 'repeated_hour' | 'skipped_hour';

export type DeclaredTime = { instant: Instant; doubt: null } | { instant: null; doubt: TimeDoubt };

const doubted = (doubt: TimeDoubt): DeclaredTime => ({ instant: null, doubt });
const known = (instant: Instant | null): DeclaredTime =>
  instant === null ? doubted('unreadable') : { instant, doubt: null };

/** A place's zone, or a fixed offset as `+03:00`. Null for an abbreviation: AST is Arabia, Alaska and the Atlantic. */
export function readZone(text: string): string | null {
  if (text === RIYADH) return text;
  if (/^(Z|UTC|GMT)$/i.test(text)) return '+00:00';
  const [, sign, hours = '', minutes = '00'] = OFFSET.exec(text) ?? [];
  if (sign) return `${sign}${hours.padStart(2, '0')}:${minutes}`;
  return /^\w{1,20}\/[\w/+-]{1,40}$/.test(text) && IANAZone.create(text).isValid ? text : null;
}

/** The instant that a source meant, by the time's own offset or else the declared zone. It never guesses. */
export function readDeclaredTime(sent: string, declaredZone: string | null): DeclaredTime {
  const text = withWesternDigits(sent);
  const [unix, seconds, millis, dotNet] = UNIX.exec(text) ?? [];
  if (unix) return known(new Date(Number(millis ?? dotNet ?? Number(seconds) * 1000)).toISOString());

  const [, day, time, offset] = WALL_CLOCK.exec(text) ?? [];
  const wallClock = `${day ?? ''}T${time ?? ''}`;
  const asIfUtc = parseInstant(`${wallClock}Z`, RIYADH);
  if (asIfUtc === null) return doubted('unreadable');
  const zone = offset ?? readZone(declaredZone ?? '');
  if (zone === null) return doubted('no_zone');
  if (zone === RIYADH) return known(parseInstant(wallClock, zone));
  if (!zone.includes('/')) return known(parseInstant(wallClock + zone, RIYADH));

  const local = DateTime.fromISO(wallClock, { zone });
  if (local.toMillis() + local.offset * 60_000 !== Date.parse(asIfUtc)) return doubted('skipped_hour');
  return local.getPossibleOffsets().length > 1
    ? doubted('repeated_hour')
    : known(local.toJSDate().toISOString());
}

/** `YYYY-MM-DD HH:mm:ss` on the clocks of a zone that `readZone` gave, and their offset then. */
export function wallClockAt(instant: Instant, zone: string): { text: string; offset: string } {
  const local = DateTime.fromISO(instant, { zone: zone.replace(/^(?=[+-])/, 'UTC'), locale: 'en' });
  return { text: local.toFormat('yyyy-MM-dd HH:mm:ss'), offset: local.toFormat('ZZ') };
}
