import { eventually } from '@sanad/testing';
import { randomUUID } from 'node:crypto';
import { DATES, Mover, QUICK } from '../support/relocation';
import { World } from '../support/salla';
import { launch, run, send } from '../support/sanad';
import { hoursAgo, Shipper } from '../support/shipping';
import { Shop } from '../support/stock';

const ROLES = ['viewer', 'agent', 'warehouse', 'finance', 'supervisor', 'integrator', 'admin'];
const LIMITS = { warehouse: { locations: ['main'] }, admin: { providers: ['acme'] } };

let world;
let sanad;
let shop;
const secrets = [];

/** Calls as the holder of a key. A path that does not start with /v1 is under the key's store. */
function holder(key) {
  secrets.push(key.secret);
  const call = (method, path, body = undefined, headers = {}) =>
    sanad.api(/^\/(v1|metrics)/.test(path) ? path : `/v1/stores/${key.store_id}${path}`, {
      method,
      body,
      headers: { authorization: `Bearer ${key.secret}`, ...headers },
    });
  return Object.assign(call, { key });
}

const keyOf = async (store, role, more = {}) =>
  holder(await store.does('/keys', { name: `The ${role}`, role, ...more }));

const as = {};
beforeAll(async () => {
  world = await World.start({ env: QUICK });
  ({ sanad } = world);
  shop = await Shop.open(sanad, { locations: ['main', 'north'] });
  for (const role of ROLES) as[role] = await keyOf(shop, role, LIMITS[role]);
});

describe('every route in the OpenAPI document', () => {
  const routes = [];
  beforeAll(async () => {
    const { paths } = (await send(`${sanad.url}/openapi.json`, {})).body;
    for (const [template, operations] of Object.entries(paths))
      for (const [verb, operation] of Object.entries(operations)) {
        const method = verb.toUpperCase();
        const path = template
          .replace('{store}', shop.id)
          .replace('{service}', 'orders')
          .replace('{provider}', 'acme')
          .replaceAll(/{\w+}/g, randomUUID());
        // No route takes this body, so a 403 also shows that the permission comes before validation.
        const body = method === 'GET' ? undefined : { no_such_field: true };
        // These are how somebody with no key gets one, or a session, and ends that.
        if (template === '/v1/session' || template === '/v1/invitations/accept') continue;
        routes.push({ name: `${method} ${template}`, method, path, body, needs: operation['x-permissions'] });
      }
    expect(routes.length).toBeGreaterThan(100);
  });

  /** The routes, with their answers, that do not answer as expected. */
  async function strays(some, call, isExpected) {
    expect(some.length).toBeGreaterThan(0);
    const found = [];
    for (const { name, method, path, body } of some) {
      const reply = await call(method, path, body);
      if (!isExpected(reply)) found.push(`${name}: ${reply.status} ${reply.text.slice(0, 200)}`);
    }
    return found;
  }

  it('says which permission it needs', () => {
    expect(routes.filter(({ needs }) => !needs?.length).map(({ name }) => name)).toEqual([
      'GET /v1/me',
      'POST /v1/sign-in-links',
    ]);
  });

  it('answers 401 with no key, or with one that was never issued', async () => {
    const noKey = (method, path) => send(sanad.url + path, { method });
    const forged = holder({ secret: `sanad_${'A'.repeat(43)}` });
    for (const call of [noKey, forged])
      expect(await strays(routes, call, ({ status }) => status === 401)).toEqual([]);
  });

  it.each(ROLES)('answers 403 to the role %s unless it has the permission', async (role) => {
    const { permissions } = (await as[role]('GET', '/v1/me')).body;
    const closed = routes.filter(
      ({ needs }) => needs?.length && !needs.some((need) => permissions.includes(need)),
    );
    expect(
      await strays(
        closed,
        as[role],
        ({ body }) => /lacks the permission/.test(body.detail) && body.status === 403,
      ),
    ).toEqual([]);
  });

  it("answers 404 to another store's admin, and lets in its own", async () => {
    const ofStore = routes.filter(({ name }) => name.includes('{store}'));
    const outsider = await keyOf(await Shop.open(sanad), 'admin');
    const isUnknown = ({ status, body }) => status === 404 && body.detail === `There is no store ${shop.id}`;
    expect(await strays(ofStore, outsider, isUnknown)).toEqual([]);
    const isLetIn = (reply) => ![401, 403, 500].includes(reply.status) && !isUnknown(reply);
    const [own, operators] = [false, true].map((is) =>
      ofStore.filter(({ needs }) => needs.includes('operate') === is),
    );
    expect(await strays(own, as.admin, isLetIn)).toEqual([]);
    expect([...new Set(operators.map(({ name }) => name.split(' ')[1]))]).toEqual([
      '/v1/stores/{store}/erasure',
      '/v1/stores/{store}/restore-confirmation',
    ]);
  });

  it("is the operator's if it is of no store, and closed to a viewer if it writes", async () => {
    const isRefused = ({ status }) => status === 403;
    const general = routes.filter(({ name }) => !/{store}|\/v1\/(me|sign-in-links)$/.test(name));
    const metrics = { name: 'metrics', method: 'GET', path: '/metrics' };
    expect(await strays([...general, metrics], as.admin, isRefused)).toEqual([]);
    expect(
      await strays(
        routes.filter(({ method, needs }) => method !== 'GET' && needs.length > 0),
        as.viewer,
        isRefused,
      ),
    ).toEqual([]);
  });
});

it.each([
  ['GET', '/orders', 'viewer agent finance supervisor integrator admin'],
  ['GET', '/events', 'integrator admin'],
  ['GET', '/carriers/x/unread', 'supervisor admin'],
  ['GET', '/carriers/x/address', 'admin'],
  ['POST', '/orders/1/refunds', 'agent finance supervisor admin'],
  ['POST', '/orders/1/payments', 'finance admin'],
  ['POST', '/orders/1/relocations', 'supervisor admin'],
  ['POST', '/stock/movements', 'warehouse supervisor integrator admin'],
  ['PUT', '/tokens', 'admin'],
  ['POST', '/keys', 'admin'],
])('opens %s %s to: %s', async (method, path, roles) => {
  const admitted = [];
  for (const role of ROLES)
    if ((await as[role](method, path, method === 'GET' ? undefined : { no_such_field: true })).status !== 403)
      admitted.push(role);
  expect(admitted.join(' ')).toBe(roles);
});

it('takes no caller from a client', async () => {
  const admin = (await sanad.api('/v1/me')).body;
  const headers = { 'sanad-caller': Buffer.from(JSON.stringify(admin)).toString('base64') };
  expect((await as.viewer('GET', '/v1/stores', undefined, headers)).status).toBe(403);
  expect((await as.viewer('GET', '/v1/me', undefined, headers)).body.name).toBe('The viewer');
});

describe('users and keys', () => {
  it("gives a user's keys one id and the user's role, until the user is removed", async () => {
    const user = (await as.admin('POST', '/users', { name: 'وكيل', role: 'agent' })).body;
    const issue = async () => holder((await as.admin('POST', '/keys', { user_id: user.id })).body);
    const keys = [await issue(), await issue()];
    const callers = () => Promise.all(keys.map(async (call) => (await call('GET', '/v1/me')).body));
    const agent = { id: user.id, name: 'وكيل', permissions: expect.arrayContaining(['orders.cancel']) };
    expect(await callers()).toMatchObject([agent, agent]);

    await as.admin('PUT', `/users/${user.id}/role`, { role: 'viewer' });
    expect(await callers()).toMatchObject([{ permissions: ['read'] }, { permissions: ['read'] }]);
    expect((await as.admin('DELETE', `/users/${user.id}`)).body).toMatchObject({
      created_by: 'The admin',
      role_set_by: 'The admin',
      removed_by: 'The admin',
    });
    expect(await callers()).toMatchObject([{ status: 401 }, { status: 401 }]);
    expect((await as.admin('POST', '/keys', { user_id: user.id })).body.code).toBe('user_removed');
  });

  it('revokes a key at once on its own gateway, and soon on another', async () => {
    // It is asked only for a route that a gateway answers by itself.
    const services = [
      'INGRESS',
      'SHIPMENTS',
      'INVENTORY',
      'BACKFILL',
      'STORES',
      'ORDERS',
      'EGRESS',
      'ACCOUNTING',
      'RECONCILIATION',
    ];
    const urls = Object.fromEntries(services.map((name) => [`SANAD_${name}_URL`, sanad.url]));
    const other = launch(['serve', 'gateway', '--port', '0'], {
      ...sanad.env,
      ...urls,
      SANAD_INTERNAL_KEY: 'unused',
    });
    const urlsOfBoth = [sanad.url, await other.ready()];
    const { id, secret } = (await keyOf(shop, 'viewer')).key;
    const statusAt = async (url) =>
      (await send(`${url}/v1/me`, { headers: { authorization: `Bearer ${secret}` } })).status;
    expect(await Promise.all(urlsOfBoth.map(statusAt))).toEqual([200, 200]);

    await as.admin('DELETE', `/keys/${id}`);
    expect(await statusAt(sanad.url)).toBe(401);
    await eventually(async () => expect(await statusAt(urlsOfBoth[1])).toBe(401));
    await other.stop();
  });

  it("keeps an admin from another store's users and keys", async () => {
    const outsider = await keyOf(await Shop.open(sanad), 'admin');
    const { id } = await shop.does('/users', { name: 'Kept', role: 'viewer' });
    const replies = [
      await outsider('POST', '/keys', { user_id: id }),
      await outsider('PUT', `/users/${id}/role`, { role: 'admin' }),
      await outsider('DELETE', `/users/${id}`),
      await outsider('DELETE', `/keys/${as.viewer.key.id}`),
    ];
    expect(replies.map(({ status }) => status)).toEqual([404, 404, 404, 404]);
    expect((await outsider('GET', '/keys')).body.data).toHaveLength(1);
    expect((await as.viewer('GET', '/v1/me')).status).toBe(200);
  });

  it('shows a secret once, even to a repeat', async () => {
    const issue = () =>
      as.admin('POST', '/keys', { name: 'ERP', role: 'integrator' }, { 'idempotency-key': 'erp' });
    const [first, repeat] = [(await issue()).body, (await issue()).body];
    expect((await holder(first)('GET', '/orders')).status).toBe(200);
    expect(repeat).toEqual({ ...first, secret: null });
    expect((await shop.all('/keys')).filter(({ name }) => name === 'ERP')).toEqual([
      { ...first, secret: undefined },
    ]);
  });

  it.each([
    ['name', { role: 'viewer' }],
    ['name', { name: ' Salla ', role: 'viewer' }],
    ['role', { name: 'A' }],
    ['role', { name: 'A', role: 'owner' }],
    ['role', { user_id: randomUUID(), role: 'admin' }],
    ['locations', { name: 'A', role: 'warehouse' }],
    ['locations', { name: 'A', role: 'warehouse', locations: ['south'] }],
    ['locations', { name: 'A', role: 'warehouse', locations: 'main' }],
    ['locations', { name: 'A', role: 'agent', locations: ['main'] }],
    ['sources', { name: 'A', role: 'integrator', sources: ['rumour'] }],
    ['sources', { name: 'A', role: 'viewer', sources: ['driver'] }],
  ])('names %s in refusing the key %j', async (field, body) => {
    expect((await shop.send('/keys', body)).body).toMatchObject({ status: 422, errors: [{ field }] });
  });

  it('gives a name to one holder', async () => {
    await shop.does('/users', { name: 'Night desk', role: 'agent' });
    for (const [path, name] of [
      ['/users', 'night desk'],
      ['/keys', 'Night desk'],
      ['/users', 'The agent'],
    ])
      expect((await shop.send(path, { name, role: 'agent' })).body.code).toBe('name_taken');
  });

  it("is managed by command, with the operator's key or an admin's", async () => {
    const asKey = (secret, ...args) => run([...args, '--url', sanad.url], { SANAD_KEY: secret });
    await shop.cli('users', 'add', 'Dock', '--role', 'warehouse', '--locations', 'north');
    const secret = (await asKey(as.admin.key.secret, 'keys', 'add', '--user', 'dock')).stdout.trim();
    const dock = holder({ secret });
    expect((await dock('GET', '/v1/me')).body).toMatchObject({
      name: 'Dock',
      locations: ['north'],
      sources: ['warehouse'],
    });
    expect(await asKey(secret, 'keys')).toMatchObject({
      code: 1,
      stderr: 'sanad: This key lacks the permission access.manage\n',
    });
    const [id] = (await shop.cli('keys')).stdout.match(/^\S+(?=.*user +Dock +warehouse +north)/m);
    await shop.cli('keys', 'revoke', id);
    expect((await dock('GET', '/v1/me')).status).toBe(401);
  });
});

describe('stock', () => {
  const receipt = (location, more = {}) => ({
    item: 'dates',
    location,
    delta: 5,
    reason: 'receipt',
    ...more,
  });

  it("records the key's holder as the actor, and lets only the operator name another", async () => {
    const body = receipt('north', { actor: 'The supervisor' });
    expect((await as.integrator('POST', '/stock/movements', body)).body.actor).toBe('The integrator');
    expect((await shop.does('/stock/movements', body)).actor).toBe('The supervisor');
    expect((await as.supervisor('POST', `/stock/counts/${randomUUID()}/approve`, [])).status).toBe(422);
  });

  it('keeps a warehouse to its locations', async () => {
    const count = (location) => ({ lines: [{ item: 'dates', location, quantity: 7 }] });
    const transfer = (from, to) => ({ item: 'dates', from, to, quantity: 1 });
    const replies = [
      await as.warehouse('POST', '/stock/movements', receipt('main')),
      await as.warehouse('POST', '/stock/counts', count('main')),
      await as.warehouse('POST', '/stock/movements', receipt('north')),
      await as.warehouse('POST', '/stock/counts', count('فرع north')),
      await as.warehouse('POST', '/stock/transfers', transfer('north', 'main')),
      await as.warehouse('POST', '/stock/transfers', transfer('main', 'north')),
      await as.warehouse('GET', '/stock?location=north'),
    ];
    expect(replies.map(({ status }) => status)).toEqual([201, 201, 403, 403, 403, 403, 403]);
    await shop.does('/stock/movements', receipt('north'));
    for (const path of ['/stock', '/stock/movements?item=dates']) {
      const seenBy = async (call) =>
        new Set((await call('GET', path)).body.data.map(({ location }) => location));
      expect([await seenBy(as.warehouse), await seenBy(as.viewer)]).toEqual([
        new Set(['main']),
        new Set(['main', 'north']),
      ]);
    }
  });
});

it("gives a customer's details only with the permission, and never in another caller's replay", async () => {
  const order = {
    currency: 'SAR',
    lines: [{ item: 'coffee', quantity: 1, unit_price: { amount: '10.00', currency: 'SAR' } }],
    payment: { method: 'cod' },
    customer: { name: 'PRIVATE name' },
    shipping_address: { city: 'PRIVATE city' },
  };
  await shop.stock({ coffee: 5 });
  const place = (call) => call('POST', '/orders', order, { 'idempotency-key': 'first' });
  const { id } = (await place(as.integrator)).body;
  expect((await place(as.integrator)).body.id).toBe(id);
  // Of the same name, so that only its id differs.
  expect((await place(await keyOf(shop, 'integrator'))).body.code).toBe('idempotency_key_reused');

  for (const path of [`/orders/${id}`, '/books/orders']) {
    expect((await as.agent('GET', path)).text).toContain('PRIVATE name');
    expect((await as.viewer('GET', path)).text).toContain(id);
  }
  const { paths } = (await send(`${sanad.url}/openapi.json`, {})).body;
  for (const template of Object.keys(paths).filter((item) => paths[item].get))
    expect(
      (await as.viewer('GET', template.replace('{store}', shop.id).replace('{id}', id))).text,
    ).not.toContain('PRIVATE');
});

describe('pickups', () => {
  let shipper;
  let own;
  let others;
  const pickup = { type: 'picked_up', occurred_at: hoursAgo(2) };
  beforeAll(async () => {
    shipper = await Shipper.open(world, { on: false });
    own = await shipper.parcel();
    others = await shipper.parcel({ branch: own.branch + 1 });
  });

  /** By each route that takes observations. */
  const report = async (call, source, { id, number }) => {
    const replies = [
      await call('POST', `/shipments/${id}/observations`, { source, ...pickup }),
      await call('POST', '/shipping/observations', {
        source,
        observations: [{ waybill: number, ...pickup }],
      }),
      await call('POST', '/shipping/manifests', {
        id: 'M1',
        occurred_at: pickup.occurred_at,
        parcels: [{ waybill: number }],
      }),
    ];
    return replies.map(({ status }) => status);
  };

  it("takes a warehouse's only for parcels that leave from its locations", async () => {
    const dock = await keyOf(shipper, 'warehouse', { locations: [String(own.branch)] });
    expect(await report(dock, 'warehouse', others)).toEqual([403, 403, 403]);
    expect(await report(dock, 'warehouse', { id: 1, number: 'WB1' })).toEqual([403, 403, 403]);
    expect(await report(dock, 'warehouse', own)).toEqual([201, 201, 201]);
    expect((await shipper.get(`/shipments/${others.id}/evidence`)).observations).toEqual([]);
    expect((await shipper.get(`/shipments/${own.id}/evidence`)).observations[0].actor).toBe('The warehouse');
  });

  it('takes them only as the sources that a key was given', async () => {
    const driver = await keyOf(shipper, 'integrator', { sources: ['driver'] });
    expect(await report(driver, 'carrier', own)).toEqual([403, 403, 403]);
    expect(await report(driver, 'driver', own)).toEqual([201, 201, 403]);
  });

  it("takes a correction only as the operator source, and a review in nobody else's name", async () => {
    const correct = async (call, more = {}) =>
      (
        await call('POST', `/shipments/${own.id}/corrections`, {
          ...pickup,
          reason: 'The log says so',
          ...more,
        })
      ).status;
    const supervisor = await keyOf(shipper, 'supervisor');
    expect([
      await correct(await keyOf(shipper, 'supervisor', { sources: [] })),
      await correct(supervisor, { reviewed_by: 'The admin' }),
      await correct(supervisor, { reviewed_by: 'The supervisor' }),
    ]).toEqual([403, 403, 201]);
  });
});

it("shows Salla's reply in a relocation's ledger only with payloads.read", async () => {
  const [mover, order] = await Mover.with(world, [[[DATES, 1]]], { readings: { branchShownBy: 'filter' } });
  const { id } = await mover.start(order);
  const replyFor = async (call) =>
    (await call('GET', `/relocations/${id}/ledger`)).body.data.find(({ kind }) => kind === 'reply')?.content;
  const supervisor = await keyOf(mover, 'supervisor');
  await eventually(async () => expect((await replyFor(supervisor))?.body).toContain('success'));
  expect(await replyFor(await keyOf(mover, 'viewer'))).toEqual({
    ...(await replyFor(supervisor)),
    body: undefined,
  });
});

it('stores and logs no secret', async () => {
  const kept = (await sanad.everythingStored()) + sanad.process.stdout + sanad.process.stderr;
  expect(kept).toContain(as.admin.key.id);
  expect(secrets.filter((secret) => kept.includes(secret))).toEqual([]);
});
