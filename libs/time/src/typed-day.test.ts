import fc from 'fast-check';
import { addDays } from './day';
import { parseTypedDay } from './typed-day';

const TODAY = '2026-03-01';

it.each([
  '2026-01-31',
  ' 2026/1/31 ',
  '2026.01.31',
  '20260131',
  '31/01/2026',
  '31-1-2026',
  '1/31/2026',
  '٢٠٢٦-٠١-٣١',
  '٣١‏/١‏/٢٠٢٦ م',
  '۲۰۲۶/۰۱/۳۱',
  '２０２６-０１-３１',
  '31 January 2026',
  'JAN 31, 2026',
  '31st of Jan 2026',
  '31-Jan-2026',
  '٣١ يناير ٢٠٢٦',
  '31 كانون الثاني 2026م',
])('reads %j as 31 January 2026', (typed) => {
  expect(parseTypedDay(typed, TODAY)).toBe('2026-01-31');
});

it.each([
  ['Today', TODAY],
  ['أمس', '2026-02-28'],
  ['05/05/2026', '2026-05-05'],
  ['1 أغسطس 2026', '2026-08-01'],
  ['1st August 2026', '2026-08-01'],
  ['3 آب 2026', '2026-08-03'],
  ['Sept 3 2026', '2026-09-03'],
])('reads %j as %s', (typed, day) => {
  expect(parseTypedDay(typed, TODAY)).toBe(day);
});

it.each([
  ['03/04/2026', 'could be 2026-04-03 or 2026-03-04'],
  ['٣/٤/٢٠٢٦', 'could be 2026-04-03 or 2026-03-04'],
  ['31/01/26', 'four digits'],
  ['31 Jan 26', 'four digits'],
  ['1447/07/12', 'Hijri'],
  ['١٢ رجب ١٤٤٧ هـ', 'Hijri'],
  ['2026-02-30', 'not a day'],
  ['2026-01', 'not a day'],
  ['31 Janvier 2026', 'not a day'],
  ['2026-01-31T10:00', 'not a day'],
  ['', 'not a day'],
])('refuses %j, saying "%s"', (typed, cause) => {
  expect(() => parseTypedDay(typed, TODAY)).toThrow(cause);
});

it('reads any day as a locale writes it, or says that it is ambiguous', () => {
  const locales = fc.constantFrom('en-US', 'en-GB', 'ar-SA-u-ca-gregory', 'ar-EG', 'ar-LB');
  const styles = fc.constantFrom('numeric', 'long');
  const property = fc.property(fc.nat(5_000), locales, styles, (offset, locale, month) => {
    const day = addDays('2016-01-01', offset);
    const typed = new Date(day).toLocaleDateString(locale, {
      timeZone: 'UTC',
      year: 'numeric',
      month,
      day: 'numeric',
    });
    const [, mm, dd] = day.split('-');
    if (month === 'numeric' && dd <= '12' && dd !== mm)
      expect(() => parseTypedDay(typed, TODAY)).toThrow('ambiguous');
    else expect(parseTypedDay(typed, TODAY)).toBe(day);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
