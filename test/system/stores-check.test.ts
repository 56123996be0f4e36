import { SUBSCRIBED_EVENTS } from '@sanad/salla';
import { SCOPES } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { Visitor } from '../support/browser';
import { daysAgo, SOME_DATE_FILTERS, World } from '../support/salla';
import { everythingPrinted } from '../support/sanad';

let world;
beforeAll(async () => (world = await World.start()));

function storeWith(options, scopes = SCOPES) {
  const store = world.addStore(options);
  store.addHistory(40, daysAgo(400), daysAgo(200), { status: 'delivered' });
  return world.connect(store, store.grant(scopes));
}

const check = (store, ...flags) => world.sanad.cli('stores', 'check', store.id, ...flags);
const doubted = async (store) =>
  (await world.api(store, '/check')).body.assumptions
    .filter(({ holds }) => holds !== true)
    .map(({ assumption }) => assumption);

it("adds only the missing subscriptions, each once, when asked, and touches nobody else's", async () => {
  const store = await storeWith({ portalEvents: false });
  const others = [
    {
      id: 1,
      name: 'ERP',
      event: 'order.created',
      url: `${world.sanad.ingressUrl}/elsewhere`,
      rule: null,
      secret: 'theirs',
    },
  ];
  store.subscriptions = structuredClone(others);
  expect(await check(store)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/no subscription .*order\.created[^]*--subscribe/),
  });
  expect(world.callsOf(store).filter(({ method }) => method !== 'GET')).toEqual([]);

  const faults = ['reply_lost', 'server_error'];
  world.hooks.set(store.id, ({ method }) => (method === 'POST' ? faults.shift() : undefined));
  expect(await check(store, '--subscribe')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`for: ${SUBSCRIBED_EVENTS[1]}.`),
  });
  expect(await check(store, '--subscribe')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Added 1.'),
  });
  expect(world.callsOf(store, '/webhooks/subscribe')).toHaveLength(SUBSCRIBED_EVENTS.length + 1);
  expect(store.subscriptions.slice(0, 1)).toEqual(others);
  expect(
    store.subscriptions
      .slice(1)
      .map(({ event }) => event)
      .sort(),
  ).toEqual(SUBSCRIBED_EVENTS.toSorted());
  await world.sanad.order(store.id, String(store.place().id), { complete: true, historical: false });
});

describe('the signing of subscriptions', () => {
  const subscriptionsOf = async (store) => (await world.api(store, '/check')).body.subscriptions;
  const deliversWebhooks = (store) =>
    world.sanad.order(store.id, String(store.place().id), { complete: true, historical: false });

  async function storeSubscribed(readings, security) {
    const store = await storeWith({ portalEvents: false, callsPerMinute: 720, readings });
    const { url } = await subscriptionsOf(store);
    store.subscriptions = SUBSCRIBED_EVENTS.map((event, index) => ({
      ...{ id: index + 1, name: `Sanad ${event}`, event, url: `${url}?event=${event}`, rule: null },
      ...security,
    }));
    return store;
  }

  it.each([
    ['no secret', false, { strategy: 'none', secret: '' }],
    ['no secret', true, { strategy: 'none', secret: '' }],
    ['an earlier secret', true, { strategy: 'signature', secret: 'rotated' }],
  ])('finds and repairs those with %s (security is listed: %s)', async (_name, isListed, security) => {
    const store = await storeSubscribed({ webhookListShowsSecurity: isListed }, security);
    expect(await subscriptionsOf(store)).toMatchObject({ missing: [], unsigned: SUBSCRIBED_EVENTS });
    expect(await check(store)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/not known to be signed.*order\.created[^]*--subscribe/),
    });
    const repair = await check(store, '--subscribe');
    expect(repair).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Added 0. Signed ${SUBSCRIBED_EVENTS.length}.`),
    });
    expect(world.callsOf(store, '/webhooks/subscribe')).toEqual([]);
    await deliversWebhooks(store);

    const [{ secret, name }] = store.subscriptions;
    const shown = [name, repair.stdout, JSON.stringify(await subscriptionsOf(store)), everythingPrinted()];
    expect(shown.join()).not.toContain(secret);
  });

  it('reports those that Salla leaves unsigned, on every later check too', async () => {
    const readings = { webhookSecuritySetBy: 'neither' };
    const store = await storeWith({ portalEvents: false, callsPerMinute: 720, readings });
    expect((await check(store, '--subscribe')).code).toBe(1);
    expect(await subscriptionsOf(store)).toMatchObject({ missing: [], unsigned: SUBSCRIBED_EVENTS });
  });

  it('reads back what became of an update that got no answer', async () => {
    const store = await storeSubscribed({}, { strategy: 'none', secret: '' });
    const faults = { '/webhooks/1': 'reply_lost', '/webhooks/2': 'server_error' };
    world.hooks.set(store.id, ({ path }) => faults[path]);
    expect((await check(store, '--subscribe')).code).toBe(1);
    expect((await subscriptionsOf(store)).unsigned).toEqual([SUBSCRIBED_EVENTS[1]]);
  });

  it.each([
    ['en', 'Connecting the store', 'Some subscriptions are not known to be signed'],
    ['ar', 'خطوات ربط المتجر', 'لم يثبت أن بعض الاشتراكات موقَّعة'],
  ])("shows unsigned ones in the console's checklist (%s)", async (language, title, warning) => {
    const store = await storeSubscribed({}, { strategy: 'none', secret: '' });
    const visitor = await Visitor.signedIn(world.sanad, language);
    try {
      await visitor.opens(`/stores/${store.id}/settings`);
      await visitor.reads(visitor.section(title), warning);
    } finally {
      await visitor.leaves();
    }
  });

  it('believes the list when it shows that the signing was later removed', async () => {
    const store = await storeSubscribed({ webhookListShowsSecurity: true }, { strategy: 'none', secret: '' });
    await check(store, '--subscribe');
    store.subscriptions[0].strategy = 'none';
    expect((await subscriptionsOf(store)).unsigned).toEqual([SUBSCRIBED_EVENTS[0]]);
  });
});

it('lists the missing scopes', async () => {
  const { code, stdout } = await check(await storeWith({}, ['orders.read', 'webhooks.read']));
  expect([code, stdout.match(/(?<=MISSING +)\S+/g)]).toEqual([
    1,
    ['shipping.read', 'branches.read', 'products.read', 'transactions.read', 'metadata.read'],
  ]);
});

it('confirms each assumption however the date filter is read', async () => {
  const stores = await Promise.all(SOME_DATE_FILTERS.map((readings) => storeWith({ readings })));
  for (const store of stores) expect(await doubted(store)).toEqual([]);
});

it.each([
  ['sort_by', ['The list sorts by id', 'The list sorts by the last change']],
  ['to_date', [expect.stringContaining('The date filters')]],
  ['from_date', [expect.stringContaining('The date filters')]],
  ['per_page', ['A page holds 30 orders']],
])('finds out a Salla that ignores %s', async (parameter, assumptions) => {
  const store = await storeWith({ readings: { cache: 'none' } });
  store.change([...store.orders.values()].sort((a, b) => b.placedAt - a.placedAt)[10], {});
  const answer = store.list.answer.bind(store.list);
  store.list.answer = (query) => (query.delete(parameter), answer(query));
  expect(await doubted(store)).toEqual(assumptions);
});

it('is not misled by pages that Salla has cached, while orders arrive and change', async () => {
  const store = await storeWith({ readings: { cache: 'page' }, portalEvents: false });
  const askedBefore = (sort_by) =>
    store.list.answer(new URLSearchParams({ sort_by, page: '1', per_page: '30' }));
  store.place({ placedAt: Date.now() - 60_000 });
  for (const sort of ['created_at-desc', 'updated_at-desc']) askedBefore(sort);
  for (let count = 0; count < 35; count++) store.place();
  store.change([...store.orders.values()].sort((a, b) => b.placedAt - a.placedAt)[36 + 9], {});
  expect(await doubted(store)).toEqual([]);
});

describe('a switch that writes to Salla', () => {
  const READ_ONLY = SCOPES.map((scope) =>
    scope.replace(/^(orders|shipping|products)\.read_write/, '$1.read'),
  );
  const change = (store, query, body) => world.api(store, query, { method: 'PATCH', body });
  const preview = async (store, name) =>
    (
      await change(store, '?preview=true', { stock_owner: 'ledger', automation: { [name]: true } })
    ).body.effects.join();
  async function installed(scopes) {
    const store = world.addStore({ callsPerMinute: 720 });
    await store.install(scopes);
    await world.connection(store, { state: 'connected' });
    return store;
  }

  it('has the preview and the checklist name the scope that the app lacks', async () => {
    const store = await installed(READ_ONLY);
    const needs = { status: 'orders', pickup: 'shipping', stock: 'products', fulfillment: 'shipping' };
    for (const [name, scope] of Object.entries(needs))
      expect(await preview(store, name)).toMatch(new RegExp(`lacks the scope ${scope}.read_write`));
    const lacking = async () =>
      (await world.api(store, '/check')).body.scopes.flatMap(({ scope, granted }) => (granted ? [] : scope));
    expect(await lacking()).toEqual([]);
    await change(store, '', { automation: { status: true } });
    expect(await lacking()).toEqual(['orders.read_write']);

    const visitor = await Visitor.signedIn(world.sanad, 'en');
    try {
      await visitor.opens(`/stores/${store.id}/settings`);
      await visitor.reads(visitor.section('Connecting the store'), /To do[^]*orders\.read_write/);
    } finally {
      await visitor.leaves();
    }

    await store.install(SCOPES);
    await eventually(async () => expect(await preview(store, 'pickup')).not.toContain('read_write'));
  });

  it('names it as unconfirmed where the tokens were pasted', async () => {
    const store = await storeWith({}, READ_ONLY);
    expect(await preview(store, 'pickup')).toMatch(/cannot tell whether .* shipping.read_write/);
    await change(store, '', { automation: { pickup: true } });
    expect((await world.api(store, '/check')).body.scopes.at(-1)).toMatchObject({
      scope: 'shipping.read_write',
      granted: null,
    });
  });
});

it('leaves untested what an empty store cannot show', async () => {
  const { stdout } = await check(await world.connect(world.addStore()));
  expect(stdout).toMatch(/untested +A page holds 30 orders/);
  expect(stdout).not.toContain('FALSE');
});
