import { OutageBackoff } from './outage-backoff';

const stores = (count) => Array.from({ length: count }, (_, at) => `store-${at}`);

/** Each store calls again as soon as it may. Gives the times of the calls that reached Salla. */
function callsOf(backoff, ids, untilMs, isAnswered = () => false) {
  const [nextAt, calls] = [new Map(ids.map((id) => [id, 0])), []];
  for (let now = 0; now < untilMs; now += 250) {
    for (const [id, at] of nextAt) {
      if (at > now) continue;
      const waitMs = backoff.admit(id, 'reconciliation', now, (calls.length % 10) / 10);
      nextAt.set(id, now + waitMs);
      if (waitMs > 0) continue;
      calls.push({ id, now });
      if (isAnswered(id, now)) backoff.answered(id);
      else backoff.failed(id, now);
    }
  }
  return calls;
}

it('lets 500 stores make fewer than 70 calls in the first 30 s of an outage', () => {
  expect(callsOf(new OutageBackoff(), stores(500), 30_000).length).toBeLessThan(70);
});

it('has every store back within two minutes of the end of a long outage', () => {
  const endsAt = 1_800_000;
  const calls = callsOf(new OutageBackoff(), stores(50), endsAt + 120_000, (_id, now) => now >= endsAt);
  expect(calls.filter(({ now }) => now < endsAt).length).toBeLessThan(200);
  expect(new Set(calls.filter(({ now }) => now >= endsAt).map(({ id }) => id)).size).toBe(50);
});

it.each([1, 9, 40])('never makes a store wait because %i others fail on their own', (broken) => {
  const backoff = new OutageBackoff();
  for (const id of stores(broken)) backoff.failed(id, 0);
  const calls = callsOf(backoff, [...stores(broken), 'well'], 60_000, (id) => id === 'well');
  expect(calls.filter(({ id }) => id === 'well')).toHaveLength(60_000 / 250);
});

it('lets a live call of a store that has failed try', () => {
  const backoff = new OutageBackoff();
  for (const id of stores(10)) backoff.failed(id, 0);
  expect(backoff.admit('store-0', 'historical', 1)).toBeGreaterThan(0);
  expect(backoff.admit('store-0', 'live', 1)).toBe(0);
});
