import { eventually, sized } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { Client } from 'pg';
import { itAtLength } from '../support/long';
import { daysAgo, riyadhDay, World } from '../support/salla';

let world;
beforeAll(async () => {
  world = await World.start({ readings: { cache: 'none' }, env: { SANAD_SALLA_TIMEOUT_SECONDS: '2' } });
});

/** Old and closed, so that the list is all that is read of them. */
function storeWith(count, options = {}) {
  const store = world.addStore(options);
  store.addHistory(count, daysAgo(400), daysAgo(200), { status: 'delivered' });
  return world.connect(store);
}

const isWindow = ({ path, query }) => path === '/orders' && query.sort_by.startsWith('id-');

/** For `storeWith`: one window, which no order can still arrive in. */
const CLOSED = { from: riyadhDay(daysAgo(410)), to: riyadhDay(daysAgo(190)) };

const pagesAsked = (store) =>
  world
    .callsOf(store)
    .filter(isWindow)
    .map(({ query }) => query.page)
    .join(' ');

/** Runs `act` before the first call for page 2 of a window. */
function beforePage2(store, act) {
  world.hooks.set(store.id, (call) => {
    if (!isWindow(call) || call.query.page !== '2') return undefined;
    world.hooks.delete(store.id);
    return act();
  });
}

describe('an install', () => {
  const ORDERS = sized(62, 152);
  let store, backfill, old;

  beforeAll(async () => {
    store = world.addStore();
    store.addHistory(ORDERS - 2, daysAgo(1_000), daysAgo(1));
    store.addPast(daysAgo(500), { status: 'in_progress' });
    old = String(store.addPast(daysAgo(500), { status: 'completed' }).id);
    await store.install();
    backfill = await world.ended(store);
    await world.idle(store);
  });

  it('brings the whole history, with details for open orders and the last 90 days only', async () => {
    expect(backfill).toMatchObject({
      state: 'completed',
      listed: ORDERS,
      restarts: 0,
      estimate: { orders: ORDERS },
    });
    expect(backfill.watermark).toBe(
      riyadhDay(Math.min(...[...store.orders.values()].map(({ placedAt }) => placedAt))),
    );
    expect(await world.differences(store)).toEqual([]);
    const owed = [...store.orders.values()].filter(({ placedAt }) => placedAt > daysAgo(90)).length + 1;
    expect((await world.orders(store)).filter(({ complete }) => complete)).toHaveLength(owed);
    expect(new Set(world.callsOf(store, '/orders').map(({ query }) => query.per_page))).toEqual(
      new Set(['30']),
    );
  });

  it('says what an old order lacks, and reads it once somebody looks', async () => {
    const listed = (await world.orders(store)).find(({ id }) => id === old);
    expect(listed).toMatchObject({
      complete: false,
      lacks: ['lines'],
      activity: 'dormant',
      historical: true,
    });
    await world.sanad.order(store.id, old, { complete: true, lacks: [], activity: 'dormant' });
  });

  it('publishes nothing on a second run, and reads the rest when asked for all', async () => {
    await world.idle(store);
    const published = () => world.sanad.tail('--topic', 'sanad.internal.observations', '--store', store.id);
    const before = await published();
    expect(await world.backfill(store)).toMatchObject({ state: 'completed', listed: ORDERS });
    await world.idle(store);
    expect(await published()).toEqual(before);

    await world.backfill(store, { details: 'all' });
    await world.idle(store);
    expect((await world.orders(store)).filter(({ complete }) => !complete)).toEqual([]);
    expect(await world.differences(store)).toEqual([]);
  });

  it('counts its work in the metrics', async () => {
    const text = await world.sanad.metrics();
    const of = (name, labels = '') =>
      Number(new RegExp(`^${name}\\{store="${store.id}"${labels}\\} (\\S+)`, 'm').exec(text)?.[1]);
    expect(of('sanad_backfill_rows_total', ',row="new"')).toBeGreaterThanOrEqual(3 * ORDERS);
    expect(of('sanad_salla_limit')).toBe(1_000_000);
    for (const name of [
      'sanad_backfill_pass_seconds_count',
      'sanad_backfill_pass_pages_sum',
      'sanad_healing_lag_seconds',
    ])
      expect(of(name)).toBeGreaterThan(0);
  });
});

describe('a window', () => {
  it.each(
    ['html_page', 'cut_off', 'rate_limited', 'server_error', 'reply_lost', 'hang'].slice(0, sized(2, 6)),
  )('asks for the same page again after %s', async (fault) => {
    const store = await storeWith(90);
    beforePage2(store, () => fault);
    expect(await world.backfill(store, CLOSED)).toMatchObject({
      state: 'completed',
      listed: 90,
      restarts: 0,
    });
    expect(pagesAsked(store)).toBe('1 2 2 3');
    expect(await world.differences(store)).toEqual([]);
  });

  it('makes no call during a 429, and starts again at page 1 after a 500 and a SIGKILL', async () => {
    const store = await storeWith(90);
    const mishaps = [
      () => 'rate_limited',
      () => 'server_error',
      () => void world.sanad.process.stop('SIGKILL'),
    ];
    world.hooks.set(store.id, (call) =>
      isWindow(call) && call.query.page === '2' ? mishaps.shift()?.() : undefined,
    );
    const { body } = await world.post(store, '/backfills', CLOSED);
    await world.sanad.process.exited;
    await world.sanad.start();
    expect(await world.ended(store, body.id)).toMatchObject({ state: 'completed', listed: 90 });
    expect(pagesAsked(store)).toBe('1 2 2 2 1 2 3');
    const calls = world.callsOf(store);
    const limited = calls.findIndex(({ status }) => status === 429);
    expect(calls[limited + 1].at - calls[limited].at).toBeGreaterThanOrEqual(1_000);
    await world.idle(store);
    expect((await world.orderEvents(store)).map(({ type }) => type)).toEqual(Array(90).fill('order.created'));
  });

  it('takes an empty page before the last for a fault, and not for the end', async () => {
    const store = await storeWith(90);
    beforePage2(store, () => void store.list.answer(new URLSearchParams('sort_by=total-asc')));
    expect(await world.backfill(store, CLOSED)).toMatchObject({
      state: 'completed',
      listed: 90,
      restarts: 1,
    });
    expect(pagesAsked(store)).toBe('1 2 1 2 3');
  });

  it('goes round a page that always fails', async () => {
    const store = await storeWith(90);
    world.hooks.set(store.id, ({ query }) =>
      query.sort_by === 'id-asc' && query.page === '2' ? 'server_error' : undefined,
    );
    expect(await world.backfill(store, CLOSED)).toMatchObject({
      state: 'completed',
      listed: 90,
      restarts: 1,
    });
    expect(pagesAsked(store)).toBe('1 2 2 2 2 2 1 2 3');
  });

  it('starts again when a deletion shifts a row to a page that it has passed', async () => {
    const store = await storeWith(90);
    const [first] = [...store.orders.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
    beforePage2(store, () => store.delete(first));
    expect(await world.backfill(store, CLOSED)).toMatchObject({ state: 'completed', restarts: 1 });
    await world.mirrors(store);
  });

  it('is not proven by a steady total alone', async () => {
    const store = await storeWith(90);
    // An order comes before the rows that were read, and one goes after them: page 2 repeats a row.
    const last = [...store.orders.values()].sort((a, b) => (a.id < b.id ? -1 : 1)).at(-1);
    beforePage2(store, () => {
      store.addPast(daysAgo(300), { id: 7n, status: 'delivered' });
      store.delete(last);
    });
    expect(await world.backfill(store, CLOSED)).toMatchObject({ state: 'completed', restarts: 1 });
    await world.mirrors(store);
  });

  it('holds the watermark until the orders service has each order', async () => {
    const store = await storeWith(40);
    const blocker = new Client(world.sanad.databaseUrl('orders'));
    await blocker.connect();
    await blocker.query('BEGIN; LOCK TABLE order_audit');
    const { body } = await world.post(store, '/backfills', CLOSED);
    await eventually(async () =>
      expect((await world.api(store, `/backfills/${body.id}`)).body).toMatchObject({
        state: 'running',
        listed: 40,
        watermark: null,
        cause: 'The orders service lacks 40 of the orders that were listed',
      }),
    ).finally(() => blocker.end());
    expect(await world.ended(store)).toMatchObject({ state: 'completed', watermark: CLOSED.from });
  });

  it('parks an unreadable order, keeps the others, and is incomplete until that one can be read', async () => {
    const store = await storeWith(59);
    const garbled = store.addPast(daysAgo(300), { status: 'delivered', garbled: true });
    expect(await world.backfill(store, CLOSED)).toMatchObject({
      state: 'incomplete',
      unreadable: 1,
      watermark: null,
      incomplete_windows: [CLOSED],
    });
    expect(await world.orders(store)).toHaveLength(59);
    const letters = async () =>
      (await world.sanad.all('/v1/services/backfill/dead-letters')).filter(
        ({ store_id }) => store_id === store.id,
      );
    expect(await letters()).toMatchObject([
      { key: String(garbled.id), cause: expect.stringContaining('total') },
    ]);
    expect(await world.findings(store)).toMatchObject([{ kind: 'history_incomplete' }]);

    garbled.garbled = false;
    const [{ id }] = await letters();
    expect((await world.sanad.cli('dead-letters', 'replay', id)).code).toBe(0);
    await world.mirrors(store);
    expect((await world.backfill(store, CLOSED)).state).toBe('completed');
    expect([await letters(), await world.findings(store)]).toEqual([[], []]);
  });

  it.each([
    ['corrected', (_store, order) => (order.garbled = false)],
    ['deleted', (store, order) => store.delete(order)],
  ])('completes once an unreadable order is %s, though Salla has cached its page', async (_how, repair) => {
    const store = await storeWith(10, { readings: { cache: 'page' } });
    const garbled = store.addPast(daysAgo(300), { status: 'delivered', garbled: true });
    expect((await world.backfill(store, CLOSED)).state).toBe('incomplete');
    const letters = () =>
      world.sanad.sql('backfill', 'SELECT id FROM unreadable_orders WHERE store_id = $1', [store.id]);

    repair(store, garbled);
    expect((await world.backfill(store, CLOSED)).state).toBe('completed');
    expect([await letters(), await world.findings(store)]).toEqual([[], []]);
  });
});

it('reports the gap when the list shows only the newest 40%, and cancels nothing', async () => {
  const [shown, hidden] = [sized(16, 40), sized(24, 60)];
  const store = await storeWith(shown + hidden);
  await world.backfill(store);
  for (const order of [...store.orders.values()].sort((a, b) => a.placedAt - b.placedAt).slice(0, hidden))
    order.hidden = true;
  store.list.ordersChanged();
  expect(await world.backfill(store)).toMatchObject({
    state: 'incomplete',
    listed: shown,
    unlisted: hidden,
    cause: expect.stringContaining(`leaves out ${hidden} orders`),
  });
  await world.idle(store);
  expect((await world.orders(store)).map(({ status, flags }) => [status, flags])).toEqual(
    Array(shown + hidden).fill(['delivered', []]),
  );
});

it('takes the flag off an order that got a stray 404, once a list shows it again', async () => {
  const store = await storeWith(3);
  await world.backfill(store);
  const [[id, order]] = store.orders;
  order.deleted = true;
  expect((await world.post(store, `/orders/${id}/refresh`)).body.outcome).toBe('missing');
  await world.sanad.order(store.id, id, { flags: ['missing_in_salla'] });
  await world.idle(store);
  order.deleted = false;
  await world.backfill(store, CLOSED);
  await world.mirrors(store);
});

itAtLength(
  'parks an order that always fails while Salla answers for others, and waits out an outage',
  async () => {
    const store = await storeWith(2);
    await world.backfill(store);
    const [id] = store.orders.keys();
    const failAgain = async (failures) => {
      await world.sanad.sql(
        'backfill',
        'UPDATE reads SET failures = $2, due_at = now() WHERE store_id = $1',
        [store.id, failures],
      );
    };
    const pending = () =>
      world.sanad.sql('backfill', 'SELECT failures FROM reads WHERE store_id = $1', [store.id]);
    world.hooks.set(store.id, () => 'html_page');
    await world.api(store, `/orders/${id}`);
    await eventually(async () => expect(await pending()).toEqual([{ failures: 1 }]));
    await failAgain(8);
    await eventually(async () => expect(await pending()).toEqual([{ failures: 9 }]));
    world.hooks.set(store.id, ({ path }) => (path.endsWith(id) ? 'server_error' : undefined));
    await failAgain(9);
    await world.idle(store);
    expect(await world.sanad.all('/v1/services/backfill/dead-letters')).toMatchObject([
      { key: id, cause: expect.stringContaining('500') },
    ]);
  },
);

describe('for people', () => {
  const cli = (store, ...args) => world.sanad.cli('backfill', ...args, '--store', store.id);

  it('gives the estimate without starting, from dates as they are typed', async () => {
    const store = world.addStore({ callsPerMinute: 120 });
    store.addHistory(600, Date.parse('2024-03-10'), Date.parse('2024-03-20'));
    await world.connect(store);
    expect(
      await cli(store, '--from', '٢٠٢٤/٣/١', '--to', '31 March 2024', '--details', 'all', '--estimate'),
    ).toEqual({
      code: 0,
      stderr: '',
      stdout: `Store ${store.id}, from 2024-03-01 to 2024-03-31.
About 600 orders, the oldest of 2024-03-10. At 60 calls a minute:
  listing them takes about 23 calls and 23 s
  the details of 600 then take up to 1,800 calls and 30 min
`,
    });
    expect(await cli(store, '--from', '03/04/2024')).toMatchObject({
      code: 1,
      stderr:
        'sanad: --from "03/04/2024" is ambiguous: it could be 2024-04-03 or 2024-03-04. Write one of those\n',
    });
    expect((await cli(store, 'list')).stdout).toBe('No backfills.\n');
  });

  it('shows progress to the end, and exits 1 unless it is proven', async () => {
    const store = await storeWith(50);
    expect(await cli(store)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Proven: Sanad holds every order'),
      stderr: expect.stringMatching(/\[#{24}\] 100% {2}50 listed/),
    });
    store.addPast(daysAgo(300), { garbled: true });
    expect(await cli(store)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('1 of its orders could not be read'),
    });
  });

  it('pauses, resumes at page 1, and cancels', async () => {
    const store = await storeWith(150);
    const stopAtPage2 = (change) =>
      new Promise((resolve) => beforePage2(store, async () => resolve(await cli(store, change, '--json'))));
    const pausing = stopAtPage2('pause');
    const { body } = await world.post(store, '/backfills', CLOSED);
    expect(JSON.parse((await pausing).stdout)).toMatchObject({
      id: body.id,
      state: 'paused',
      listed: 30,
      seconds_left: expect.any(Number),
    });
    await setTimeout(1_200);
    expect(pagesAsked(store)).toBe('1 2');
    expect((await world.post(store, '/backfills', CLOSED)).body.id).toBe(body.id);

    const cancelling = stopAtPage2('cancel');
    expect((await cli(store, 'resume')).code).toBe(0);
    expect(JSON.parse((await cancelling).stdout).state).toBe('cancelled');
    await setTimeout(1_200);
    expect(pagesAsked(store)).toBe('1 2 1 2');
    expect(await world.orders(store)).toHaveLength(30);
    expect((await world.post(store, `/backfills/${body.id}/resume`)).body).toMatchObject({
      status: 409,
      code: 'backfill_cancelled',
    });
  });

  it('drops the pending details on a cancel, and asks for them again in the next run', async () => {
    const store = world.addStore();
    const orders = sized(15, 40);
    store.addHistory(orders, daysAgo(80), daysAgo(40), { status: 'delivered' });
    await world.connect(store);
    world.hooks.set(store.id, ({ path }) => (path === '/orders' ? undefined : 'html_page'));
    const { id } = await world.backfill(store);
    await world.sanad.settled();
    expect((await world.post(store, `/backfills/${id}/pause`)).body).toMatchObject({
      details_pending: orders,
      details_paused: true,
    });
    expect((await world.post(store, `/backfills/${id}/cancel`)).body).toMatchObject({
      state: 'completed',
      details_pending: 0,
    });
    world.hooks.delete(store.id);
    await world.backfill(store);
    await world.mirrors(store);
  });

  it.each([
    ['from', { from: '2026-03-02', to: '2026-03-01' }],
    ['from', { from: '2026-02-30' }],
    ['to', { to: '01/02/2026' }],
    ['to', { to: '1999-01-01' }],
    ['details', { details: 'some' }],
    ['form', { form: '2026-03-01' }],
  ])('names %s in refusing %j', async (field, scope) => {
    expect((await world.post({ id: '1' }, '/backfills', scope)).body).toMatchObject({
      status: 422,
      errors: [{ field }],
    });
  });

  it("keeps one store's backfills from another, and needs no body", async () => {
    const [store, other] = [await storeWith(1), await storeWith(0)];
    const { body } = await world.post(store, '/backfills');
    expect((await world.api(other, `/backfills/${body.id}`)).status).toBe(404);
    expect((await world.post(other, `/backfills/${body.id}/cancel`)).status).toBe(404);
    expect((await world.post({ id: '1' }, '/backfills', {})).status).toBe(404);
    expect(await world.backfill(other)).toMatchObject({ state: 'completed', listed: 0 });
  });
});
