import { parseInstant, parseRangeEnd, RIYADH } from './instant';

it.each([
  ['2026-01-31', RIYADH, '2026-01-30T21:00:00.000Z'],
  ['2026-01-31 00:30', RIYADH, '2026-01-30T21:30:00.000Z'],
  ['2026-01-31T10:00:00.123456Z', RIYADH, '2026-01-31T10:00:00.123Z'],
  ['2026-01-31t10:00:00z', RIYADH, '2026-01-31T10:00:00.000Z'],
  ['2026-01-31T10:00:00+04', RIYADH, '2026-01-31T06:00:00.000Z'],
  ['2026-01-31 10:00:00 -0530', RIYADH, '2026-01-31T15:30:00.000Z'],
  ['2026-07-01 12:00:00', 'Africa/Cairo', '2026-07-01T09:00:00.000Z'],
  ['2026-01-01 12:00:00', 'Africa/Cairo', '2026-01-01T10:00:00.000Z'],
])('reads %s in %s', (text, zone, instant) => {
  expect(parseInstant(text, zone)).toBe(instant);
});

it.each([
  ['2026-02-30', RIYADH],
  ['2026-13-01', RIYADH],
  ['2026-01-01 25:00', RIYADH],
  ['0000-00-00 00:00:00', RIYADH],
  ['12:30', RIYADH],
  ['01/02/2026', RIYADH],
  ['2026-01-01', 'Mars/Olympus'],
  ['2026-01-01', 'local'],
])('refuses %s in %s', (text, zone) => {
  expect(parseInstant(text, zone)).toBeNull();
});

it('ends a bare date at the next midnight, even on a day of 23 hours', () => {
  expect(parseRangeEnd('2026-01-31', RIYADH)).toBe('2026-01-31T21:00:00.000Z');
  expect(parseRangeEnd('2026-03-29', 'Europe/London')).toBe('2026-03-29T23:00:00.000Z');
  expect(parseRangeEnd('2026-01-31T10:00:00Z', RIYADH)).toBe('2026-01-31T10:00:00.001Z');
});
