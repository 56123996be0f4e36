import { readDeclaredTime, readZone, wallClockAt } from './declared-time';

const read = (text, zone = null) => {
  const { instant, doubt } = readDeclaredTime(text, zone);
  return instant?.slice(0, 19) ?? doubt;
};

describe('on both daylight-saving nights of 2026', () => {
  it.each([
    ['Europe/London', '03-29 00:59:59', '2026-03-29T00:59:59'],
    ['Europe/London', '03-29 01:00:00', 'skipped_hour'],
    ['Europe/London', '03-29 01:59:59', 'skipped_hour'],
    ['Europe/London', '03-29 02:00:00', '2026-03-29T01:00:00'],
    ['Europe/London', '10-25 00:59:59', '2026-10-24T23:59:59'],
    ['Europe/London', '10-25 01:00:00', 'repeated_hour'],
    ['Europe/London', '10-25 01:59:59', 'repeated_hour'],
    ['Europe/London', '10-25 02:00:00', '2026-10-25T02:00:00'],
    ['Europe/London', '10-25 01:30:00+01:00', '2026-10-25T00:30:00'],
    ['Africa/Cairo', '04-23 23:59:59', '2026-04-23T21:59:59'],
    ['Africa/Cairo', '04-24 00:00:00', 'skipped_hour'],
    ['Africa/Cairo', '04-24 01:00:00', '2026-04-23T22:00:00'],
    ['Africa/Cairo', '10-29 22:59:59', '2026-10-29T19:59:59'],
    ['Africa/Cairo', '10-29 23:30:00', 'repeated_hour'],
    ['Africa/Cairo', '10-30 00:00:00', '2026-10-29T22:00:00'],
    ['Asia/Riyadh', '03-29 01:30:00', '2026-03-28T22:30:00'],
    ['Asia/Riyadh', '10-29 23:30:00', '2026-10-29T20:30:00'],
    ['Asia/Dubai', '04-24 00:30:00', '2026-04-23T20:30:00'],
    ['Asia/Dubai', '10-25 01:30:00', '2026-10-24T21:30:00'],
  ])('%s %s is %s', (zone, time, expected) => expect(read(`2026-${time}`, zone)).toBe(expected));
});

it.each([
  ['2026-01-31T14:08:00+03:00', 'Europe/London'],
  ['2026-01-31t11:08z', null],
  ['2026-01-31 14:08:00.000000 +0300', null],
  ['٢٠٢٦-٠١-٣١ ١٤:٠٨', 'Asia/Riyadh'],
  ['2026-01-31 14:08', 'GMT+3'],
  ['2026-01-31 11:08', 'UTC'],
  ['1769857680', null],
  ['1769857680000', 'Asia/Dubai'],
  ['/Date(1769857680000+0300)/', 'Asia/Riyadh'],
])('reads %s in %s as one instant', (text, zone) => expect(read(text, zone)).toBe('2026-01-31T11:08:00'));

it.each([
  '',
  'now',
  '2026-01-31',
  '03/04/2026 10:00',
  '2026-02-30 10:00',
  '2026-01-31 25:00',
  '2026-01-31 10:00+99:00',
  '0',
])('cannot read "%s"', (text) => expect(read(text, 'Asia/Riyadh')).toBe('unreadable'));

it.each([null, '', 'AST', 'local', 'Mars/Olympus', '+15:00'])('guesses no zone from %s', (zone) => {
  expect(readZone(zone ?? '')).toBeNull();
  expect(read('2026-01-31 14:08', zone)).toBe('no_zone');
});

it('spells an instant on the clocks of a place or an offset', () => {
  expect(
    ['Asia/Riyadh', 'Europe/London', '-05:30'].map((zone) => wallClockAt('2026-07-01T22:30:05.900Z', zone)),
  ).toEqual([
    { text: '2026-07-02 01:30:05', offset: '+03:00' },
    { text: '2026-07-01 23:30:05', offset: '+01:00' },
    { text: '2026-07-01 17:00:05', offset: '-05:30' },
  ]);
});
