import { eventually } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { daysAgo, World } from '../support/salla';
import { Sanad } from '../support/sanad';

let world, second;
beforeAll(async () => {
  world = await World.start({ pageCacheSeconds: 900 });
  second = await new Sanad('embedded', world.sanad.env).start();
});

async function installed(callsPerMinute, orders) {
  const store = world.addStore({ callsPerMinute });
  store.addHistory(orders, daysAgo(400), daysAgo(200), { status: 'delivered' });
  await store.install();
  return store;
}

const refreshAt = (sanad, store) => sanad.api(`/v1/stores/${store.id}/orders/1/refresh`, { method: 'POST' });

it('keeps history to half of a limit that two instances share, and the rest for live calls', async () => {
  const store = await installed(40, 3_000);
  await eventually(() => expect(world.callsOf(store).length).toBeGreaterThanOrEqual(15));
  await setTimeout(1_000);
  const background = world.callsOf(store).length;
  expect(background).toBeLessThanOrEqual(20);

  const replies = await Promise.all(
    Array.from({ length: 40 }, (_, n) => refreshAt([world.sanad, second][n % 2], store)),
  );
  const served = replies.filter(({ status }) => status === 200).length;
  expect(served).toBeGreaterThanOrEqual(20);
  expect(replies.find(({ status }) => status !== 200).body).toMatchObject({ code: 'salla_unavailable' });
  expect(world.callsOf(store)).toHaveLength(40);
  expect(world.callsOf(store).filter(({ status }) => status === 429)).toEqual([]);
});

it('finishes a small store while a large one waits for its budget', async () => {
  const [large, small] = [await installed(40, 3_000), await installed(120, 30)];
  expect((await world.ended(small)).state).toBe('completed');
  expect((await world.api(large, '/backfills')).body.data).toMatchObject([{ state: 'running' }]);
});

it("backs off from what the store's other apps have spent", async () => {
  const store = world.addStore({ callsPerMinute: 100 });
  store.addHistory(3_000, daysAgo(400), daysAgo(200));
  for (let call = 0; call < 85; call++) store.rateLimit.admit(Date.now());
  await store.install();
  await eventually(() => expect(world.callsOf(store).length).toBeGreaterThanOrEqual(5));
  await setTimeout(1_000);
  expect(world.callsOf(store).length).toBeLessThanOrEqual(7);
  expect((await refreshAt(second, store)).status).toBe(200);
});
