import { addDays, countDays, DAY_MS, dayAt } from '@sanad/time';
import fc from 'fast-check';
import { capacityOf, datesFor, inSallaDays, nextSpan, splitPoint } from './plan';

it('covers every moment of a store’s day, in the narrowest reading of the filter and whichever zone Salla uses', () => {
  const moments = fc.integer({ min: Date.parse('2020-01-01'), max: Date.parse('2026-01-01') });
  const zones = fc.constantFrom('Asia/Riyadh', 'UTC', 'Asia/Tokyo', 'America/Los_Angeles');
  const property = fc.property(moments, zones, zones, (moment, storeZone, sallaZone) => {
    const day = dayAt(moment, storeZone);
    const { from_date, to_date } = datesFor(inSallaDays(day, day), '2027-01-01');
    expect(
      [from_date, dayAt(moment, sallaZone), to_date].every((item, at, all) => at === 0 || all[at - 1] < item),
    ).toBe(true);
  });
  fc.assert(property, { seed: 1, examples: [[Date.parse('2024-01-01T21:00Z'), 'Asia/Riyadh', 'UTC']] });
});

it('never asks for a day in the future', () => {
  const today = dayAt(DAY_MS * 20_000, 'UTC');
  expect(datesFor({ first_day: today, last_day: today }, today)).toEqual({ from_date: addDays(today, -1) });
});

it('splits off the newest days, and leaves some', () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 400 }),
    fc.integer({ min: 1, max: 400 }),
    (length, span) => {
      const days = { first_day: '2024-01-01', last_day: addDays('2024-01-01', length - 1) };
      const point = splitPoint(days, span);
      expect(point && countDays(point, days.last_day)).toBe(span < length ? span : null);
    },
  );
  fc.assert(property, { seed: 2 });
});

it.each([
  ['the smallest plan', 60, 0, 9_990],
  ['a small share of it', 6, 0, 1_350],
  ['pages of five seconds', 360, 5_000, 2_700],
  ['pages that never end', 360, 900_000, 30],
])('sizes a pass to half of 15 minutes, and under 10,000 rows, for %s', (_case, allowance, pageMs, rows) => {
  expect(capacityOf(900_000, allowance, pageMs)).toBe(rows);
});

it('aims the next window at three fifths of a pass, within its bounds', () => {
  expect([6_000, 12_000, 1e6, 0].map((total) => nextSpan(98, total, 10_000, 400))).toEqual([98, 48, 14, 400]);
});
