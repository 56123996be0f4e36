import { DAY_MS } from '@sanad/time';
import { activityOf } from './activity';
import { detailsReason, reviewInMs } from './read-policy';

const HOUR_MS = 3_600_000;

function current(stage, meaning, ageDays, idleDays = ageDays) {
  const idleMs = idleDays * DAY_MS;
  return {
    complete: false,
    stage,
    meaning,
    activity: activityOf(meaning, idleMs),
    idleMs,
    ageMs: ageDays * DAY_MS,
  };
}

it.each([
  ['delivered', 'closed', 1, 'needed'],
  ['completed', 'open', 20, 'open'],
  ['delivered', 'closed', 89, 'recent'],
  ['delivered', 'closed', 91, null],
  ['in_progress', 'open', 900, 'open'],
  ['in_progress', 'closed', 900, null],
  ['completed', 'open', 91, null],
  ['shipped', 'shipped', 91, null],
  ['deleted', 'closed', 1, null],
])('a listed order that is %s (%s) and %i days old is read as: %s', (stage, meaning, days, reason) => {
  expect(detailsReason(current(stage, meaning, days))).toBe(reason);
  expect(detailsReason({ ...current(stage, meaning, days), complete: true })).toBeNull();
});

it('rechecks an open order less and less often, until it turns dormant at 30 days', () => {
  const hours = [];
  for (let idleMs = 0; idleMs < 30 * DAY_MS; hours.push(Math.round(idleMs / HOUR_MS)))
    idleMs += reviewInMs(current('completed', 'open', idleMs / DAY_MS), '1', HOUR_MS);
  expect(hours).toEqual([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 720]);
});

it('rechecks dormant orders every three to six months, and closed ones never', () => {
  const days = Array.from(
    { length: 200 },
    (_, id) => reviewInMs(current('completed', 'open', 30), String(id), HOUR_MS) / DAY_MS,
  );
  expect([Math.round(Math.min(...days) / 10), Math.round(Math.max(...days) / 10)]).toEqual([9, 18]);
  expect(reviewInMs(current('delivered', 'closed', 1), '1', HOUR_MS)).toBeNull();
});
