import type { Instant } from '@sanad/contracts';
import { parseInstant, RIYADH } from '@sanad/time';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** `Wed Jul 7 2021 14:50:48 GMT+0300`. Salla's starter kit also shows the offset cut to `+030`. */
const ENVELOPE = /^\w{3} (\w{3}) (\d\d?) (\d{4}) (\d\d:\d\d:\d\d) GMT([+-]\d{3,4})(?: \(.*\))?$/;
const UNIX_SECONDS = /^\d{10}$/;

/** Reads any of Salla's date spellings. One with no offset is in the declared zone, else Riyadh's. */
export function parseSallaTime(text: string, declaredZone: string | null): Instant | null {
  if (UNIX_SECONDS.test(text)) return new Date(Number(text) * 1000).toISOString();
  const envelope = ENVELOPE.exec(text);
  if (!envelope) {
    // PHP declares a fixed zone as "+03:00", and UTC sometimes as "Z".
    const zone = declaredZone?.replace(/^Z$|^(?=[+-])/, 'UTC') ?? RIYADH;
    return parseInstant(text, zone);
  }
  const [, monthName = '', day = '', year = '', time = '', offset = ''] = envelope;
  const month = String(MONTHS.indexOf(monthName) + 1).padStart(2, '0');
  return parseInstant(`${year}-${month}-${day.padStart(2, '0')}T${time}${offset.padEnd(5, '0')}`, RIYADH);
}
