import { judgeAttempts, retryMs } from './judge-attempts';

const round = (statuses, outages = 0, retryAfterMs = 0) =>
  judgeAttempts(
    statuses.map((status) => ({ status, retryAfterMs })),
    outages,
    5_000,
    0,
  );

it.each([
  [[200, 500], 3, 0, { outages: 0, restMs: 0 }],
  [[400], 0, 0, { outages: 0, restMs: 0 }],
  [[200, null], 0, 0, { outages: 0, restMs: 0 }],
  [[null, 502], 0, 0, { outages: 1, restMs: 5_000 }],
  [[null], 2, 0, { outages: 3, restMs: 20_000 }],
  [[null], 5_000, 0, { restMs: 300_000 }],
  [[200, 429], 0, 0, { outages: 1, restMs: 5_000 }],
  [[503], 0, 60_000, { restMs: 60_000 }],
  [[429], 0, 1e12, { restMs: 3_600_000 }],
  [[200], 0, 60_000, { restMs: 0 }],
  [[200, 410], 0, 0, { isGone: true }],
])('judges %j after %i outages, with a Retry-After of %i ms', (statuses, outages, retryAfterMs, expected) => {
  expect(round(statuses, outages, retryAfterMs)).toMatchObject({ isGone: false, ...expected });
});

it('tries an event ever less often, and at least hourly', () => {
  expect([1, 2, 3, 11, 5_000].map((failures) => retryMs(5_000, failures, 0))).toEqual([
    5_000, 10_000, 20_000, 3_600_000, 3_600_000,
  ]);
  expect(retryMs(5_000, 1, 1)).toBe(3_750);
});
