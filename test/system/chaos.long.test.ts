import { Random } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { daysAgo, TIMEOUT_MS, World } from '../support/salla';

const ORDERS = 10_000;
const HAPPENINGS = 1_000;
const KILLS = 8;
const NEXT_STATUS = {
  payment_pending: 'under_review',
  under_review: 'in_progress',
  in_progress: 'completed',
  completed: 'shipped',
  shipped: 'delivered',
  delivered: 'restoring',
  restoring: 'restored',
};

/** Orders arrive, move on, are edited and are deleted: any of them, however old. */
async function trade(store, random, goesOn) {
  for (let happened = 0; happened < HAPPENINGS || goesOn(); happened++) {
    await setTimeout(100);
    const all = [...store.orders.values()].filter(({ deleted }) => !deleted);
    const order = random.pick(random.chance(0.5) ? all : all.slice(-20));
    random.pick([
      () => store.place(),
      () => store.place(),
      () => store.change(order, { status: NEXT_STATUS[order.status] ?? 'canceled' }),
      () => store.change(order, { status: NEXT_STATUS[order.status] ?? 'canceled' }),
      () =>
        store.change(order, { lines: order.lines.map((line) => ({ ...line, quantity: line.quantity + 1 })) }),
      () => store.delete(order),
    ])();
  }
}

/** Kills Sanad during a window: as a page's reply leaves, and as the next is asked for, which is after the commit. */
async function killAndRestart(world, store) {
  const isMidWindow = ({ path, query }) =>
    path === '/orders' && query.sort_by.startsWith('id-') && query.page === '3';
  for (let kills = 0; kills < KILLS; kills++) {
    const kill = (call) => void (isMidWindow(call) && world.sanad.process.stop('SIGKILL'));
    const afterReply = (call) => call.status === 200 && !call.fault && kill(call);
    if (kills % 2 === 0) world.simulator.on('answered', afterReply);
    else world.hooks.set(store.id, kill);
    await world.sanad.process.exited;
    world.simulator.off('answered', afterReply);
    world.hooks.delete(store.id);
    await world.sanad.start();
  }
}

const RUNS = [
  ['embedded', 1, {}],
  [
    'kafka',
    2,
    {
      cache: 'query',
      deletedOrder: 'has_status',
      fromDate: 'included',
      toDate: 'included',
      filterZone: 'Riyadh',
    },
  ],
  ['embedded', 3, { cache: 'none', sequencePer: 'query', toDate: 'until_midnight', sendsRetryAfter: true }],
];

it.each(RUNS)(
  'ends with every order right through dropped webhooks, stale pages, faults and SIGKILLs (%s bus, seed %i, %j)',
  async (bus, seed, readings) => {
    const world = await World.start({
      bus,
      seed,
      readings,
      pageCacheSeconds: 6,
      env: { SANAD_SWEEP_SECONDS: '3' },
    });
    const { simulator } = world;
    const store = world.addStore();
    store.addHistory(ORDERS, daysAgo(1_500), Date.now());
    Object.assign(simulator.webhooks.mishaps, { dropped: 1 / 3, repeated: 0.2, delayed: 0.2 });
    simulator.faultRates = {
      rate_limited: 0.005,
      server_error: 0.02,
      html_page: 0.01,
      cut_off: 0.01,
      reply_lost: 0.01,
    };

    let isKilling = true;
    const killing = killAndRestart(world, store).finally(() => (isKilling = false));
    await store.install();
    await Promise.all([killing, trade(store, new Random(seed), () => isKilling)]);

    // Nobody asks for anything: sweeping alone must bring it right, with the faults still on.
    await world.mirrors(store);
    await eventually(async () => {
      const { data } = (await world.api(store, '/backfills')).body;
      expect(data.filter(({ state }) => state === 'running')).toEqual([]);
    }, TIMEOUT_MS);
    expect(
      (await world.api(store, '/backfills')).body.data.filter(({ state }) => state === 'incomplete'),
    ).toEqual([]);
    const struck = new Set(world.callsOf(store).map(({ fault }) => fault));
    expect([...struck]).toEqual(expect.arrayContaining(Object.keys(simulator.faultRates)));
    expect([...store.orders.values()].filter(({ deleted }) => deleted).length).toBeGreaterThan(10);

    // The sweeps go on reading what changed until it is older than Salla's cache.
    await setTimeout(12_000);
    await world.idle(store);
    const events = await world.orderEvents(store);
    const versions = new Map();
    for (const { subject, data } of events) {
      expect(data.aggregate_version).toBe((versions.get(subject) ?? 0) + 1);
      versions.set(subject, data.aggregate_version);
    }

    expect((await world.backfill(store)).state).toBe('completed');
    await world.idle(store);
    expect((await world.orderEvents(store)).slice(events.length)).toEqual([]);
    // Salla refunds nothing when a paid order is cancelled, returned or deleted.
    const ended = [...store.orders.values()].filter(
      ({ deleted, status }) => deleted || ['canceled', 'restored'].includes(status),
    );
    const findings = (await world.findings(store)).filter(
      ({ kind, order_id }) =>
        kind !== 'missing_in_salla' &&
        !(kind === 'refund_due' && ended.some(({ id }) => String(id) === order_id)),
    );
    expect([await world.differences(store), findings]).toEqual([[], []]);
    expect((await world.sanad.cli('dead-letters', 'list')).stdout).toBe('No dead letters.\n');
    await world.sanad.process.stop();
  },
  1_800_000,
);
