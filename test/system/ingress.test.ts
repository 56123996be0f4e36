import { sallaHeaders, sampleWebhook } from '@sanad/salla';
import { anOrder, freshDatabaseUrl, freshStoreId, TcpProxy } from '@sanad/testing';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { itAtLength } from '../support/long';
import { Sanad, SECRET, send } from '../support/sanad';

const MIB = 1_048_576;
const webhook = (order = {}, extra = {}) =>
  sampleWebhook('order.created', anOrder({ storeId: freshStoreId(), ...order }), extra);
const storedIn = async (sanad) =>
  (await sanad.sql('ingress', 'SELECT count(*)::int FROM deliveries'))[0].count;

describe('with signatures', () => {
  let sanad, proxy;

  beforeAll(async () => {
    const line = await TcpProxy.toPostgres(freshDatabaseUrl());
    proxy = line.proxy;
    sanad = await new Sanad('embedded', {
      DATABASE_URL: line.url,
      SALLA_WEBHOOK_SECRET_PREVIOUS: 'the-old-secret',
    }).start();
  });
  afterAll(async () => {
    await sanad.process.stop();
    await proxy.close();
  });

  const body = webhook();
  const deep = '{"a":'.repeat(100_000);

  it.each([
    ['no signature', 401, () => sanad.post(body, {})],
    ['a wrong signature', 401, () => sanad.post(body, sallaHeaders(body, 'signature', 'a guess'))],
    [
      'a signature of other bytes',
      401,
      () => sanad.post(`${body} `, sallaHeaders(body, 'signature', SECRET)),
    ],
    ['a signature that is not hex', 401, () => sanad.post(body, { 'x-salla-signature': 'é'.repeat(64) })],
    [
      'the right secret as a token, whatever the request asks for',
      401,
      () => sanad.post(body, sallaHeaders(body, 'token', SECRET)),
    ],
    ['deep nesting with no signature', 401, () => sanad.post(deep, {})],
    ['deep nesting', 400, () => sanad.post(deep)],
    ['a body over 1 MiB', 413, () => sanad.post(body.toString() + ' '.repeat(MIB + 1 - body.length))],
    ['a route of the API', 404, () => send(`${sanad.ingressUrl}/v1/services/ingress/dead-letters`, {})],
  ])('refuses %s with %i, and stores nothing', async (_, status, request) => {
    const before = await storedIn(sanad);
    const reply = await request();
    expect([reply.status, reply.body.status]).toEqual([status, status]);
    expect(reply.headers.get('content-type')).toMatch(/^application\/problem\+json/);
    expect(await storedIn(sanad)).toBe(before);
  });

  /** Sends a webhook's headers, and leaves its body to the test. */
  function sendWebhook(bytes) {
    const socket = connect(Number(new URL(sanad.ingressUrl).port), '127.0.0.1');
    socket.write(`POST /webhooks/salla HTTP/1.1\r\nHost: sanad\r\nContent-Length: ${bytes}\r\n\r\n`);
    return socket;
  }

  itAtLength('hangs up on a body that never finishes', async () => {
    const socket = sendWebhook(100);
    socket.write('{"event"');
    expect(await text(socket)).toMatch(/^HTTP\/1.1 408/);
  });

  it('refuses an oversized body at once, and lets its sender finish so that it hears why', async () => {
    const socket = sendWebhook(8 * MIB);
    await once(socket, 'readable');
    socket.write(`${' '.repeat(8 * MIB)}GET /none HTTP/1.1\r\nHost: sanad\r\nConnection: close\r\n\r\n`);
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413[^]*HTTP\/1.1 404/);
  });

  itAtLength('hangs up on an oversized body that never ends', async () => {
    const socket = sendWebhook(8 * MIB);
    const drip = setInterval(() => socket.write(' '), 700);
    await new Promise((resolve) => socket.on('error', resolve).on('end', resolve).resume());
    clearInterval(drip);
    expect(socket.bytesWritten).toBeLessThan(200);
  });

  it('accepts exactly 1 MiB, any content type, and either secret during a rotation', async () => {
    const [large, plain, old] = [webhook(), webhook(), webhook()];
    const replies = await Promise.all([
      sanad.post(large.toString() + ' '.repeat(MIB - large.length)),
      sanad.post(plain, { ...sallaHeaders(plain, 'signature', SECRET), 'content-type': 'json, text/plain' }),
      sanad.post(old, sallaHeaders(old, 'signature', 'the-old-secret')),
    ]);
    expect(replies.map((reply) => reply.body)).toEqual(Array(3).fill({ outcome: 'translated' }));
  });

  it('makes one order and one event of ten identical webhooks at once, and of a repeat with other bytes', async () => {
    const storeId = freshStoreId();
    const same = webhook({ storeId });
    const replies = await Promise.all(Array.from({ length: 10 }, () => sanad.post(same)));
    expect(replies.map((reply) => `${reply.status} ${reply.body.outcome}`).sort()).toEqual([
      ...Array(9).fill('200 repeat'),
      '200 translated',
    ]);
    expect((await sanad.post(`${same}\n`)).body.outcome).toBe('translated');
    await sanad.settled();
    // The feed also carries the order's invoice and payment, each of which must be posted once too.
    const events = await sanad.all(`/v1/stores/${storeId}/events`);
    expect(events.map(({ type }) => type).sort()).toEqual([
      'document.posted',
      'order.created',
      'settlement.posted',
    ]);
    expect(await sanad.all(`/v1/stores/${storeId}/orders/2001/audit`)).toMatchObject([
      { version: 1 },
      { version: 1, changes: {} },
    ]);
  });

  it('commits concurrent deliveries together', async () => {
    const storeId = freshStoreId();
    await Promise.all(Array.from({ length: 100 }, (_, n) => sanad.postOrder({ storeId, id: String(n + 1) })));
    const [{ commits }] = await sanad.sql(
      'ingress',
      'SELECT count(DISTINCT xmin::text)::int AS commits FROM deliveries WHERE store_id = $1',
      [storeId],
    );
    expect(commits).toBeLessThan(100);
  });

  it('carries awkward text, huge ids and blanks through to the order', async () => {
    const [storeId, id] = ['9223372036854775807', '3440000000000000019'];
    const items = [{ id: 1, name: 'تمر\0\ud83d"\'\\', quantity: '2' }];
    await sanad.postOrder(
      { storeId, id, currency: 'KWD' },
      { items, customer: [], shipping: '', reference_id: 'ر'.repeat(9_000) },
    );
    await sanad.order(storeId, id, {
      total: { amount: '20.413', currency: 'KWD' },
      lines: [{ name: 'تمر\uFFFD\uFFFD"\'\\', quantity: 2 }],
      customer_id: null,
    });
  });

  it('parks what is signed and unreadable, with its cause, and blocks nothing behind it', async () => {
    const storeId = freshStoreId();
    const tooLarge = webhook({ storeId }, { items: [{ id: 1, name: 'x'.repeat(950_000) }] });
    for (const unreadable of [
      '<html>Bad gateway</html>',
      '',
      Buffer.of(0xff, 0),
      webhook({ storeId }, { date: 'soon' }),
      tooLarge,
    ]) {
      expect(await sanad.post(unreadable)).toMatchObject({ status: 200, body: { outcome: 'parked' } });
    }
    await sanad.postOrder({ storeId });
    await sanad.order(storeId, '2001');
    expect(
      (await sanad.all('/v1/services/ingress/dead-letters', 'limit=2')).map(({ cause }) => cause),
    ).toEqual([
      ...Array(3).fill('The body is not JSON: it breaks at character 1'),
      'data.date is not a date and time',
      expect.stringMatching(/the limit is 900000$/),
    ]);
  });

  it('answers 503 while the database is down, and 200 once it is back', async () => {
    const storeId = freshStoreId();
    proxy.cut();
    const during = [
      await sanad.post(webhook({ storeId })),
      await send(`${sanad.ingressUrl}/health/ready`, {}),
      await sanad.api('/v1/stores'),
    ];
    expect(during.map(({ status }) => status)).toEqual([503, 503, 503]);
    expect((await send(`${sanad.ingressUrl}/health/live`, {})).status).toBe(200);
    expect(await sanad.cli('status')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/orders +down/),
    });
    proxy.restore();
    expect((await sanad.post(webhook({ storeId }))).body).toEqual({ outcome: 'translated' });
    await sanad.order(storeId, '2001');
  });

  it('answers 503 when the write itself fails, and keeps neither the delivery nor its record', async () => {
    const before = await storedIn(sanad);
    await sanad.sql('ingress', 'ALTER TABLE outbox ADD CONSTRAINT refuse CHECK (false) NOT VALID');
    expect((await sanad.post(webhook())).status).toBe(503);
    await sanad.sql('ingress', 'ALTER TABLE outbox DROP CONSTRAINT refuse');
    expect(await storedIn(sanad)).toBe(before);
  });

  it('rate-limits failures, and never a genuine delivery from the same address', async () => {
    const statuses = [];
    for (let n = 0; n < 110; n++) statuses.push((await sanad.post(body, {})).status);
    expect([statuses[0], statuses.at(-1)]).toEqual([401, 429]);
    expect((await sanad.post(webhook())).status).toBe(200);
  });
});

it('with the token strategy, takes the token and not a signature', async () => {
  const sanad = await new Sanad('embedded', { SALLA_WEBHOOK_STRATEGY: 'token' }).start();
  const body = webhook();
  expect((await sanad.post(body)).status).toBe(401);
  expect((await sanad.post(body, { authorization: `Bearer ${SECRET}` })).status).toBe(401);
  expect((await sanad.post(body, { authorization: SECRET })).status).toBe(200);
});

it('with no secret, accepts nothing', async () => {
  const sanad = await new Sanad('embedded', { SALLA_WEBHOOK_SECRET: '' }).start();
  const body = webhook();
  expect((await sanad.post(body, sallaHeaders(body, 'signature', ''))).status).toBe(401);
});
