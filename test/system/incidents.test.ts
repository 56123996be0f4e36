import { orderCommands } from '@sanad/contracts';
import { sampleWebhook } from '@sanad/salla';
import { Random } from '@sanad/salla-simulator';
import { anOrder, eventually, freshStoreId, minutesLater, sized } from '@sanad/testing';
import { ReferenceWarehouse, serveOverHttp } from '@sanad/warehouse';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { Client } from 'pg';
import { SMTPServer } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { Depot } from '../support/depot';
import { itAtLength } from '../support/long';
import { outsideServer } from '../support/outside-server';
import { allowLosses, Books } from '../support/reconciling';
import { COFFEE, DATES, RIYADH } from '../support/relocation';
import { TIMEOUT_MS, World } from '../support/salla';
import { ADMIN_KEY } from '../support/sanad';

const PARKED = sized(60, 1_000);
const ORDERS = sized(40, 1_500);
const COD = { payment: { method: 'cod' } };

let world, sanad, smtp;
const [posts, mails] = [[], []];
let lastRequest;
let refusals = 0;

beforeAll(async () => {
  smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    onData: (stream, { envelope }, done) =>
      text(stream).then((raw) =>
        done(null, void mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw })),
      ),
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  const env = {
    SANAD_RECONCILE_SECONDS: '1',
    SANAD_ALERT_SECONDS: '3',
    SANAD_ALERT_EMAIL: 'ops@example.com, night@example.com',
    SANAD_SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}`,
    SANAD_ALERT_WEBHOOK_URL: await outsideServer(({ headers }, body) => {
      lastRequest = { headers, body };
      return refusals-- > 0 ? undefined : { taken: posts.push(JSON.parse(body)) };
    }),
  };
  world = await World.start({ env, webhookRetryMs: 4_000 });
  ({ sanad } = world);
  await allowLosses(sanad);
});

afterAll(() => new Promise((closed) => smtp.close(closed)));
beforeEach(() => (posts.length = mails.length = 0));

/** As a lock does, with no error anywhere: inventory's consumer falls behind until this is released. */
async function holdUpInventory() {
  const client = new Client(sanad.databaseUrl('inventory'));
  await client.connect();
  await client.query('BEGIN; LOCK TABLE inbox');
  return () => client.end();
}

itAtLength(
  'reports nothing of a healthy store under load, though webhooks come late and twice, and a consumer falls behind',
  async () => {
    const stocked = (store) =>
      [DATES, COFFEE].forEach((product) => store.stock.set(product, Number(RIYADH), 100_000));
    const shop = await Depot.ofSalla(world, { before: stocked, automation: { status: true } });
    const { store } = shop;
    await shop.does('/stock/movements', {
      item: 'dates',
      location: RIYADH,
      delta: 100_000,
      reason: 'receipt',
    });
    const closing = new AbortController();
    const warehouse = serveOverHttp(
      new ReferenceWarehouse(RIYADH),
      { url: sanad.url, key: ADMIN_KEY, storeId: shop.id },
      closing.signal,
      () => undefined,
    );
    const stopProvider = shop.startProvider();
    Object.assign(world.simulator.webhooks.mishaps, { delayed: 0.6, repeated: 0.3 });

    const random = new Random(9);
    const trade = async (count) => {
      for (let placed = 0; placed < count; placed++) {
        await setTimeout(sized(50, 100));
        if (random.chance(0.2)) {
          await shop.place();
          continue;
        }
        const lines = [DATES, COFFEE].map((product, at) => ({
          id: 10 * store.orders.size + at + 1,
          product,
          quantity: 1 + random.below(3),
        }));
        const isPaid = random.chance(0.7);
        const order = store.place({
          paymentMethod: isPaid ? 'mada' : 'bank',
          status: isPaid ? 'in_progress' : 'payment_pending',
          namesBranch: true,
          lines,
        });
        if (!isPaid)
          store.change(order, {
            ...random.pick([{ status: 'canceled' }, { lines: lines.slice(1) }]),
            updatedAt: order.updatedAt + 1_000,
          });
      }
    };
    await trade(ORDERS / 2);
    const release = await holdUpInventory();
    await trade(20);
    // The differences are seen, and seen again by a full run. None may be taken for more than late.
    const suspects = () =>
      sanad.sql('reconciliation', `SELECT FROM marks WHERE awaits < now() - interval '4 seconds'`);
    const books = new Books(sanad, shop.id);
    try {
      await eventually(async () => expect((await suspects()).length).toBeGreaterThan(5));
      const { id } = (await books.api('/reconciliations', { scope: 'full' })).body;
      await eventually(async () =>
        expect((await books.api(`/reconciliations/${id}`)).body.state).toMatch(/confirming|completed/),
      );
    } finally {
      await release();
    }
    await trade(ORDERS / 2 - 20);

    await world.simulator.webhooks.settled();
    await eventually(
      async () =>
        expect(await shop.all('/fulfillments', 'state=shipped')).toHaveLength(
          (await shop.all('/fulfillments')).length,
        ),
      TIMEOUT_MS,
    );
    await world.idle(store);
    expect(await books.run('full')).toMatchObject({ state: 'completed', compared: ORDERS });
    expect([await sanad.all('/v1/discrepancies', 'state=any'), posts, mails]).toEqual([[], [], []]);
    expect((await shop.all('/fulfillments')).length).toBeGreaterThan(ORDERS / 2);
    closing.abort();
    await Promise.all([warehouse, stopProvider()]);
    Object.assign(world.simulator.webhooks.mishaps, { delayed: 0, repeated: 0 });
  },
  sized(180_000, 1_800_000),
);

it(
  `makes one alert of a bad release that parks ${PARKED} messages of two stores, and one replay brings every order back right`,
  async () => {
    const stores = [freshStoreId(), freshStoreId()];
    const orders = Array.from({ length: PARKED }, (_none, at) => ({
      storeId: stores[at % 2],
      id: String(7_000 + at),
    }));
    await sanad.sql(
      'orders',
      `ALTER TABLE orders ADD CONSTRAINT a_bad_release CHECK (status <> 'shipped' OR store_id NOT IN ('${stores.join(`', '`)}'))`,
    );
    refusals = 1;
    const send = async (some) => {
      for (const order of some)
        for (const [stage, minutes] of [
          ['shipped', 2],
          ['in_progress', 1],
        ])
          await sanad.postOrder({ ...order, stage, updatedAt: minutesLater(minutes) });
    };
    // The incident goes on after its message has gone.
    await send(orders.slice(0, 1));
    await eventually(() => expect(posts).toHaveLength(1));
    await send(orders.slice(1));
    await eventually(
      async () =>
        expect((await sanad.api('/v1/discrepancies/causes')).body.data).toMatchObject([
          { kind: 'dead_letter', count: PARKED },
        ]),
      TIMEOUT_MS,
    );
    const untold = `SELECT FROM discrepancies WHERE alert_id IS NULL AND state = 'open'`;
    await eventually(async () => expect(await sanad.sql('reconciliation', untold)).toEqual([]));

    expect((await sanad.api('/v1/alerts')).body.data).toMatchObject([
      { id: posts[0].id, delivered: ['email', 'webhook'], error: null },
    ]);
    expect(posts).toMatchObject([
      {
        text: expect.stringMatching(
          /parked\n[^]*a_bad_release[^]*sanad discrepancies list --cause dead_letter/,
        ),
      },
    ]);
    expect(mails).toMatchObject([
      {
        to: ['ops@example.com', 'night@example.com'],
        raw: expect.stringContaining(`<${posts[0].id}@example.com>`),
      },
    ]);
    const { summary, next_actions } = (await sanad.api(`/v1/stores/${stores[0]}/orders/7000/explanation`))
      .body;
    expect([summary, next_actions[0].command]).toEqual([
      expect.stringContaining('a message could not be processed'),
      expect.stringContaining('dead-letters show'),
    ]);
    expect((await sanad.cli('reconcile')).code).toBe(1);

    await sanad.sql('orders', 'ALTER TABLE orders DROP CONSTRAINT a_bad_release');
    expect(await sanad.cli('dead-letters', 'replay', '--all', '--rate', '100')).toMatchObject({
      code: 0,
      stderr: '',
    });
    await sanad.settled();
    for (const store of stores) {
      const statuses = (await sanad.all(`/v1/stores/${store}/orders`)).map(
        ({ status, version }) => `${status} ${version}`,
      );
      expect(statuses).toEqual(Array(PARKED / 2).fill('shipped 2'));
      expect(await new Books(sanad, store).run('full')).toMatchObject({
        state: 'completed',
        compared: PARKED / 2,
      });
    }
    // A run that was cut short goes on from its checkpoint.
    const cutShort = `UPDATE runs SET state = 'incomplete', compared_at = NULL, checkpoint = '7018', compared = 1000 WHERE store_id = $1`;
    await sanad.sql('reconciliation', cutShort, [stores[0]]);
    expect(await new Books(sanad, stores[0]).run('full')).toMatchObject({ compared: 1000 + PARKED / 2 - 10 });
    expect([(await sanad.cli('reconcile')).code, posts.length, mails.length]).toEqual([0, 1, 1]);
  },
  sized(180_000, 1_800_000),
);

itAtLength(
  'names a source that is down, closes nothing for it, explains the rest, and tells somebody',
  async () => {
    const shop = await Depot.ofChannel(sanad);
    const books = new Books(sanad, shop.id);
    const order = await shop.place({ ...COD, reference: 'PH-7' });
    const command = await shop.gets(order, 'release');
    await sanad.settled();
    await books.losing('stock', async () => {
      await shop.says(command, ['shipped', { tracking_number: 'TRK 0099', carrier: 'Own' }]);
      await shop.comesTo(order, { states: { shipping: 'in_transit' } });
    });
    const found = await books.finds({ kind: 'shipped_differs' });
    const explain = async (name) => shop.get(`/orders/${encodeURIComponent(name)}/explanation`);
    const whileDown = async (owner, check) => {
      const database = new URL(sanad.databaseUrl(owner)).pathname.slice(1);
      await sanad.sql('gateway', `ALTER DATABASE ${database} ALLOW_CONNECTIONS false`);
      await sanad.sql(
        'gateway',
        'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1',
        [database],
      );
      await check().finally(() => sanad.sql('gateway', `ALTER DATABASE ${database} ALLOW_CONNECTIONS true`));
    };

    await whileDown('inventory', async () => {
      expect(await books.run('full')).toMatchObject({ state: 'incomplete', unreachable: ['inventory'] });
      expect(await shop.cli('reconcile')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('could not reach inventory'),
      });
      expect((await books.tries('fix', found)).body).toMatchObject({
        status: 503,
        detail: expect.stringContaining('inventory'),
      });
      expect(await books.all()).toMatchObject([{ id: found.id, version: found.version }]);
      expect(await explain('#PH-7')).toMatchObject({
        order_id: order.id,
        gaps: [{ service: 'inventory' }],
        summary: expect.stringMatching(/has shipped.*could not be read/),
      });
      await eventually(() =>
        expect(posts.map(({ subject }) => subject)).toContain(
          'Sanad: The inventory service is down or stalled',
        ),
      );
    });
    await whileDown('orders', async () => {
      const { order_id, gaps, timeline, summary } = await explain('trk-0099');
      expect([order_id, gaps, summary]).toMatchObject([
        order.id,
        [{ service: 'orders' }],
        expect.stringContaining('cannot be read now'),
      ]);
      expect(new Set(timeline.map(({ service }) => service))).toEqual(
        new Set(['inventory', 'shipments', 'reconciliation']),
      );
      expect(await explain('PH-7')).toMatchObject({ status: 503 });
    });

    await eventually(() => books.fixes(found));
    await books.clears(found);
    await eventually(async () => expect(await sanad.all('/v1/discrepancies')).toEqual([]));
  },
);

it('shows a parked webhook with its tokens masked, hides its cause from the store, and discards it with a reason', async () => {
  const shop = await Depot.ofChannel(sanad);
  const grant = { access_token: 'PRIVATE-ACCESS', refresh_token: 'PRIVATE-REFRESH' };
  await sanad.post(
    JSON.stringify({ event: 'app.store.authorize', merchant: Number(shop.id), data: grant }).slice(0, -2),
  );
  await sanad.post(sampleWebhook('order.created', anOrder({ storeId: shop.id }), { date: 'soon' }));
  const [cut, dated] = JSON.parse((await sanad.cli('dead-letters', '--json')).stdout);
  const { stdout } = await sanad.cli('dead-letters', 'show', cut.id);
  expect([stdout, stdout.includes('PRIVATE')]).toEqual([
    expect.stringContaining('"refresh_token":"…"'),
    false,
  ]);

  const viewer = await shop.keyFor('Viewer', 'viewer');
  const books = new Books(sanad, shop.id);
  const [found] = await eventually(async () => (expect(await books.all()).toHaveLength(1), books.all()));
  expect(found).toMatchObject({ subject: `order:2001:dead_letter:${dated.id}`, detail: dated.cause });
  expect((await books.api(`/discrepancies/${found.id}`, undefined, { headers: viewer })).text).not.toContain(
    dated.cause,
  );
  expect((await books.tries('fix', found)).body.code).toBe('still_parked');

  const discard = ['dead-letters', 'discard', '--all', '--reason', 'A test', '--actor', 'On call'];
  expect((await sanad.cli(...discard)).stdout).toContain('Nothing was changed');
  expect(await sanad.cli(...discard, '--yes')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`${dated.id}  discarded`),
  });
  await books.clears(found);
  expect((await shop.get(`/discrepancies/${found.id}`)).history.at(-1).text).toBe(
    'Discarded by On call: A test',
  );
  expect(await sanad.cli('alerts', 'test')).toMatchObject({
    code: 0,
    stdout: 'webhook: delivered\nemail: delivered\n',
  });
});

it("signs the alert webhook with no setting, so that the specification's own library verifies it", async () => {
  await sanad.api('/v1/alerts/test', { method: 'POST' });
  const { headers, body } = lastRequest;
  expect(headers).toMatchObject({ 'webhook-id': JSON.parse(body).id });
  const verifier = new Webhook((await sanad.cli('alerts', 'secret')).stdout.trim());
  expect(verifier.verify(body, headers)).toMatchObject({ cause: 'test' });
  expect(() => verifier.verify(body.replace('test', 'fake'), headers)).toThrow();
});

itAtLength(
  'finds the orders that a stalled clock has left, takes their step on request, and applies no fix that it cannot check',
  async () => {
    const shop = await Depot.ofChannel(sanad);
    const books = new Books(sanad, shop.id);
    const [stuck, behind] = [await shop.place(COD), await shop.place(COD)];
    for (const order of [stuck, behind]) await shop.gets(order, 'release');
    await sanad.sql(
      'orders',
      `ALTER TABLE orders ADD CONSTRAINT stalls CHECK (id <> '${stuck.id}' OR due_at < now()) NOT VALID;
     UPDATE orders SET due_at = now() - interval '1 hour' WHERE store_id = '${shop.id}'`,
    );
    await books.run('full');
    const open = await books.all();
    expect(open).toMatchObject(
      Array(2).fill({ kind: 'workflow_overdue', severity: 'serious', cause: open[0].cause }),
    );
    const [first, second] = [stuck, behind].map(({ id }) => open.find(({ order_id }) => order_id === id));

    await shop.publish(orderCommands, [
      {
        type: 'payment.report',
        order_id: behind.id,
        acknowledgement: null,
        payment: null,
        fulfillment: null,
        booking: null,
      },
    ]);
    await eventually(async () => expect(await books.all('kind=dead_letter')).toHaveLength(1));
    expect((await books.tries('fix', second)).body).toMatchObject({
      code: 'facts_changed',
      detail: expect.stringContaining('parked'),
    });
    await sanad.cli('dead-letters', 'discard', '--all', '--yes', '--reason', 'A test');
    await eventually(() => books.fixes(second));
    await eventually(async () => expect(await books.all()).toMatchObject([{ id: first.id }]));
    await sanad.sql('orders', 'ALTER TABLE orders DROP CONSTRAINT stalls');
    await books.clears(first);
  },
);
