import fc from 'fast-check';
import { admit, learn, learnFailure, UNLEARNED } from './budget';

const SILENT = { limit: null, remaining: null, resetAt: null, retryAt: null };

/** Each lane calls as often as it is let, for three of Salla's minutes. Gives each minute's calls by lane. */
function greedy(lanes, limit, share, spentByOthers = 0) {
  const minutes = [0, 1, 2].map(() => ({ live: 0, reconciliation: 0, historical: 0, all: spentByOthers }));
  const dueAt = new Map(lanes.map((lane) => [lane, 0]));
  let budget = { ...UNLEARNED, limit };
  for (;;) {
    const [lane, now] = [...dueAt].sort((a, b) => a[1] - b[1])[0];
    const at = Math.floor(now / 60_000);
    if (at >= minutes.length) return minutes;
    const decision = admit(budget, lane, share, now);
    dueAt.set(lane, now + (decision.waitMs || 5));
    budget = decision.budget;
    if (decision.waitMs > 0) continue;
    minutes[at][lane]++;
    budget = learn(
      budget,
      200,
      { ...SILENT, limit, remaining: limit - ++minutes[at].all, resetAt: (at + 1) * 60_000 },
      now,
    );
  }
}

const limits = fc.integer({ min: 20, max: 720 });
const shares = fc.constantFrom(0.25, 0.5, 0.8);

it('gives the lower lanes their whole share and no more, together or alone', () => {
  const lanes = fc.subarray(['reconciliation', 'historical'], { minLength: 1 });
  const property = fc.property(lanes, limits, shares, (calling, limit, share) => {
    for (const { all } of greedy(calling, limit, share)) expect(all).toBe(Math.floor(limit * share));
  });
  fc.assert(property, { seed: 1 });
});

it('lets neither lower lane starve the other', () => {
  const property = fc.property(limits, (limit) => {
    for (const { reconciliation, historical, all } of greedy(['historical', 'reconciliation'], limit, 0.5)) {
      expect(reconciliation).toBeGreaterThanOrEqual(Math.floor(all / 2) - 1);
      expect(historical).toBeGreaterThanOrEqual(Math.floor(all / 4) - 1);
    }
  });
  fc.assert(property, { seed: 2 });
});

it('never goes past the limit, whatever other apps have spent', () => {
  const property = fc.property(limits, fc.nat(100), (limit, percent) => {
    const others = Math.floor(((limit - 1) * percent) / 100);
    for (const { all } of greedy(['live', 'reconciliation', 'historical'], limit, 0.5, others))
      expect(all).toBe(limit);
  });
  fc.assert(property, { seed: 3 });
});

it('spreads history over the minute after its first thirty calls, and holds reconciliation to no such pace', () => {
  const callsAt = (lane, now) => {
    let [budget, calls] = [{ ...UNLEARNED, limit: 720, endsAt: 60_000 }, 0];
    for (let next; (next = admit(budget, lane, 0.5, now)).waitMs === 0; calls++) budget = next.budget;
    return calls;
  };
  expect([0, 11_100, 55_000].map((now) => callsAt('historical', now))).toEqual([30, 102, 360]);
  expect(callsAt('reconciliation', 0)).toBe(270);
});

it('leaves a tenth to live calls when other apps have spent the rest', () => {
  expect(greedy(['historical'], 120, 0.5, 100).map(({ all }) => all)).toEqual([108, 108, 108]);
});

it.each([
  ['Retry-After', { retryAt: 7_000, resetAt: 30_000 }, 7_000],
  ['the reset, without Retry-After', { resetAt: 30_000 }, 30_000],
  ['five seconds, with no header', {}, 5_000],
  ['an hour at most', { retryAt: 1e12 }, 3_600_000],
])('after a 429 every lane waits for %s', (_what, headers, waitMs) => {
  const blocked = learn(UNLEARNED, 429, { ...SILENT, ...headers }, 0);
  for (const lane of ['live', 'historical']) {
    expect(admit(blocked, lane, 0.5, 0).waitMs).toBe(waitMs);
    expect(admit(blocked, lane, 0.5, waitMs).waitMs).toBe(0);
  }
});

it('doubles a blind wait up to two minutes, and forgets that after a success', () => {
  let budget = UNLEARNED;
  const waitAfter = (status) => {
    const now = budget.blockedUntil;
    budget = learn(budget, status, SILENT, now);
    return (budget.blockedUntil - now) / 1000;
  };
  expect([429, 429, 429, 429, 429, 429, 429, 200, 429].map(waitAfter)).toEqual([
    5, 10, 20, 40, 80, 120, 120, 0, 5,
  ]);
});

it.each([403, 503])('rests the lower lanes after twenty %is in a row, until a call succeeds', (status) => {
  const waitsAfter = (statuses) => {
    const budget = statuses.reduce((stored, status) => learn(stored, status, SILENT, 0), UNLEARNED);
    return ['live', 'reconciliation', 'historical'].map((lane) => admit(budget, lane, 0.5, 0).waitMs);
  };
  expect(waitsAfter(Array(19).fill(status))).toEqual([0, 0, 0]);
  expect(waitsAfter(Array(22).fill(status))).toEqual([0, 4_000, 4_000]);
  expect(waitsAfter(Array(2_000).fill(status))).toEqual([0, 120_000, 120_000]);
  expect(waitsAfter([...Array(22).fill(status), 200])).toEqual([0, 0, 0]);
});

it('rests the lower lanes after twenty calls that got no answer', () => {
  const budget = Array(20)
    .fill(0)
    .reduce((stored) => learnFailure(stored, 0), UNLEARNED);
  expect(admit(budget, 'reconciliation', 0.5, 0).waitMs).toBe(1_000);
});

it('trusts no wait that was set while the clock ran three hours ahead', () => {
  const ahead = 3 * 3_600_000;
  const spent = { ...admit(UNLEARNED, 'live', 0.5, ahead).budget, spent: 120 };
  const blocked = learn(UNLEARNED, 429, SILENT, ahead);
  const resting = learn({ ...UNLEARNED, failures: 30 }, 503, SILENT, ahead);
  for (const budget of [spent, blocked, resting])
    expect(admit(budget, 'reconciliation', 0.5, 10_000).waitMs).toBe(0);
});
