import { eventually } from '@sanad/testing';
import { itAtLength } from '../support/long';
import { daysAgo, World } from '../support/salla';

/** No webhook of these stores ever comes. */
async function deafStore(world, pastOrders = 70) {
  const store = world.addStore({ portalEvents: false });
  store.addHistory(pastOrders, daysAgo(700), daysAgo(200), { status: 'delivered' });
  await world.backfill(await world.connect(store));
  return { store, past: [...store.orders.values()] };
}

describe('the sweep', () => {
  let world;
  beforeAll(
    async () => (world = await World.start({ pageCacheSeconds: 3, env: { SANAD_SWEEP_SECONDS: '1' } })),
  );
  afterEach(() => world.uninstallStores());
  afterAll(() => world.sanad.process.stop());

  it('finds new orders, and changes to old ones that no list row shows', async () => {
    const { store, past } = await deafStore(world);
    store.place();
    store.change(past[0], { status: 'restoring' });
    store.change(past[1], { lines: past[1].lines.map((line) => ({ ...line, id: line.id + 5 })) });
    await world.sanad.settled();
    await eventually(async () =>
      expect((await world.orders(store)).filter(({ complete }) => complete)).toHaveLength(3),
    );
    await world.mirrors(store);
    const read = new Set(world.callsOf(store, '/orders/items').map(({ query }) => query.order_id));
    expect(read.size).toBe(3);
  });

  itAtLength('finds every order of a bulk change, though they tie across pages', async () => {
    const { store, past } = await deafStore(world, 80);
    for (const order of past.slice(0, 70))
      store.change(order, { status: 'restored', updatedAt: Math.floor(Date.now() / 1000) * 1000 });
    await world.mirrors(store);
  });

  it('goes on past an order that Salla always fails to give', async () => {
    const { store, past } = await deafStore(world, 3);
    world.hooks.set(store.id, ({ path }) => (path === `/orders/${past[0].id}` ? 'server_error' : undefined));
    store.change(past[1], { status: 'restored' });
    store.change(past[0], { updatedAt: Date.now() + 1_000 });
    await world.sanad.order(store.id, String(past[1].id), { status: 'returned' });
    world.hooks.delete(store.id);
  });

  it('flags an old order that was deleted, cancels nothing, and unflags it if it comes back', async () => {
    const { store, past } = await deafStore(world);
    store.delete(past[0]);
    await world.mirrors(store);
    await world.sanad.order(store.id, String(past[0].id), {
      status: 'delivered',
      flags: ['missing_in_salla'],
    });
    store.change(past[0], { deleted: false });
    await world.mirrors(store);
  });
});

describe('between sweeps', () => {
  let world;
  beforeAll(
    async () => (world = await World.start({ pageCacheSeconds: 3, env: { SANAD_RECHECK_SECONDS: '1' } })),
  );
  afterEach(() => world.uninstallStores());

  const cli = (store, ...args) => world.sanad.cli(...args, '--store', store.id);
  const restart = async () => {
    await world.sanad.process.stop();
    await world.sanad.start();
  };

  it('sweeps at once after a restart, and makes one order of ten webhooks and a read', async () => {
    const { store, past } = await deafStore(world);
    store.change(past[0], { status: 'restored' });
    const bodies = [];
    store.subscriptions = [{ event: 'order.created' }];
    jest.spyOn(world.simulator.webhooks, 'send').mockImplementationOnce((_to, body) => bodies.push(body));
    const id = String(store.place({ status: 'delivered' }).id);
    await Promise.all(Array.from({ length: 10 }, () => world.sanad.post(bodies[0])));
    await restart();
    await world.mirrors(store);
    await world.idle(store);
    const audit = await world.sanad.all(`/v1/stores/${store.id}/orders/${id}/audit`);
    expect(audit.map(({ source }) => source).sort()).toEqual(['list', 'read', 'webhook']);
    expect((await world.orderEvents(store)).filter(({ subject }) => subject === id)).toMatchObject([
      { type: 'order.created' },
    ]);
  });

  it('rechecks an open order until it closes', async () => {
    const store = await world.connect(world.addStore());
    const order = store.place();
    await world.mirrors(store);
    Object.assign(order, { status: 'delivered', updatedAt: order.updatedAt + 1_000 });
    await world.mirrors(store);
    await world.idle(store);
    expect(
      await world.sanad.sql('orders', 'SELECT review_at FROM salla_facts WHERE store_id = $1', [store.id]),
    ).toEqual([{ review_at: null }]);
  });

  it('has a read settle two webhooks of the same second that disagree', async () => {
    const store = await world.connect(world.addStore());
    const order = store.place({ status: 'canceled', updatedAt: daysAgo(1) });
    await world.mirrors(store);
    store.change(order, { status: 'in_progress', updatedAt: order.updatedAt });
    await world.sanad.order(store.id, String(order.id), { status: 'in_progress' });
  });

  it('reads one order for `sanad orders refresh`, and says what changed', async () => {
    const { store, past } = await deafStore(world, 1);
    const id = String(past[0].id);
    store.change(past[0], { status: 'restored' });
    expect(await cli(store, 'orders', 'refresh', id)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/version 2\. Changed: .*status/),
    });
    expect((await cli(store, 'orders', 'refresh', id)).stdout).toContain('was up to date');
    expect(await cli(store, 'orders', 'refresh', '٥')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Order 5 is not in Salla'),
    });
    expect(await world.orders(store)).toHaveLength(1);
  });

  it('follows what a store says its statuses mean, and turns an idle order dormant', async () => {
    const store = world.addStore();
    const past = (idleDays, changes) =>
      String(store.addPast(daysAgo(40), { updatedAt: daysAgo(idleDays), ...changes }).id);
    const ids = [
      past(29, { status: 'completed' }),
      past(31, { status: 'completed' }),
      past(5, { status: 'in_progress', custom: { id: 77, name: 'مع المندوب' } }),
    ];
    await world.backfill(await world.connect(store));
    await world.idle(store);
    const activities = (expected) =>
      eventually(async () => {
        const orders = await world.orders(store);
        expect(ids.map((id) => orders.find((order) => order.id === id).activity)).toEqual(expected);
      });
    await activities(['open', 'dormant', 'open']);

    const statuses = (...flags) => world.sanad.cli('stores', 'statuses', store.id, ...flags);
    expect((await statuses('--closed', 'Completed', '--shipped', '77')).stdout).toMatch(
      /in_progress +77 +shipped/,
    );
    await activities(['closed', 'closed', 'shipped']);
    await statuses('--usual', 'completed');
    await activities(['open', 'dormant', 'shipped']);
    expect(await statuses('--open', 'lost')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no status lost'),
    });
    expect(
      (await world.api(store, '/status-map', { method: 'PUT', body: { open: ['77'], closed: ['77'] } }))
        .status,
    ).toBe(422);
  });

  it('raises a finding while a busy store is silent', async () => {
    const store = world.addStore();
    await world.sanad.sql(
      'ingress',
      `INSERT INTO webhook_hours SELECT $1, floor(extract(epoch FROM now()) / 3600) - ago, 15, false FROM generate_series(4, 200) AS ago`,
      [store.id],
    );
    await restart();
    await eventually(async () =>
      expect(await world.findings(store)).toMatchObject([{ kind: 'store_silent' }]),
    );
    await world.sanad.order(store.id, String(store.place().id));
    await restart();
    await eventually(async () => expect(await world.findings(store)).toEqual([]));
  });
});
