import { SCOPES } from '@sanad/salla-simulator';
import { eventually, sized } from '@sanad/testing';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { daysAgo, World } from '../support/salla';
import { everythingPrinted, launch, run, Sanad, send } from '../support/sanad';

const INTERNAL_KEY = 'the-internal-key';

let world;
beforeAll(async () => (world = await World.start({ env: { SANAD_INTERNAL_KEY: INTERNAL_KEY } })));

/** Gives the store, one of its orders, and the webhook that carried its tokens. */
async function installed(scopes = SCOPES) {
  const store = world.addStore();
  const order = String(store.addPast(daysAgo(300), { status: 'delivered' }).id);
  const authorize = await store.install(scopes);
  await world.ended(store);
  await world.swept(store);
  return { store, order, authorize };
}

const refresh = (store, order) => world.post(store, `/orders/${order}/refresh`);
const refreshesOf = (store) => world.callsOf(store, '/oauth2/token');
const onRefresh = (store, act) =>
  world.hooks.set(store.id, ({ path }) => (path === '/oauth2/token' ? act() : undefined));
const bringForward = (store, column) =>
  world.sanad.sql('stores', `UPDATE stores SET ${column} = now() WHERE id = $1`, [store.id]);

describe('an install', () => {
  it("connects the store under Salla's name, and keeps its branches in step", async () => {
    const { store } = await installed();
    const branches = async () =>
      (await world.api(store)).body.locations.map(({ id, active }) => `${id} ${active}`);
    expect(await world.connection(store, { state: 'connected', installed: true })).toMatchObject({
      name: store.name,
    });
    expect(await branches()).toEqual(['500100 true', '500200 true']);
    const [main] = store.branches;
    store.setBranches(
      Array.from({ length: 20 }, (_, n) => ({ ...main, id: main.id + n })),
      'store.branch.deleted',
    );
    await eventually(async () => expect(await branches()).toHaveLength(21));
    expect((await branches()).filter((branch) => branch.endsWith('false'))).toEqual(['500200 false']);
  });

  it('ends with an uninstall, keeps the orders, and heals the gap after a reinstall', async () => {
    const { store, order } = await installed();
    await store.uninstall();
    await world.connection(store, { state: 'uninstalled' });
    expect(
      await world.sanad.sql('stores', 'SELECT sealed_tokens FROM stores WHERE id = $1', [store.id]),
    ).toEqual([{ sealed_tokens: null }]);
    expect((await refresh(store, order)).body).toMatchObject({ status: 409, code: 'store_unavailable' });
    store.addPast(Date.now() - 1_000);
    await store.install();
    await world.connection(store, { state: 'connected', reason: null });
    await world.mirrors(store);
    expect(await world.findings(store)).toEqual([]);
  });

  it('is believed about its merchant, whatever id the store info gives', async () => {
    const [merchant, store] = [world.addStore(), world.addStore()];
    await world.sanad.post(
      JSON.stringify({ event: 'app.store.authorize', merchant: merchant.id, data: store.grant() }),
    );
    await eventually(async () => expect((await world.api(merchant)).body.locations).toHaveLength(2));
    await world.connection(merchant, { state: 'connected' });
  });

  it('believes no uninstall that a read does not confirm', async () => {
    const { store, order } = await installed();
    const reads = world.callsOf(store, '/store/info').length;
    await world.sanad.post(JSON.stringify({ event: 'app.uninstalled', merchant: store.id, data: {} }));
    await eventually(() => expect(world.callsOf(store, '/store/info').length).toBeGreaterThan(reads));
    expect((await refresh(store, order)).status).toBe(200);
    await world.connection(store, { state: 'connected' });
  });

  it('never gets a spent token back from a replayed webhook', async () => {
    const { store, order, authorize } = await installed();
    store.installation.expireAccessTokens();
    expect((await refresh(store, order)).status).toBe(200);
    // Other bytes and a later time, so that nothing but the token itself can give it away.
    const replay = { ...JSON.parse(authorize), created_at: new Date(Date.now() + 60_000).toISOString() };
    expect((await world.sanad.post(JSON.stringify(replay))).body).toEqual({ outcome: 'translated' });
    await world.sanad.settled();
    store.installation.expireAccessTokens();
    expect((await refresh(store, order)).status).toBe(200);
    expect(refreshesOf(store).map(({ status }) => status)).toEqual([200, 200]);
  });
});

describe('a refresh token', () => {
  it('is used once for twenty concurrent calls across two instances', async () => {
    const second = await new Sanad('embedded', world.sanad.env).start();
    const { store, order } = await installed();
    // All twenty reach Salla with the expired token. Half get their 401 only once the new token is in use.
    const [held, others] = [[], []];
    world.hooks.set(store.id, ({ path }) => {
      if (path === '/orders/items') for (const release of [...held, ...others]) release();
      if (held.length === 20) return undefined;
      // A sweep that happens to be under way must not be the first to meet the 401.
      if (path !== `/orders/${order}`) return new Promise((resolve) => others.push(resolve));
      return new Promise((resolve) => {
        if (held.push(resolve) === 20) for (const release of held.slice(0, 10)) release();
      });
    });
    store.installation.expireAccessTokens();
    const replies = await Promise.all(
      Array.from({ length: 20 }, (_, n) =>
        [world.sanad, second][n % 2].api(`/v1/stores/${store.id}/orders/${order}/refresh`, {
          method: 'POST',
        }),
      ),
    );
    expect(replies.map(({ body }) => body.outcome)).toEqual(Array(20).fill('read'));
    expect(world.callsOf(store, `/orders/${order}`).filter(({ status }) => status === 401)).toHaveLength(20);
    expect(refreshesOf(store).map(({ status }) => status)).toEqual([200]);
    await second.process.stop();
  });

  it('is used on a schedule, in a store that makes no calls', async () => {
    const { store, order } = await installed();
    const daysToNext = async () =>
      (
        await world.sanad.sql(
          'stores',
          `SELECT round(extract(epoch FROM refresh_due_at - now()) / 86400)::int AS days FROM stores WHERE id = $1`,
          [store.id],
        )
      )[0].days;
    expect(await daysToNext()).toBe(7);
    await bringForward(store, 'refresh_due_at');
    await eventually(async () => expect([refreshesOf(store).length, await daysToNext()]).toEqual([1, 7]));
    expect((await refresh(store, order)).status).toBe(200);
    expect(refreshesOf(store)).toHaveLength(1);
  });

  it.each(['reply_lost', 'SIGKILL', 'cut_off', 'server_error'].slice(0, sized(2, 4)))(
    'is never sent again after %s',
    async (fault) => {
      const { store, order } = await installed();
      onRefresh(store, () =>
        fault === 'SIGKILL' ? world.sanad.process.stop(fault).then(() => undefined) : fault,
      );
      store.installation.expireAccessTokens();
      await refresh(store, order).catch(() => world.sanad.process.exited.then(() => world.sanad.start()));
      await world.connection(store, {
        state: 'needs_authorization',
        reason: expect.stringContaining('no clear answer'),
      });
      await bringForward(store, 'refresh_due_at');
      expect((await refresh(store, order)).body).toMatchObject({
        status: 409,
        detail: expect.stringContaining('install the app again'),
      });
      await setTimeout(700);
      expect([refreshesOf(store).length, store.installation.revoked]).toEqual([1, false]);
    },
  );

  it('is not risked on the schedule while the accounts service is down', async () => {
    const { store } = await installed();
    world.hooks.set(store.id, ({ path }) => (path.startsWith('/oauth2') ? 'server_error' : undefined));
    await bringForward(store, 'refresh_due_at');
    const putOff = `SELECT FROM stores WHERE id = $1 AND state = 'connected' AND refresh_due_at > now()`;
    await eventually(async () => expect(await world.sanad.sql('stores', putOff, [store.id])).toHaveLength(1));
    expect(refreshesOf(store)).toEqual([]);
  });

  it('is seen through by a stop, however slow', async () => {
    const { store, order } = await installed();
    onRefresh(store, () => {
      void world.sanad.process.stop();
      return setTimeout(sized(1_000, 40_000));
    });
    await bringForward(store, 'refresh_due_at');
    expect(await world.sanad.process.exited).toBe(0);
    await world.sanad.start();
    expect((await refresh(store, order)).status).toBe(200);
    expect(refreshesOf(store)).toHaveLength(1);
  });

  it('is kept for another try when Salla turned the request away unread', async () => {
    const { store, order } = await installed();
    onRefresh(store, () => (refreshesOf(store).length === 0 ? 'rate_limited' : undefined));
    await bringForward(store, 'refresh_due_at');
    await world.connection(store, {
      state: 'connected',
      reason: expect.stringContaining('will be tried again'),
    });
    await bringForward(store, 'refresh_due_at');
    await world.connection(store, { state: 'connected', reason: null });
    expect((await refresh(store, order)).status).toBe(200);
    expect(refreshesOf(store).map(({ status }) => status)).toEqual([429, 200]);
  });
});

describe("Salla's 401", () => {
  it.each([
    ['deleted', (installation) => (installation.user = 'deleted')],
    ['inactive', (installation) => (installation.user = 'inactive')],
    ['used by another program', (installation) => (installation.revoked = true)],
  ])('pauses the store, with no refresh, and says "%s"', async (words, spoil) => {
    const { store, order } = await installed();
    spoil(store.installation);
    expect((await refresh(store, order)).body).toMatchObject({
      status: 409,
      detail: expect.stringContaining(words),
    });
    expect(await world.findings(store)).toMatchObject([
      { kind: 'store_access', detail: expect.stringContaining(words) },
    ]);
    await world.sanad.settled();
    const calls = world.callsOf(store).length;
    expect((await world.post(store, '/backfills', {})).body).toMatchObject({
      state: 'running',
      cause: expect.stringContaining(words),
    });
    await setTimeout(700);
    expect([world.callsOf(store).length, refreshesOf(store)]).toEqual([calls, []]);

    store.installation.user = 'active';
    await (words === 'inactive' ? bringForward(store, 'upkeep_at') : store.install());
    expect((await world.ended(store)).state).toBe('completed');
  });

  it('gets one refresh and no more, if the new token is invalid too', async () => {
    const { store, order } = await installed();
    world.hooks.set(store.id, () => store.installation.expireAccessTokens());
    expect((await refresh(store, order)).status).toBe(409);
    await world.connection(store, { state: 'needs_authorization' });
    expect(refreshesOf(store)).toHaveLength(1);
  });

  it('names a missing scope, and pauses no other work', async () => {
    const { store, order } = await installed(SCOPES.filter((scope) => !scope.startsWith('shipping.')));
    expect((await refresh(store, order)).body.outcome).toBe('read');
    await world.sanad.order(store.id, order, { complete: true });
    await world.connection(store, { state: 'connected' });
    expect(await world.findings(store)).toMatchObject([
      { kind: 'missing_scope', detail: expect.stringContaining('shipping.read') },
    ]);
    expect((await world.sanad.cli('status')).stdout).toMatch(
      new RegExp(`${store.id} +missing_scope +The app lacks shipping.read`),
    );
    expect(refreshesOf(store)).toEqual([]);
  });
});

describe('sanad stores add', () => {
  const add = (store, ...flags) => world.sanad.cli('stores', 'add', store.id, ...flags);

  it('gives a trial for an access token alone, until it expires', async () => {
    const store = world.addStore();
    const env = { ...world.sanad.env, SALLA_ACCESS_TOKEN: ` Bearer ${store.grant().access_token}\n` };
    expect(await run(['stores', 'add', store.id, ...world.sanad.whereFor('stores add')], env)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`(${store.name}) is on trial`),
    });
    store.installation.expireAccessTokens();
    expect((await refresh(store, '1')).status).toBe(409);
    expect((await world.sanad.cli('stores', 'list')).stdout).toMatch(
      new RegExp(`${store.id} +needs_authorization`),
    );
    expect((await add(store, '--access-token', store.grant().access_token)).code).toBe(0);
  });

  it('takes a refresh token only from its sole holder, and only once', async () => {
    const store = world.addStore();
    const flags = ['--refresh-token', store.grant().refresh_token];
    expect(await add(store, ...flags)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--sole-holder'),
    });
    expect(await add(store, ...flags, '--sole-holder')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('is connected'),
    });
    expect(await add(store, ...flags, '--sole-holder')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('must not be used twice'),
    });
    expect([refreshesOf(store).length, store.installation.revoked]).toEqual([1, false]);
  });

  it("reads no order with another store's token", async () => {
    const [store, other] = [world.addStore(), world.addStore()];
    expect(await add(store, '--access-token', other.grant().access_token)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`belongs to store ${other.id}`),
    });
    expect(world.callsOf(other).map(({ path }) => path)).toEqual(['/store/info']);
  });

  it("asks the accounts service whose a token is, if it may not read the store's info", async () => {
    const [store, other] = [world.addStore(), world.addStore()];
    const refusal = other.installation.refusal.bind(other.installation);
    world.hooks.set(other.id, ({ path }) => {
      other.installation.refusal = (token, scope) =>
        refusal(token, path === '/store/info' ? 'settings.read' : scope);
    });
    const { access_token } = other.grant(['orders.read', 'branches.read']);
    expect((await add(store, '--access-token', access_token)).stdout).toContain(
      `belongs to store ${other.id}`,
    );
    expect(world.callsOf(other).map(({ path }) => path)).toEqual(['/store/info', '/oauth2/user/info']);
  });

  it('gives a refresh token under a mistyped id to its own store, and never sends it twice', async () => {
    const [mistyped, store] = [world.addStore(), world.addStore()];
    const flags = ['--refresh-token', store.grant().refresh_token, '--sole-holder'];
    expect(await add(mistyped, ...flags)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('has been given to it'),
    });
    await world.connection(store, { state: 'connected' });
    expect((await add(store, ...flags)).code).toBe(1);
    expect([refreshesOf(store).length, store.installation.revoked]).toEqual([1, false]);
  });

  it('lets no paste replace tokens that work', async () => {
    const { store, order } = await installed();
    expect(await add(store, '--refresh-token', 'cut-sho', '--sole-holder')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('has working tokens'),
    });
    expect((await refresh(store, order)).status).toBe(200);
  });
});

it('shows no token in any database, log or reply', async () => {
  const replies = [
    await world.sanad.all('/v1/stores'),
    await world.sanad.api('/v1/status'),
    await world.sanad.api('/metrics'),
  ];
  const signals = await world.sanad.tail('--topic', 'sanad.internal.signals');
  expect(signals.length).toBeGreaterThan(0);
  const everything =
    JSON.stringify([replies, signals]) + (await world.sanad.everythingStored()) + everythingPrinted();
  expect(everything.match(/sim-(access|refresh)|simulated-secret/)).toBeNull();
});

describe('a call from another service', () => {
  let url;
  beforeAll(async () => {
    const env = {
      ...world.sanad.env,
      SANAD_LOG_LEVEL: 'silent',
      SANAD_ORDERS_URL: 'http://127.0.0.1:2',
      SANAD_INVENTORY_URL: 'http://127.0.0.1:2',
      SANAD_SHIPMENTS_URL: 'http://127.0.0.1:2',
    };
    url = await launch(['serve', 'stores', '--bus', 'embedded', '--port', '0'], env).ready();
  });

  function ask(store, route, call = {}) {
    const headers = { authorization: `Bearer ${INTERNAL_KEY}`, 'content-type': 'application/json' };
    return send(`${url}/internal/stores/${store.id}/${route}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(call),
    });
  }

  it('reaches only the routes of Salla that it needs', async () => {
    const { store } = await installed();
    const statusOf = async (caller, method, path) =>
      (await ask(store, 'salla', { caller, lane: 'live', method, path, query: {} })).status;
    expect(await statusOf('backfill', 'GET', '/orders')).toBe(200);
    expect(await statusOf('backfill', 'GET', '/branches')).toBe(403);
    expect(await statusOf('backfill', 'POST', '/orders')).toBe(403);
    expect(await statusOf('backfill', 'GET', '/orders/1/../../webhooks')).toBe(403);
    expect(await statusOf('egress', 'GET', '/orders')).toBe(403);
    expect(await statusOf('inventory', 'POST', '/products/quantities/bulk')).toBe(403);
    expect(
      (await world.sanad.api(`/internal/stores/${store.id}/salla`, { method: 'POST', body: {} })).status,
    ).toBe(404);
  });

  it('writes once for an attempt, and never late, after it was asked about, or during a pause', async () => {
    const { store } = await installed();
    const path = '/products/quantities/bulk';
    const write = {
      caller: 'inventory',
      lane: 'live',
      method: 'POST',
      path,
      query: {},
      body: JSON.stringify({ products: [] }),
    };
    const attempt = async (id, inMs = 60_000) =>
      (await ask(store, `attempts/${id}`, { ...write, not_after: Date.now() + inMs })).body.outcome;
    const outcomeOf = async (id) => (await ask(store, `attempts/${id}/outcome`)).body.outcome;

    const [sent, barred] = [randomUUID(), randomUUID()];
    await Promise.all([attempt(sent), attempt(sent)]);
    expect([await attempt(sent), await outcomeOf(sent)]).toEqual(['answered', 'answered']);
    expect([await outcomeOf(barred), await attempt(barred), await attempt(randomUUID(), -1)]).toEqual(
      Array(3).fill('not_sent'),
    );
    await world.api(store, '', { method: 'PATCH', body: { writes_paused: true } });
    expect(await attempt(randomUUID())).toBe('not_sent');
    expect(world.callsOf(store, path)).toHaveLength(1);
  });
});
