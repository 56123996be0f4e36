import { hasFallenSilent } from './judge-silence';

/** Nine days and `untilHour` hours of webhooks, by the hour of the day. */
function history(perHour, untilHour) {
  const hours = Array.from({ length: 9 * 24 + untilHour }, (_, hour) => [
    hour,
    perHour(hour % 24, Math.floor(hour / 24)),
  ]);
  return new Map(hours.filter(([, webhooks]) => webhooks > 0));
}

const byDay = (hour) => (hour >= 8 ? 12 : 0);

it.each([
  ['a busy store, after two hours of its day', byDay, 12, 2, true],
  ['the same store, after one hour', byDay, 12, 1, false],
  ['the same store, through its night', byDay, 0, 8, false],
  ['the same store, two hours into its morning', byDay, 0, 10, true],
  ['a store of six orders a day, after three days', (hour) => Number(hour % 4 === 0), 0, 72, false],
  [
    'a quiet store, the day after a sale',
    (hour, day) => (day === 8 ? 500 : Number(hour === 0)),
    1,
    12,
    false,
  ],
])('judges %s', (_case, perHour, untilHour, silentHours, verdict) => {
  expect(hasFallenSilent(history(perHour, untilHour), 9 * 24 + untilHour + silentHours)).toBe(verdict);
});
