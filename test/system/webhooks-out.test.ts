import { eventually, sized } from '@sanad/testing';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { everythingPrinted, Sanad } from '../support/sanad';
import { Shop } from '../support/stock';

let sanad;
beforeAll(async () => {
  const env = {
    SANAD_WEBHOOK_NETWORKS: '127.0.0.1,::1',
    SANAD_WEBHOOK_RETRY_SECONDS: '1',
    SANAD_LEASE_SECONDS: '2',
  };
  sanad = await new Sanad('embedded', env).start();
});

/** A partner's endpoint, on loopback. It takes only what the specification's own library verifies. */
class Partner {
  /** Every post, and those that were answered with a 2xx. */
  posts = [];
  taken = [];
  /** Given the event and the response, gives the status. */
  answer = () => 204;

  static async listen(host = '127.0.0.1') {
    const partner = new Partner();
    const server = createServer(async (request, response) => {
      const body = await text(request);
      partner.posts.push({ body, headers: request.headers });
      const event = partner.secret && new Webhook(partner.secret).verify(body, request.headers);
      const status = await partner.answer(event, response);
      if (status < 300) partner.taken.push(event);
      response.writeHead(status).end();
    });
    await once(server.listen(0, host).unref(), 'listening');
    partner.url = `http://${host === '127.0.0.1' ? 'localhost' : host}:${server.address().port}/events`;
    return partner;
  }

  static async of(shop, terms = {}) {
    const partner = await Partner.listen();
    const { id, secret } = await shop.does('/webhooks', { url: partner.url, ...terms });
    return Object.assign(partner, { id, secret, path: `/webhooks/${id}` });
  }

  /** Of one item's balance, in the order that they were taken. */
  versionsOf(item) {
    return this.taken
      .filter(({ data }) => data.stock?.item === item)
      .map(({ data }) => data.aggregate_version);
  }

  has(item, versions) {
    return eventually(() => expect(this.versionsOf(item)).toEqual(versions));
  }
}

const upTo = (count) => Array.from({ length: count }, (_none, at) => at + 1);
const STOCK = { types: ['stock.*'] };

/** Each is a version of the item's balance. */
async function move(shop, item, times = 1) {
  for (let left = times; left > 0; left--) expect((await shop.move(item, 1)).status).toBe(201);
}

it.concurrent(
  "posts a store's own events, as its feed has them, from the moment that it is added",
  async () => {
    const [shop, other] = [await Shop.open(sanad), await Shop.open(sanad)];
    await move(shop, 'dates');
    await eventually(async () =>
      expect(JSON.stringify(await shop.all('/events'))).toContain('stock.changed'),
    );
    const [all, onlyOrders] = [await Partner.of(shop), await Partner.of(shop, { types: ['order.created'] })];
    await move(other, 'dates');
    await move(shop, 'dates');
    await sanad.postOrder({ storeId: shop.id });
    await eventually(() =>
      expect(onlyOrders.taken).toMatchObject([{ type: 'order.created', storeid: shop.id }]),
    );
    await all.has('dates', [2]);
    expect(await shop.all('/events')).toEqual(expect.arrayContaining(all.taken));
    expect(all.posts.map(({ headers }) => headers['webhook-id']).sort()).toEqual(
      all.taken.map(({ id }) => id).sort(),
    );
    expect((await other.send(`${all.path}/secret`)).status).toBe(404);
  },
);

it.concurrent(
  'holds up only the order whose event is rejected, and logs each try, until a person skips it',
  async () => {
    const shop = await Shop.open(sanad);
    const partner = await Partner.of(shop, STOCK);
    partner.answer = ({ data }) => (data.stock.item === 'dates' && data.aggregate_version === 2 ? 500 : 200);
    await move(shop, 'dates', 4);
    await move(shop, 'coffee', 3);
    await partner.has('coffee', [1, 2, 3]);
    const stuck = await eventually(async () => {
      const pending = await shop.all(`${partner.path}/deliveries`, 'state=pending');
      expect(pending.map(({ attempts }) => Math.min(2, attempts.length))).toEqual([0, 0, 2]);
      return pending[2];
    });
    expect([partner.versionsOf('dates'), stuck.attempts[0]]).toEqual([
      [1],
      expect.objectContaining({ status: 500, error: null }),
    ]);
    const cli = (...args) => sanad.cli('webhooks', ...args, '--store', shop.id);
    expect((await cli('deliveries', partner.id, '--state', 'pending')).stdout).toMatch(
      /stock.changed +\S+dates +pending +\S+ +500/,
    );
    expect((await cli('skip', partner.id, stuck.position, '--reason', 'Booked by hand')).stdout).toContain(
      'skipped',
    );
    await partner.has('dates', [1, 3, 4]);
  },
);

it.concurrent('lets an endpoint that hangs delay nobody else, and loses nothing of its own', async () => {
  const shop = await Shop.open(sanad);
  const [dead, live] = [await Partner.of(shop, STOCK), await Partner.of(shop, STOCK)];
  dead.answer = () => new Promise(() => undefined);
  const items = upTo(20).map((n) => `item-${n}`);
  for (const item of items) await move(shop, item, 2);
  for (const item of items) await live.has(item, [1, 2]);
  await eventually(async () => {
    const tries = (await shop.all(`${dead.path}/deliveries`)).flatMap(({ attempts }) => attempts);
    expect(tries).toContainEqual(expect.objectContaining({ status: null, error: 'timeout' }));
  });
  expect(dead.taken).toEqual([]);
  dead.answer = () => 200;
  await shop.does(dead.path, { paused: false }, 'PATCH');
  for (const item of items) await dead.has(item, [1, 2]);
});

it.concurrent('pauses on a 410 and says so, and goes on where it was at a new URL', async () => {
  const shop = await Shop.open(sanad);
  const partner = await Partner.of(shop, STOCK);
  partner.answer = () => 410;
  await move(shop, 'dates', 2);
  await eventually(async () =>
    expect(await shop.all('/discrepancies')).toMatchObject([
      { kind: 'webhook_failing', subject: `webhook:${partner.id}` },
    ]),
  );
  expect([await shop.all('/webhooks'), partner.posts.length]).toMatchObject([[{ paused_by: 'endpoint' }], 1]);
  const moved = Object.assign(await Partner.listen(), { secret: partner.secret });
  await sanad.cli('webhooks', 'set', partner.id, '--to', moved.url, '--resume', '--store', shop.id);
  await moved.has('dates', [1, 2]);
  await eventually(async () => expect(await shop.all('/discrepancies')).toEqual([]));
});

it.concurrent('is not paused by a 410 from the URL that it has just left', async () => {
  const shop = await Shop.open(sanad);
  const partner = await Partner.of(shop, STOCK);
  const moved = Object.assign(await Partner.listen(), { secret: partner.secret });
  partner.answer = () => shop.does(partner.path, { url: moved.url }, 'PATCH').then(() => 410);
  await move(shop, 'dates', 2);
  await moved.has('dates', [1, 2]);
});

it.concurrent('says when events have waited too long, and when some have expired undelivered', async () => {
  const shop = await Shop.open(sanad);
  const partner = await Partner.of(shop, STOCK);
  partner.answer = () => 500;
  await move(shop, 'dates', 2);
  await eventually(async () => expect(await shop.all('/webhooks')).toMatchObject([{ pending: 2 }]));
  await sanad.sql(
    'egress',
    `UPDATE deliveries SET queued_at = now() - interval '1 hour' WHERE webhook_id = $1`,
    [partner.id],
  );
  const kinds = (expected) =>
    eventually(async () =>
      expect((await shop.all('/discrepancies')).map(({ kind }) => kind)).toEqual(expected),
    );
  await kinds(['webhook_failing']);
  await sanad.sql('egress', 'DELETE FROM feed_events WHERE store_id = $1', [shop.id]);
  await shop.does(partner.path, {}, 'PATCH');
  await kinds(['webhook_missed']);
  expect((await shop.all(`${partner.path}/deliveries`)).map(({ state }) => state)).toEqual([
    'expired',
    'expired',
  ]);
  await shop.does(partner.path, {}, 'DELETE');
  await kinds([]);
});

it.concurrent(
  'replays since a time, in order and under the same ids, even past a try that is under way',
  async () => {
    const shop = await Shop.open(sanad);
    const partner = await Partner.of(shop, STOCK);
    await move(shop, 'dates');
    await partner.has('dates', [1]);
    const since = new Date().toISOString();
    let answer;
    partner.answer = ({ data }) =>
      data.aggregate_version === 3 && !answer ? new Promise((resolve) => (answer = resolve)) : 200;
    await move(shop, 'dates', 3);
    await eventually(() => expect(answer).toBeDefined());
    await shop.does(`${partner.path}/replay`, { since });
    answer(200);
    await partner.has('dates', [1, 2, 3, 2, 3, 4]);
    expect(new Set(partner.taken.map(({ id }) => id)).size).toBe(4);
    expect((await shop.send(`${partner.path}/replay`, { since: '2020-01-01' })).body.detail).toMatch(
      /^since must be .* last 30 days/,
    );
  },
);

it.concurrent('signs with both secrets after a rotation, and stores and logs neither', async () => {
  const shop = await Shop.open(sanad);
  const partner = await Partner.of(shop, STOCK);
  const { secret } = await shop.does(`${partner.path}/secret`, {}, 'POST', { 'idempotency-key': 'a' });
  await move(shop, 'dates');
  await partner.has('dates', [1]);
  const [{ body, headers }] = partner.posts;
  expect(new Webhook(secret).verify(body, headers)).toEqual(partner.taken[0]);
  expect(() => new Webhook(secret).verify(`${body} `, headers)).toThrow('No matching signature');

  await sanad.sql('egress', 'UPDATE webhooks SET previous_until = now() WHERE id = $1', [partner.id]);
  const old = partner.secret;
  partner.secret = secret;
  await move(shop, 'dates');
  await partner.has('dates', [1, 2]);
  expect(() => new Webhook(old).verify(partner.posts[1].body, partner.posts[1].headers)).toThrow(
    'No matching signature',
  );
  const everywhere =
    (await sanad.everythingStored()) + everythingPrinted() + JSON.stringify(await shop.all('/webhooks'));
  expect([old, secret].filter((item) => everywhere.includes(item.slice(6)))).toEqual([]);
});

it.concurrent(
  "posts a location's warehouse commands to it alone, and keeps them out of the store's feed",
  async () => {
    const shop = await Shop.open(sanad, { locations: ['main', 'north'] });
    const [main, north] = [
      await Partner.of(shop, { location: 'main' }),
      await Partner.of(shop, { location: 'north' }),
    ];
    await shop.does('', { automation: { fulfillment: true } }, 'PATCH');
    await move(shop, 'dates');
    await sanad.settled();
    const lines = [{ item: 'dates', quantity: 1, unit_price: { amount: '10.00', currency: 'SAR' } }];
    const shipping_address = { country: 'SA', city: 'Riyadh', line: 'A secret street' };
    const { id } = await shop.does('/orders', {
      currency: 'SAR',
      lines,
      payment: { method: 'cod' },
      shipping_address,
    });
    await eventually(() =>
      expect(main.taken).toMatchObject([
        { type: 'fulfillment.release', data: { order_id: id, fulfillment: { ship_to: shipping_address } } },
      ]),
    );
    expect(north.posts).toEqual([]);
    expect(JSON.stringify(await shop.all('/events'))).not.toContain('secret street');
    expect((await sanad.api(`/v1/stores/${shop.id}@main/events`)).status).toBe(422);
  },
);

it.concurrent(
  'refuses an inner address when it is added, when it is sent to, and behind a redirect',
  async () => {
    const shop = await Shop.open(sanad);
    // Loopback too, and outside the addresses that this Sanad allows.
    const inner = await Partner.listen('127.0.0.2');
    const { port } = new URL(inner.url);
    const refusalOf = async (url) => (await shop.send('/webhooks', { url })).body.detail;
    for (const host of ['127.0.0.2', '2130706434', '0x7f.2', '[::ffff:127.0.0.2]'])
      expect(await refusalOf(`http://${host}:${port}/`)).toMatch(/^url is not a public address/);
    for (const url of ['file:///tmp/a', `http://user:word@127.0.0.1:${port}/`, 'erp'])
      expect(await refusalOf(url)).toMatch(/^url must be an https URL/);

    const [redirecting, changed] = [await Partner.of(shop, STOCK), await Partner.of(shop, STOCK)];
    redirecting.answer = (_event, response) => response.setHeader('location', inner.url) && 307;
    // Stands for a name that has come to resolve elsewhere.
    await sanad.sql('egress', 'UPDATE webhooks SET url = $2 WHERE id = $1', [changed.id, inner.url]);
    await move(shop, 'dates');
    const firstTry = async ({ path }) => (await shop.all(`${path}/deliveries`))[0].attempts[0];
    await eventually(async () =>
      expect([await firstTry(redirecting), await firstTry(changed)]).toMatchObject([
        { status: 307 },
        { error: expect.stringContaining('is not a public address') },
      ]),
    );
    expect(inner.posts).toEqual([]);
  },
);

describe('a SIGKILL under load', () => {
  it('may repeat a post, and never skips or reorders one', async () => {
    const shop = await Shop.open(sanad);
    const partner = await Partner.of(shop, STOCK);
    await shop.does(partner.path, { paused: true }, 'PATCH');
    const [items, versions] = [upTo(sized(10, 200)).map((n) => `item-${n}`), sized(8, 30)];
    await Promise.all(items.map((item) => move(shop, item, versions)));
    partner.answer = () => {
      if (partner.posts.length === 35) void sanad.process.stop('SIGKILL');
      return partner.posts.length % 11 === 0 ? 500 : 200;
    };
    await shop.does(partner.path, { paused: false }, 'PATCH');
    await sanad.process.exited;
    await sanad.start();
    await eventually(
      async () => expect(await shop.all('/webhooks')).toMatchObject([{ pending: 0, unread: 0 }]),
      240_000,
    );
    for (const item of items)
      expect(partner.versionsOf(item).filter((version, at, all) => version !== all[at - 1])).toEqual(
        upTo(versions),
      );
  }, 400_000);
});
