import fc from 'fast-check';
import { DateTime } from 'luxon';
import { parseTypedTime, parseTypedZone } from './typed-time';

const DAYS = ['yyyy-MM-dd', 'yyyy/M/d', 'yyyyMMdd', 'd MMM yyyy', 'dd-MMM-yy', 'EEEE, MMMM d, yyyy'];
const ORDERED = { dmy: ['dd/MM/yyyy', 'd.M.yyyy', 'd-M-yy'], mdy: ['M/d/yyyy', 'MM-dd-yyyy', 'M/d/yy'] };
const CLOCKS = ['HH:mm:ss', 'H:mm:ss.000', 'h:mm:ss a', 'hh:mm:ssa'];

describe('a typed time', () => {
  it('is the same however it is spelled', () => {
    const spelling = fc.record({
      seconds: fc.integer({ min: 1e9, max: 4e9 }),
      order: fc.constantFrom('dmy', 'mdy'),
      day: fc.nat(DAYS.length + 2),
      clock: fc.constantFrom(...CLOCKS),
      locale: fc.constantFrom('en-US', 'ar-EG'),
      isSplit: fc.boolean(),
    });
    fc.assert(
      fc.property(spelling, ({ seconds, order, day, clock, locale, isSplit }) => {
        const at = DateTime.fromSeconds(seconds, { zone: 'UTC' });
        const [date, time] = [[...DAYS, ...ORDERED[order]][day], clock].map((format) =>
          at.toFormat(format, { locale }),
        );
        const cells = isSplit ? { date, time } : { time: `${date} ${time}` };
        expect(parseTypedTime(cells, order)[order]).toBe(at.toFormat('yyyy-MM-dd HH:mm:ss'));
      }),
      { seed: 1, numRuns: 1_000 },
    );
  });

  it.each([
    [{ time: '2026-03-04T14:30:00Z' }, '2026-03-04 14:30:00+00:00'],
    [{ time: '2026-03-04T14:30-0500' }, '2026-03-04 14:30:00-05:00'],
    [{ time: 'Wed, 4 Mar 2026 14:30:00 GMT+3' }, '2026-03-04 14:30:00+03:00'],
    [{ time: '20260304T143000' }, '2026-03-04 14:30:00'],
    [{ time: 'March 4th, 2026 at 2 p.m.' }, '2026-03-04 14:00:00'],
    [{ time: '14:30 4 مارس 2026م' }, '2026-03-04 14:30:00'],
    [{ time: '٤ آذار ٢٠٢٦ ١٢:٣٠ صباحاً' }, '2026-03-04 00:30:00'],
    [{ time: '2026-03-04 23:59:59.7' }, '2026-03-05 00:00:00'],
    [{ time: '46085,604166667' }, '2026-03-04 14:30:00'],
    [{ date: '46085', time: '0.604166667' }, '2026-03-04 14:30:00'],
    [{ date: '2026-03-04 00:00:00', time: '14.30' }, '2026-03-04 14:30:00'],
    [{ date: '2026-03-04 00:00:00' }, '2026-03-04 00:00:00'],
    [{ time: '1706788140' }, '1706788140'],
    [{ time: '/Date(1706788140000+0300)/' }, '/Date(1706788140000+0300)/'],
  ])('reads %j', (cells, time) => expect(parseTypedTime(cells)).toEqual({ dmy: time, mdy: time }));

  it('gives each reading that is a real day', () => {
    expect(parseTypedTime({ time: '03/04/2026 9:00' })).toEqual({
      dmy: '2026-04-03 09:00:00',
      mdy: '2026-03-04 09:00:00',
    });
    expect(parseTypedTime({ time: '03/25/2026 9:00' })).toEqual({ mdy: '2026-03-25 09:00:00' });
  });

  it.each([
    [{ time: '2026-03-04' }, /no time of day/],
    [{ time: '46085' }, /no time of day/],
    [{ date: '2026-03-04 00:00:00', time: '' }, /no time of day/],
    [{ date: '2026-03-04 09:00', time: '14:30' }, /two times of day/],
    [{ time: '2026-03-04 25:00' }, /cannot be/],
    [{ time: '2026-03-04 14:00 AM' }, /cannot be/],
    [{ time: '25/03/26 14:00' }, /two digits.*--date-order/],
    [{ time: '1447/09/15 14:00' }, /Hijri/],
    [{ time: '2026-02-30 14:00' }, /not a date/],
    [{ time: '2026-03-04 14:00 AST' }, /not a date/],
    [{ time: '2026/03/04 م 02:30' }, /not a date/],
    [{ time: '14:30' }, /not a date/],
  ])('refuses %j', (cells, cause) => expect(() => parseTypedTime(cells)).toThrow(cause));
});

describe('a typed zone', () => {
  it.each([
    ['Asia/Riyadh', 'Asia/Riyadh'],
    ['UTC', '+00:00'],
    ['GMT+3', '+03:00'],
    ['٣', '+03:00'],
    ['-0430', '-04:30'],
  ])('reads %s', (typed, zone) => expect(parseTypedZone(typed)).toBe(zone));

  it.each(['AST', 'local', 'Asia/Jeddah', '+15:00', '180'])('refuses %s', (typed) =>
    expect(() => parseTypedZone(typed)).toThrow(/not a time zone/),
  );
});
