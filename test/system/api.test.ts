import { sampleWebhook } from '@sanad/salla';
import { anOrder, eventually, freshStoreId, minutesLater } from '@sanad/testing';
import { Sanad, send } from '../support/sanad';

let sanad;
beforeAll(async () => (sanad = await new Sanad().start()));

const addStore = (body, key = undefined) =>
  sanad.api('/v1/stores', { method: 'POST', body, headers: key ? { 'idempotency-key': key } : {} });

it.each(['/v1/stores', '/v1/stores/1/orders', '/%761/stores', '/v1/status', '/metrics'])(
  'needs the admin key on %s',
  async (path) => {
    for (const headers of [{}, { authorization: 'Bearer a-guess' }]) {
      expect(await send(sanad.url + path, { headers })).toMatchObject({
        status: 401,
        body: { code: 'unauthorized' },
      });
    }
  },
);

describe('stores', () => {
  it('adds, reads, changes and lists a store, and publishes each version', async () => {
    const id = freshStoreId();
    const added = await addStore({ id, name: 'متجر التمور' });
    expect(added).toMatchObject({ status: 201, body: { id, timezone: 'Asia/Riyadh', stock_owner: 'salla' } });
    expect((await addStore({ id, name: 'Again' })).body).toMatchObject({ status: 409, code: 'store_exists' });

    const change = () =>
      sanad.api(`/v1/stores/${id}`, { method: 'PATCH', body: { timezone: 'Asia/Kuwait' } });
    const changed = { ...added.body, timezone: 'Asia/Kuwait', version: 2 };
    expect([
      (await change()).body,
      (await change()).body,
      (await sanad.api(`/v1/stores/${id}`)).body,
    ]).toEqual([changed, changed, changed]);
    expect(await sanad.all('/v1/stores', 'limit=1')).toContainEqual(changed);
    await sanad.settled();
    expect((await sanad.all(`/v1/stores/${id}/events`)).map(({ type }) => type)).toEqual([
      'store.connected',
      'store.updated',
    ]);
  });

  it('honours Idempotency-Key', async () => {
    const id = freshStoreId();
    const replies = await Promise.all([1, 2, 3, 4, 5].map(() => addStore({ id, name: 'Once' }, id)));
    replies.push(await addStore(`{ "name": "Once", "id": "${id}" }`, id));
    expect(new Set(replies.map(({ status, text }) => `${status} ${text}`))).toEqual(
      new Set([`201 ${replies[0].text}`]),
    );
    expect(replies.filter(({ headers }) => headers.has('idempotent-replayed'))).toHaveLength(5);
    expect((await addStore({ id, name: 'Other' }, id)).body).toMatchObject({
      status: 422,
      code: 'idempotency_key_reused',
    });
  });

  it('keeps tokens sealed, and out of replies', async () => {
    const id = freshStoreId();
    const reply = await addStore(
      { id, name: 'A', access_token: 'TOKEN-A', refresh_token: 'TOKEN-R', sole_holder: true },
      id,
    );
    await sanad.settled();
    expect(
      await sanad.sql('stores', 'SELECT FROM stores WHERE id = $1 AND sealed_tokens IS NOT NULL', [id]),
    ).toHaveLength(1);
    expect(reply.text + (await sanad.everythingStored()) + sanad.process.stderr).not.toContain('TOKEN-');
  });

  it.each([
    ['id', { id: 1234, name: 'A' }],
    ['id', { id: '..', name: 'A' }],
    ['name', { id: '1', name: 'nul\0' }],
    ['name', { id: '1', name: null }],
    ['name', { id: '1', name: ['A'] }],
    ['timezone', { id: '1', name: 'A', timezone: 'Riyadh' }],
    ['timezone', { id: '1', name: 'A', timezone: null }],
    ['stock_owner', { id: '1', name: 'A', stock_owner: 'me' }],
    ['refresh_token', { id: '1', name: 'A', refresh_token: 'shared' }],
    ['colour', { id: '1', name: 'A', colour: 'green' }],
  ])('names %s in refusing %j', async (field, body) => {
    expect((await addStore(body)).body).toMatchObject({ status: 422, errors: [{ field }] });
  });

  it.each([
    [400, '{"id": '],
    [400, '['.repeat(10_000)],
    [413, JSON.stringify({ name: 'x'.repeat(1_048_576) })],
    [422, '[]'],
    [422, '"text"'],
    [422, 'null'],
  ])('answers %i to a body that is no request (%#)', async (status, body) => {
    expect((await addStore(body)).body).toMatchObject({ status });
  });
});

describe('orders', () => {
  const storeId = freshStoreId();
  const idsWhere = async (query, store = storeId) =>
    (await sanad.all(`/v1/stores/${store}/orders`, query)).map(({ id }) => id).join(' ');

  beforeAll(async () => {
    const orders = [
      { id: '1', placedAt: '2026-02-27T20:59:59.000Z', stage: 'delivered' },
      { id: '2', placedAt: '2026-02-27T21:00:00.000Z', paymentMethod: 'cod', reference: '77' },
      { id: '3', placedAt: '2026-02-27T21:00:00.000Z', stage: 'shipped' },
      { id: '4', placedAt: '2026-02-28T20:59:59.000Z', stage: 'restoring' },
      { id: '5', placedAt: '2026-02-28T21:00:00.000Z', stage: 'canceled' },
    ];
    for (const order of orders) await sanad.postOrder({ storeId, ...order });
    await sanad.settled();
  });

  it.each([
    ['limit=1', '5 4 3 2 1'],
    ['status=shipped,delivered&limit=1', '3 1'],
    ['status=shipped&status=cancelled', '5 3'],
    ['commercial=pending', '2'],
    ['payment=captured&fulfillment=unallocated', '4'],
    ['shipping=in_transit', '3'],
    ['return=requested', '4'],
    ['reference=77', '2'],
    ['from=2026-02-28&to=2026-02-28', '4 3 2'],
    ['from=2026-02-28T23:59:59%2B03:00', '5 4'],
  ])('lists %s as %s', async (query, ids) => {
    expect(await idsWhere(query)).toBe(ids);
  });

  it("reads a bare date as the store's day", async () => {
    await addStore({ id: storeId, name: 'In London', timezone: 'Europe/London' });
    await eventually(async () => expect(await idsWhere('from=2026-02-28&to=2026-02-28')).toBe('5 4'));
  });

  it.each([
    ['limit=201', 'limit'],
    ['limit=ten', 'limit'],
    ['status=lost', 'status'],
    ['cursor=AAAA', 'cursor'],
    ['reference=%00', 'reference'],
    ['from=01/02/2026', 'from'],
    ['from=2026-03-02&to=2026-03-01', 'from'],
    ['stauts=shipped', 'stauts'],
  ])('refuses %s', async (query, field) => {
    expect((await sanad.api(`/v1/stores/${storeId}/orders?${query}`)).body).toMatchObject({
      status: 422,
      errors: [{ field }],
    });
  });

  it('keeps stores apart, even when their orders share an id', async () => {
    const other = freshStoreId();
    await sanad.postOrder({ storeId: other, id: '1', stage: 'in_progress' });
    await sanad.order(other, '1', { status: 'in_progress', version: 1 });
    await sanad.order(storeId, '1', { status: 'delivered', version: 1 });
    expect(await idsWhere('limit=9', other)).toBe('1');
    expect((await sanad.api(`/v1/stores/${other}/orders/2`)).status).toBe(404);
  });

  it('tells an ERP that the address changed, and gives it only by the API', async () => {
    const store = freshStoreId();
    await sanad.postOrder({ storeId: store });
    await sanad.postOrder(
      { storeId: store, updatedAt: minutesLater(1) },
      { shipping: { address: { city: 'تبوك' } } },
    );
    await sanad.order(store, '2001', { version: 2, shipping_address: { city: 'تبوك', line: null } });
    await sanad.settled();
    const sent = [
      (await sanad.all(`/v1/stores/${store}/events`)).filter(({ source }) => source === '/sanad/orders'),
      await sanad.all(`/v1/stores/${store}/orders/2001/audit`),
    ];
    expect(sent).toMatchObject([
      [
        { type: 'order.created' },
        { type: 'order.updated', data: { changed: ['destination_country', 'contact'] } },
      ],
      [
        { actor: 'salla', action: 'order.updated', stamp: minutesLater(0) },
        { version: 2, changes: { contact: {} } },
      ],
    ]);
    expect(JSON.stringify(sent)).not.toContain('تبوك');
  });

  it('marks as historical what was placed before its store connected, whichever it heard of first', async () => {
    const id = freshStoreId();
    const soon = new Date(Date.now() + 120_000).toISOString();
    await sanad.postOrder({ storeId: id, id: '1' });
    await sanad.postOrder({ storeId: id, id: '2', placedAt: soon });
    await sanad.order(id, '2', { historical: true });
    await addStore({ id, name: 'Late' });
    await sanad.order(id, '2', { historical: false, version: 2 });
    await sanad.postOrder({ storeId: id, id: '3', placedAt: soon });
    await sanad.order(id, '3', { historical: false, version: 1 });
    await sanad.order(id, '1', { historical: true, version: 1 });
  });

  it('takes an order placed in the second that its store connected as a live one', async () => {
    const id = freshStoreId();
    await addStore({ id, name: 'Prompt' });
    const { connected_at } = (await sanad.api(`/v1/stores/${id}`)).body;
    await sanad.postOrder({ storeId: id, id: '1', placedAt: `${connected_at.slice(0, 19)}.000Z` });
    await sanad.order(id, '1', { historical: false });
  });

  it('raises a finding while the parts do not add up, and clears it when they do', async () => {
    const store = freshStoreId();
    await sanad.postOrder({ storeId: store }, { amounts: { sub_total: 100, total: 90 } });
    await sanad.postOrder({ storeId: store, updatedAt: minutesLater(1) });
    await sanad.settled();
    expect(await sanad.tail('--topic', 'sanad.internal.findings', '--store', store)).toMatchObject([
      {
        type: 'finding.raised',
        subject: '2001',
        data: { finding: { kind: 'total_mismatch', owner: 'orders' } },
      },
      { type: 'finding.cleared' },
    ]);
  });
});

describe('the feed', () => {
  it('resumes from its cursor, and says so when retention has passed one', async () => {
    const storeId = freshStoreId();
    const read = async (cursor, store = storeId) =>
      (await sanad.api(`/v1/stores/${store}/events?cursor=${cursor}`)).body;
    const empty = await read('');
    await sanad.postOrder({ storeId });
    await sanad.settled();
    const first = await read(empty.next_cursor);
    expect(first.data).toMatchObject([
      { specversion: '1.0', type: 'order.created', source: '/sanad/orders', subject: '2001' },
      { type: 'document.posted', source: '/sanad/accounting', subject: '2001' },
      { type: 'settlement.posted', source: '/sanad/accounting', subject: '2001' },
    ]);
    expect(await read(first.next_cursor)).toEqual({ data: [], next_cursor: first.next_cursor });

    await sanad.post(
      sampleWebhook(
        'order.status.updated',
        anOrder({ storeId, stage: 'shipped', updatedAt: minutesLater(1) }),
      ),
    );
    await sanad.settled();
    await sanad.sql('egress', 'DELETE FROM feed_events WHERE store_id = $1 AND position = 1', [storeId]);
    expect((await read(first.next_cursor)).data).toMatchObject([{ data: { aggregate_version: 2 } }]);
    expect(await read(empty.next_cursor)).toMatchObject({ status: 410, code: 'cursor_expired' });
    expect(await read(first.next_cursor, '1')).toMatchObject({ status: 422 });
  });
});

it('describes every route in one OpenAPI document, with a page to read it', async () => {
  const { body } = await send(`${sanad.url}/openapi.json`, {});
  // One from each service, and those that users' scripts depend on.
  const ofStore = [
    ...[
      '',
      '/locations',
      '/keys',
      '/events',
      '/backfills',
      '/backfills/{id}',
      '/stock',
      '/stock/movements',
      '/reservations',
    ],
    ...['/orders', '/orders/{id}', '/orders/{id}/commands', '/orders/{id}/relocations', '/relocations/{id}'],
    ...['/shipments/{id}', '/shipments/{id}/observations', '/warehouses/{location}/reports', '/returns/{id}'],
  ];
  const paths = Object.keys(body.paths);
  expect(paths).toEqual(
    expect.arrayContaining([
      ...['/v1/me', '/v1/status', '/v1/stores', '/v1/services/{service}/dead-letters'],
      ...ofStore.map((path) => `/v1/stores/{store}${path}`),
    ]),
  );
  expect(paths.filter((path) => !path.startsWith('/v1/'))).toEqual([]);
  // Two services' classes of one name would share a schema.
  const linesOf = (path) =>
    body.components.schemas[
      body.paths[`/v1/stores/{store}${path}`].post.requestBody.content['application/json'].schema.$ref
        .split('/')
        .pop()
    ].properties.lines.items;
  expect(linesOf('/reservations')).not.toEqual(linesOf('/orders'));
  expect(body.components.schemas.AddStore.required).toEqual(['id', 'name']);
  expect(body.components.schemas.RecordMovement.required).toEqual(['item', 'location', 'delta', 'reason']);
  // Three change nothing of a store's. A repeat of the others is harmless, and no one transaction holds them.
  const writes = Object.entries(body.paths).flatMap(([path, { post, put, patch }]) =>
    /\/(trial|session|invitations\/accept|sign-in-links|republication|erasure|nothing-lost|restore-confirmation)$/.test(
      path,
    )
      ? []
      : [post, put, patch].filter(Boolean),
  );
  const takesKey = ({ parameters }) => parameters.some(({ name }) => name === 'Idempotency-Key');
  expect([writes.length > 80, writes.filter((write) => !takesKey(write))]).toEqual([true, []]);
  expect((await send(`${sanad.url}/docs`, {})).text).toContain('swagger-ui');
});

it("answers the schema registry's read calls without a key", async () => {
  const get = async (path) => (await send(sanad.url + path, {})).body;
  const latest = await get('/subjects/sanad.orders.events-value/versions/latest');
  expect(await get('/subjects')).toContain('sanad.orders.events-value');
  expect(await get('/subjects/sanad.orders.events-value/versions')).toContain(latest.version);
  expect(await get(`/schemas/ids/${latest.id}?fetchMaxId=false&subject=x`)).toEqual({
    schema: latest.schema,
  });
  const lookUp = await send(`${sanad.url}/subjects/sanad.orders.events-value?deleted=true`, {
    method: 'POST',
    headers: { 'content-type': 'application/vnd.schemaregistry.v1+json' },
    body: JSON.stringify({ schema: JSON.stringify(JSON.parse(latest.schema)) }),
  });
  expect(lookUp.body).toEqual(latest);

  expect(await get('/subjects/nothing/versions')).toMatchObject({ error_code: 40401 });
  expect(await get('/subjects/sanad.orders.events-value/versions/99')).toMatchObject({ error_code: 40402 });
  expect(await get('/schemas/ids/99')).toMatchObject({ error_code: 40403 });
  expect(await get('/associations/resources/-/sanad.orders.events')).toMatchObject({ status: 404 });
});

it.each(['order', 'shipment'])(
  "does not blame Salla for the id of any %s that cannot be Salla's",
  async (kind) => {
    const { status, body } = await sanad.api(`/v1/stores/1/${kind}s/z3yQm/refresh`, { method: 'POST' });
    expect([status, body.detail]).toEqual([404, `There is no ${kind} z3yQm in Salla`]);
  },
);
