import { DATE_FILTERS, DAY_MS } from '@sanad/salla-simulator';
import { eventually, sized } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { itAtLength } from '../support/long';
import { daysAgo, riyadhDay, SOME_DATE_FILTERS, World } from '../support/salla';

const midnight = (day) => Date.parse(`${day}T00:00:00+03:00`);
const DELIVERED = { status: 'delivered' };

// A pass is sized by the limit for each minute, and is then run at the pace of these short minutes.
let world;
beforeAll(async () => (world = await World.start({ pageCacheSeconds: 8, minuteMs: 1_000 })));

/** Half of the cache's 8 s, at 150 calls a minute, is 10 pages. */
const TEN_PAGES_A_PASS = { callsPerMinute: 300 };

it('brings orders of 23:59:59 and 00:00:00 once each, however the date filter is read', async () => {
  // Fewer days need shorter passes, of four pages, to be cut into as many windows.
  const [days, callsPerMinute] = [sized(37, 92), sized(120, TEN_PAGES_A_PASS.callsPerMinute)];
  const from = '2024-01-10';
  const to = riyadhDay(midnight(from) + (days - 1) * DAY_MS);
  const stores = SOME_DATE_FILTERS.map((readings) => world.addStore({ callsPerMinute, readings }));
  await Promise.all(
    stores.map(async (store) => {
      // Every day has them, so every window's edges do, wherever they fall. 03:00 is midnight in UTC.
      for (let at = midnight(from) - 5 * DAY_MS; at < midnight(to) + 5 * DAY_MS; at += DAY_MS)
        for (const seconds of [-1, 0, 10_799, 10_800]) store.addPast(at + seconds * 1000, DELIVERED);
      await world.connect(store);
      expect(await world.backfill(store, { from, to })).toMatchObject({
        state: 'completed',
        watermark: from,
      });
    }),
  );
  await world.sanad.settled();
  for (const store of stores) {
    const isWanted = ({ placedAt }) => placedAt >= midnight(from) && placedAt < midnight(to) + DAY_MS;
    const wanted = [...store.orders.values()].filter(isWanted).map(({ id }) => String(id));
    const arrived = (await world.orderEvents(store)).map(({ subject }) => subject);
    expect(wanted).toHaveLength(days * 4);
    expect(arrived.filter((id) => isWanted(store.orders.get(id))).sort()).toEqual(wanted.sort());
    const windows = new Set(world.callsOf(store, '/orders').flatMap(({ query }) => query.to_date ?? []));
    expect(windows.size).toBeGreaterThanOrEqual(3);
  }
}, 300_000);

itAtLength('grows windows over quiet years, and shrinks them for a busy month', async () => {
  const store = world.addStore(TEN_PAGES_A_PASS);
  store.addHistory(200, midnight('2019-01-01'), midnight('2024-01-01'), DELIVERED);
  store.addHistory(700, midnight('2024-01-01'), midnight('2024-03-01'), DELIVERED);
  const { id, state } = await world.backfill(await world.connect(store));
  expect([state, await world.differences(store)]).toEqual(['completed', []]);
  const windows = await world.sanad.sql(
    'backfill',
    `SELECT last_day::date - greatest(first_day, '2019-01-01')::date AS days, (reading ->> 'total')::int AS total
     FROM windows WHERE backfill_id = $1 AND (reading ->> 'total')::int > 0`,
    [id],
  );
  expect(Math.max(...windows.map(({ total }) => total))).toBeLessThanOrEqual(300);
  expect(Math.min(...windows.map(({ days }) => days))).toBeLessThan(30);
  expect(Math.max(...windows.map(({ days }) => days))).toBeGreaterThan(365);
});

describe('a day that is too big for one pass', () => {
  const RANGE = { from: '2024-11-28', to: '2024-11-30' };
  const flashSale = (count, options) => {
    const store = world.addStore(options);
    store.addHistory(count, midnight('2024-11-29') + DAY_MS / 4, midnight('2024-11-30'), DELIVERED);
    store.addHistory(40, midnight('2024-11-28'), midnight('2024-12-01'), DELIVERED);
    return world.connect(store);
  };

  it.each(DATE_FILTERS.filter((_readings, at) => sized(0, 1) || [1, 17].includes(at)))(
    'is read from both ends under %j',
    async (readings) => {
      const store = await flashSale(500, { ...TEN_PAGES_A_PASS, readings });
      expect(await world.backfill(store, RANGE)).toMatchObject({ state: 'completed', listed: 540 });
      expect(await world.differences(store)).toEqual([]);
      expect(Math.max(...world.callsOf(store, '/orders').map(({ query }) => Number(query.page)))).toBe(10);
    },
  );

  it('is reported as not proven when the two ends do not meet', async () => {
    const store = await flashSale(700, TEN_PAGES_A_PASS);
    expect(await world.backfill(store, RANGE)).toMatchObject({
      state: 'incomplete',
      watermark: null,
      incomplete_windows: [{ ...RANGE, cause: expect.stringContaining('It cannot be proven') }],
    });
  });
});

itAtLength('warns as a pass nears the end of the cache, and then finishes in shorter ones', async () => {
  const store = world.addStore();
  store.addHistory(600, daysAgo(600), daysAgo(200), DELIVERED);
  await world.connect(store);
  world.hooks.set(store.id, () => setTimeout(450));
  const { body } = await world.post(store, '/backfills', { to: riyadhDay(daysAgo(190)) });
  await eventually(async () => expect(await world.findings(store)).toMatchObject([{ kind: 'slow_pass' }]));
  expect(await world.ended(store, body.id)).toMatchObject({ state: 'completed', listed: 600, restarts: 1 });
  expect(await world.differences(store)).toEqual([]);

  // On a busy machine the last pass may have run long too. One that surely does not ends the warning.
  world.hooks.delete(store.id);
  await world.backfill(store, { from: riyadhDay(daysAgo(189)), to: riyadhDay(daysAgo(188)) });
  await eventually(async () => expect(await world.findings(store)).toEqual([]));
});

describe('the unfiltered total', () => {
  itAtLength('lets no deleted order stand in for one that the date filters hide', async () => {
    const store = world.addStore({ readings: { cache: 'none' } });
    store.addHistory(310, daysAgo(400), daysAgo(200), DELIVERED);
    const [hidden, deleted] = [
      store.addPast(daysAgo(300), DELIVERED),
      store.addPast(daysAgo(0.5), DELIVERED),
    ];
    world.hooks.set(store.id, async ({ query }) => {
      hidden.hidden = 'from_date' in query;
      store.list.ordersChanged();
      // The older windows are read by id, after the last days' one.
      if (query.sort_by !== 'id-asc' || deleted.deleted) return;
      store.delete(deleted);
      await world.sanad.order(store.id, String(deleted.id), { status: 'cancelled' });
    });
    expect(await world.backfill(await world.connect(store))).toMatchObject({
      state: 'incomplete',
      cause: 'With no filter Salla counts 311 orders, and its lists by date gave 310',
    });
  });

  it('is accounted for though many orders came during the run, and others go while they are listed', async () => {
    const store = await world.connect(world.addStore({ readings: { cache: 'none' } }));
    store.addHistory(60, daysAgo(400), daysAgo(200), DELIVERED);
    const old = [...store.orders.values()];
    world.hooks.set(store.id, ({ query }) => {
      if (query.sort_by !== 'created_at-desc' || 'from_date' in query) return;
      while (store.orders.size < 160)
        store.addPast(Date.now() + store.orders.size * 1_000 - 60_000, { ...DELIVERED, updatedAt: 0 });
      if (query.page === '2') store.delete(old.pop());
    });
    expect(await world.backfill(store)).toMatchObject({ state: 'completed', listed: 160 });
  });
});
