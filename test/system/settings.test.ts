import { sar } from '../support/placement';
import { Sanad, send } from '../support/sanad';
import { Shop } from '../support/stock';

const SECRET = 'a-secret-of-sixteen-characters';

/**
 * By route: two saves of different fields. `reset` is what the first one's fields are by default. A `list` is where the
 * record is read, and `create` makes the record and gives its id.
 */
const FORMS = {
  'PATCH ': {
    first: { timezone: 'Asia/Kuwait' },
    second: { name: 'B' },
    reset: { timezone: 'Asia/Riyadh' },
  },
  'PUT /command-policy': {
    first: { refund_approval_above: sar('50.00') },
    second: { address_change: true },
    reset: { refund_approval_above: null },
  },
  'PUT /fulfillment-policy': {
    first: { confirm_cod: true },
    second: { max_waiting: 5 },
    reset: { confirm_cod: false },
  },
  'PUT /placement-policy': {
    first: { excluded: ['main'] },
    second: { provider: 'acme' },
    reset: { excluded: [] },
  },
  'PUT /relocation-policy': {
    first: { excluded: ['main'] },
    second: { retries: 2 },
    reset: { excluded: [] },
  },
  'PUT /stock/policy': {
    first: { safety_stock: 3, rules: [{ item: 'dates', safety_stock: 5 }] },
    second: { review_units: 9 },
    reset: { safety_stock: 0, rules: [] },
  },
  'PUT /shipping/policy': {
    first: { courier_id: '7' },
    second: { cod_per_parcel: true },
    reset: { courier_id: null },
  },
  'PUT /cod/policy': { first: { overdue_days: 3 }, second: {}, reset: { overdue_days: 14 } },
  'PUT /books/accounts': { first: { sales: '7000' }, second: { bank: '1' }, reset: { sales: '4000' } },
  'PUT /deadlines': { first: { hold: 60 }, second: { picking: 60 }, reset: { hold: 604_800 } },
  'PUT /status-map': { first: { open: ['77'] }, second: { closed: ['78'] }, reset: { open: [] } },
  'PUT /systems/{id}': {
    list: '/systems',
    create: (shop) => shop.does('/systems/erp', {}, 'PUT'),
    first: { orders: true },
    second: {},
    reset: { orders: false, orders_since: null },
  },
  'PUT /carriers/{id}': {
    list: '/carriers',
    create: (shop) => shop.does('/carriers/dhl', { preset: 'dhl', secret: SECRET }, 'PUT'),
    first: { timezone: 'Asia/Dubai', header: 'x-mine' },
    second: { known_as: ['Mine'] },
    reset: { timezone: null, header: 'x-signature' },
  },
  'PATCH /webhooks/{id}': {
    list: '/webhooks',
    create: (shop) => shop.does('/webhooks', { url: `${shop.sanad.url}/unused`, types: ['none.none'] }),
    first: { paused: true },
    second: { types: ['none.other'] },
    reset: { paused: false, paused_by: null },
  },
  'PUT /stock/items/{item}': {
    create: (shop) => shop.does('/stock/items/wrap', {}, 'PUT').then(() => ({ id: 'wrap' })),
    first: { kind: 'intangible', sku: 'WRAP' },
    second: { name: 'Gift wrap' },
    reset: { kind: 'goods', sku: null },
  },
  'PUT /users/{id}/role': {
    list: '/users',
    create: (shop) => shop.does('/users', { name: 'Huda', role: 'supervisor' }),
    first: { sources: [] },
    second: { role: 'admin' },
    reset: { sources: ['operator'] },
  },
};

const NOT_FORMS = {
  'PUT /erasure': 'It has no fields',
  'PUT /tokens': 'A pair of tokens is replaced whole, and is never read back',
  'PUT /reservations/{id}': 'A basket is replaced whole, and its `revision` orders the saves',
  'PUT /stock/orders/{id}/lines/{line}': "It is a decision on an order's line, and keeps what it omits",
};

/** A webhook's `unread` follows the feed, so it can differ between two replies with no save between them. */
const ignoringUnread = (record) => ('unread' in record ? { ...record, unread: 0 } : record);

let sanad;
beforeAll(async () => {
  sanad = await new Sanad('embedded', { SANAD_WEBHOOK_NETWORKS: '127.0.0.0/8' }).start();
});

it('knows every PUT and PATCH in the OpenAPI document', async () => {
  const { paths } = (await send(`${sanad.url}/openapi.json`, {})).body;
  const routes = Object.entries(paths).flatMap(([path, operations]) =>
    ['put', 'patch']
      .filter((method) => operations[method])
      .map((method) => `${method.toUpperCase()} ${path.replace('/v1/stores/{store}', '')}`),
  );
  expect(routes.sort()).toEqual(Object.keys({ ...FORMS, ...NOT_FORMS }).sort());
});

describe.each(Object.entries(FORMS))('%s', (route, { list, create, first, second, reset }) => {
  const [method, template] = route.split(' ');
  const cleared = Object.fromEntries(Object.keys(first).map((field) => [field, null]));
  let read;
  let save;
  beforeAll(async () => {
    const shop = await Shop.open(sanad);
    const path = template.replace(/{\w+}/, (await create?.(shop))?.id);
    read = async () => ignoringUnread(list ? (await shop.all(list))[0] : await shop.get(path));
    save = async (body) => ignoringUnread((await shop.send(path, body, method)).body);
  });

  it('accepts what GET gave, and keeps its version', async () => {
    const before = await read();
    expect(before.version).toEqual(expect.any(Number));
    expect(await save(before)).toEqual(before);
  });

  it('keeps a field that is left out', async () => {
    const { version } = await read();
    expect(await save(first)).toMatchObject({ ...first, version: version + 1 });
    expect(await save(first)).toMatchObject({ version: version + 1 });
    await save(second);
    const after = await read();
    expect(after).toMatchObject({ ...first, ...second });
    expect([await save({}), await save(after)]).toEqual([after, after]);
  });

  it('lets one of several saves from the same read pass, and resets a field that is null', async () => {
    const { version } = await read();
    const replies = await Promise.all([1, 2, 3].map(() => save({ ...cleared, version })));
    expect(replies.filter(({ code }) => code !== 'stale_version')).toMatchObject([{ version: version + 1 }]);
    expect(await save({ ...first, version })).toMatchObject({
      status: 409,
      current: { version: version + 1 },
    });
    expect(await read()).toMatchObject({ ...second, ...reset, version: version + 1 });
  });

  it('still refuses an unknown field', async () => {
    expect(await save({ verison: 1 })).toMatchObject({ status: 422, errors: [{ field: 'verison' }] });
  });
});

it('keeps both of two saves of different fields that give no version', async () => {
  const shop = await Shop.open(sanad);
  const { first, second } = FORMS['PUT /command-policy'];
  await Promise.all([first, second].map((body) => shop.does('/command-policy', body, 'PUT')));
  expect(await shop.get('/command-policy')).toEqual({ ...first, ...second, version: 2 });
});

it("keeps a store's version when Sanad, and no person, changes the store", async () => {
  const shop = await Shop.open(sanad);
  const { version } = await shop.get('');
  await shop.does('/locations', { id: 'north', name: 'North' });
  expect(await shop.does('', { name: 'B', version }, 'PATCH')).toMatchObject({ version: version + 1 });
  expect((await shop.send('?preview=true', { name: 'C', version }, 'PATCH')).status).toBe(409);
  expect((await shop.send('', { id: 'other' }, 'PATCH')).status).toBe(422);
});

it("counts a carrier's secret among its settings, and makes a carrier only once at version 0", async () => {
  const shop = await Shop.open(sanad);
  const save = async (body) => (await shop.send('/carriers/dhl', body, 'PUT')).body;
  const added = { preset: 'dhl', secret: SECRET, version: 0 };
  expect([(await save(added)).version, (await save(added)).code]).toEqual([1, 'stale_version']);
  expect((await save({ secret: SECRET })).version).toBe(1);
  expect((await save({ secret: `${SECRET}!` })).version).toBe(2);
  expect(await save({ check: 'token' })).toMatchObject({ header: 'authorization', version: 3 });
  expect(await save({ secret: null })).toMatchObject({ webhook_path: null, version: 4 });
});

it('refuses a status that a kept list gives another meaning', async () => {
  const shop = await Shop.open(sanad);
  await shop.does('/status-map', { open: ['77'] }, 'PUT');
  expect((await shop.send('/status-map', { closed: ['77'] }, 'PUT')).status).toBe(422);
});
