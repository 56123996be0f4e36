import { dayAt, parseInstant, parseTypedDay, withWesternDigits } from '@sanad/time';

/** A day or an instant, from what a person has typed by the store's clock. */
export function dayOrInstantOf(typed: string, zone: string): string {
  const text = withWesternDigits(typed);
  if (/^(now|الان)$/i.test(text)) return new Date().toISOString();
  const [, day = text, time] = /^(.*?)[T ]+(\d\d?:\d\d.*)$/.exec(text) ?? [];
  const date = parseTypedDay(day, dayAt(Date.now(), zone));
  const moment = time === undefined ? date : parseInstant(`${date}T${time.replace(/^\d:/, '0$&')}`, zone);
  if (moment === null) throw new Error(`"${typed}" is not a time. Write one such as "2026-01-31 14:30"`);
  return moment;
}

/** A day stands for its start. */
export const instantOf = (typed: string | undefined, zone: string): string | undefined =>
  typed === undefined ? undefined : (parseInstant(dayOrInstantOf(typed, zone), zone) ?? undefined);
