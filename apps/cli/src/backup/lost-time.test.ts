import { readLostTime } from './lost-time';

it('reads both ends in UTC, whatever their offsets', () => {
  expect(readLostTime('2026-01-31T05:00:00+03:00/2026-01-31T09:30Z', 'X')).toEqual({
    from: '2026-01-31T02:00:00.000Z',
    until: '2026-01-31T09:30:00.000Z',
  });
});

it.each([
  ['2026-01-31T02:00:00Z', /X must be the backup's cut and then/],
  ['2026-01-31T02:00:00/2026-01-31T09:30:00', /X must be/],
  ['2026-01-31T09:30:00Z/2026-01-31T02:00:00Z', /X must be/],
  ['2026-01-31T02:00:00Z/PT1H', /X must be/],
  ['2026-01-31T02:00:00Z/2999-01-01T00:00:00Z', /X must not end in the future/],
])('refuses %s', (text, message) => {
  expect(() => readLostTime(text, 'X')).toThrow(message);
});
