import { SUBSCRIBED_EVENTS } from '@sanad/salla';
import { SCOPES } from '@sanad/salla-simulator';
import { daysAgo, SOME_DATE_FILTERS, World } from '../support/salla';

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
  ['per_page', ['A page holds 30 orders']],
])('finds out a Salla that ignores %s', async (parameter, assumptions) => {
  const store = await storeWith({ readings: { cache: 'none' } });
  store.change([...store.orders.values()].sort((a, b) => b.placedAt - a.placedAt)[10], {});
  const answer = store.list.answer.bind(store.list);
  store.list.answer = (query) => (query.delete(parameter), answer(query));
  expect(await doubted(store)).toEqual(assumptions);
});

it('leaves untested what an empty store cannot show', async () => {
  const { stdout } = await check(await world.connect(world.addStore()));
  expect(stdout).toMatch(/untested +A page holds 30 orders/);
  expect(stdout).not.toContain('FALSE');
});
