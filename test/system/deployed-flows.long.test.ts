// docker-compose.yml as processes: nine services, PostgreSQL, Kafka, and Debezium on the files in deploy/.
import { storeEvents } from '@sanad/contracts';
import { HEADER_COLUMNS, Outbox, OUTBOX_COLUMNS, outboxRowSet, SchemaCatalog } from '@sanad/messaging';
import { eventually, freshStoreId, NodeProcess, sized } from '@sanad/testing';
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parseEnv, promisify } from 'node:util';
import { Client } from 'pg';
import { OUTBOX_OWNERS, SERVICES } from '../support/deployment';
import { itAtLength } from '../support/long';
import { groupHas, OrderTraffic } from '../support/order-traffic';
import { drained, dropSlot, freshTopic, Numbers, outboxOf, recordsOn, taskFails } from '../support/outboxes';
import { Channel } from '../support/placement';
import { testPort } from '../support/ports';
import { launch, run, Sanad, send } from '../support/sanad';
import { Shop } from '../support/stock';

jest.setTimeout(300_000);

const sanad = new Sanad('deployed', {
  SALLA_CLIENT_ID: 'the-id',
  SALLA_CLIENT_SECRET: 'the-client-secret',
});
let fleet, secondOrders;
/** Made beforehand: kafkajs loads modules as it goes, which Jest forbids once any concurrent test has ended. */
const topics = [];

beforeAll(async () => {
  fleet = await sanad.launch();
  // The two meet an empty database together.
  secondOrders = fleet.serve('orders');
  await Promise.all([fleet.ready(), secondOrders.ready(), sanad.deployment.connecting]);
  while (topics.length < OUTBOX_OWNERS.length + 3) topics.push(await freshTopic(sanad));
});

const signInOf = (user) => ({
  KAFKA_SASL_MECHANISM: 'plain',
  KAFKA_TLS: 'false',
  KAFKA_USERNAME: user,
  KAFKA_PASSWORD: parseEnv(readFileSync(sanad.deployment.envFile, 'utf8'))[
    `KAFKA_PASSWORD_${user.toUpperCase()}`
  ],
});

const handledBy = async (instance) => {
  const headers = { authorization: `Bearer ${fleet.settingsOf('orders').SANAD_INTERNAL_KEY}` };
  const { text } = await send(`${await instance.ready()}/metrics`, { headers });
  return Number(/^sanad_messages_consumed_total\{.*observations.*"handled".*\} (\d+)/m.exec(text)?.[1] ?? 0);
};
const takesAShare = (instance) =>
  eventually(async () => expect(await handledBy(instance)).toBeGreaterThan(sized(20, 1_000)), 200_000);

itAtLength(
  'loses and reorders nothing while instances of orders drain, join and are killed under load',
  async () => {
    await groupHas(sanad, 'orders', 2);
    const traffic = new OrderTraffic(sized(24, 200), () => [sanad]);
    await Promise.all([fleet.processes.orders, secondOrders].map(takesAShare));
    expect(await secondOrders.stop()).toBe(0);

    const third = fleet.serve('orders');
    await takesAShare(third);
    await third.stop('SIGKILL');
    await groupHas(sanad, 'orders', 1);
    await traffic.expectAllInOrder(sanad);
  },
);

it.concurrent(
  'holds stock for a webhook, and takes an order through a provider and a warehouse',
  async () => {
    const shop = await (await Shop.open(sanad)).stock({ 91: 5 });
    const now = new Date(Date.now() + 1_000).toISOString();
    await sanad.postOrder({ storeId: shop.id, placedAt: now, updatedAt: now });
    const channel = await Channel.with(sanad, { policy: { provider: 'reference' } });
    const real = await Channel.with(sanad, { policy: { provider: 'reference' } });
    await real.place();
    const unanswered = async () =>
      expect(await real.all('/payment-providers/reference/commands')).toHaveLength(1);
    await eventually(unanswered);
    await channel.does('', { test_store: true }, 'PATCH');
    const where = ['--url', sanad.url, '--kafka', sanad.deployment.clientsBroker, '--store', channel.id];
    const partners = [['provider'], ['warehouse', '--location', 'main']].map((command) =>
      launch([...command, ...where], { ...sanad.env, ...signInOf(command[0]) }),
    );
    await channel.does('', { automation: { fulfillment: true } }, 'PATCH');
    await channel.comesTo(await channel.place(), {
      states: { commercial: 'confirmed', payment: 'captured', fulfillment: 'fulfilled' },
    });
    await channel.reaches('dates', { on_hand: 998, reserved: 0 });
    await shop.reaches('91', { reserved: 2 });
    await Promise.all(partners.map((partner) => partner.stop()));
    // The same topic carried a real store's command, for a provider with the same id.
    await unanswered();

    // Telling a lost message from a late one asks Kafka for offsets by time.
    await sanad.sql('inventory', `UPDATE order_stock SET totals = '[]' WHERE store_id = $1`, [shop.id]);
    expect(await shop.cli('reconcile', '--full')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/serious +1 +reservation_differs/),
    });
    expect([...sanad.deployment.tracedServices]).toEqual(
      expect.arrayContaining(['sanad-ingress', 'sanad-orders']),
    );
  },
);

/** Big and small, with and without a trace. */
function sampleRows() {
  const outbox = new Outbox('stores', undefined, SchemaCatalog.builtIn());
  const now = new Date().toISOString();
  return Array.from({ length: 20 }, (_, n) => {
    const id = `3440000000000000${10 + n}`;
    const name = 'متجر'.repeat(n === 0 ? 110_000 : n * 100);
    const store = { id, name, timezone: 'Asia/Riyadh', stock_owner: 'salla', connected_at: now };
    const draft = { type: 'store.connected', store_id: id, aggregate_version: 1, occurred_at: now, store };
    const traceparent = n % 2 === 0 ? `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01` : undefined;
    const cause = { correlationId: randomUUID(), causationId: randomUUID(), traceparent };
    return outbox.rowFor(storeEvents, draft, cause, now);
  });
}

it.concurrent(
  "makes the relay's records of every outbox, and switches both ways with nothing lost",
  async () => {
    const rows = sampleRows();
    const recordsFrom = async (owner) => {
      const topic = topics.pop();
      const { select, parameters } = outboxRowSet(rows.map((row) => ({ ...row, aggregatetype: topic })));
      await sanad.sql(owner, `INSERT INTO outbox (${OUTBOX_COLUMNS}) ${select}`, parameters);
      return eventually(async () => {
        const byKey = new Map((await recordsOn(sanad, topic)).map((record) => [record.key, record]));
        expect(byKey.size).toBe(rows.length);
        return rows.map(({ aggregateid }) => byKey.get(aggregateid));
      });
    };
    const byDebezium = await Promise.all(OUTBOX_OWNERS.map(recordsFrom));

    const numbers = new Numbers(sanad, 'backfill', topics.pop());
    await numbers.flow();
    await fleet.restart('backfill', { SANAD_OUTBOX: 'relay' });
    const byRelay = await recordsFrom('backfill');
    for (const records of byDebezium) expect(records).toEqual(byRelay);
    expect(Object.keys(byRelay[0].headers)).toEqual(HEADER_COLUMNS.map(([header]) => header));
    expect(new Set(byRelay.map(({ partition }) => partition)).size).toBe(5);

    // The connector has been left running, and must not make a slot that nobody would read.
    await taskFails(sanad, 'backfill');
    expect(
      await sanad.sql('backfill', `SELECT FROM pg_replication_slots WHERE slot_name = 'sanad_backfill'`),
    ).toEqual([]);
    await fleet.restart('backfill');
    await numbers.flow();
    await numbers.expectAllInOrder();
  },
);

it.concurrent('loses nothing with a slot that is dropped under load', async () => {
  const numbers = new Numbers(sanad, 'shipments', topics.pop());
  await numbers.flow();
  await dropSlot(sanad, 'shipments');
  await numbers.flow();
  await numbers.expectAllInOrder();
  expect(fleet.processes.shipments.stderr).toContain('the replication slot was lost');
});

it.concurrent("lets no service into another's database, or into the WAL of them all", async () => {
  const enters = async (service, database, more = {}) => {
    const url = Object.assign(new URL(fleet.settingsOf(service).DATABASE_URL), {
      pathname: `/${database}`,
      ...more,
    });
    const client = new Client(url.href);
    const entered = await client.connect().then(
      () => true,
      (error) => error.code,
    );
    await client.end();
    return entered;
  };
  for (const service of SERVICES)
    for (const other of SERVICES)
      expect([service, other, await enters(service, `sanad_${other}`)]).toEqual([
        service,
        other,
        service === other || '28000',
      ]);
  expect(await enters('orders', 'sanad_orders', { password: 'wrong' })).toBe('28P01');
  expect(await enters('orders', 'sanad_orders', { search: '?replication=true' })).toBe('28000');
});

it.concurrent('lets nobody into Kafka without a sign-in, and a partner only to its own topics', async () => {
  const topicsOpenTo = async (user, password = signInOf(user ?? '').KAFKA_PASSWORD) => {
    const signIn = [
      'security.protocol=SASL_PLAINTEXT',
      'sasl.mechanism=PLAIN',
      `sasl.username=${user}`,
      `sasl.password=${password}`,
    ];
    const flags = [
      '-b',
      sanad.deployment.clientsBroker,
      ...(user ? signIn.flatMap((setting) => ['-X', setting]) : []),
    ];
    // Kafka lists only the topics on which the user has some permission.
    const listing = promisify(execFile)('kcat', [
      ...flags,
      '-LJ',
      '-m',
      user && password !== 'wrong' ? '60' : '3',
    ]);
    return listing.then(
      ({ stdout }) =>
        JSON.parse(stdout)
          .topics.map(({ topic }) => topic.replace('sanad.', ''))
          .sort()
          .join(' '),
      () => 'refused',
    );
  };
  expect(
    await Promise.all([
      topicsOpenTo(null),
      topicsOpenTo('erp', 'wrong'),
      ...['erp', 'warehouse', 'provider'].map((user) => topicsOpenTo(user)),
    ]),
  ).toEqual([
    'refused',
    'refused',
    'accounting.events inventory.commands inventory.events orders.commands orders.events shipments.events stores.events',
    'orders.commands warehouse.commands',
    'orders.commands payments.commands',
  ]);
});

describe('at rest', () => {
  it('has empty outboxes, passes its health check, and shows the doctor no fault but a short key', async () => {
    await drained(sanad);
    const [, , ...check] = fleet.containers.orders.healthcheck.test;
    const probe = (port) => new NodeProcess(check.map((word) => word.replace('4700', port))).exited;
    expect(await Promise.all([fleet.ports.orders, await testPort()].map(probe))).toEqual([0, 1]);

    const { stdout } = await run(['doctor', '--url', sanad.url, '--json'], fleet.settingsOf('cli'));
    const found = JSON.parse(stdout);
    expect(found.filter(({ is }) => is === 'fault')).toMatchObject([{ about: 'Keys' }]);
    expect(found).toContainEqual(expect.objectContaining({ about: 'Debezium', is: 'ok' }));
  });

  it('keeps what it accepts while Connect is down, and says that it is stalled', async () => {
    await sanad.deployment.connect.stop();
    await sanad.postOrder({ storeId: freshStoreId() });
    await eventually(async () => expect((await outboxOf(sanad, 'ingress')).stalled).toMatch(/not reading/));
    expect((await outboxOf(sanad, 'ingress')).pending).toBe(1);
    expect(await sanad.metrics()).toMatch(/^sanad_slot_retained_bytes\{service="ingress"\} [1-9]/m);
    expect(await sanad.cli('status')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/ingress +stalled/),
    });
  });

  it('lets nobody past the gateway, which answers for the rest while a service is down', async () => {
    const orders = await fleet.processes.orders.ready();
    expect((await send(`${orders}/v1/stores/1/orders`, {})).status).toBe(401);
    for (const url of [sanad.url, sanad.ingressUrl, orders]) {
      expect((await send(`${url}/health/live`, {})).body).toEqual({ live: true });
      expect((await send(`${url}/health/ready`, {})).body).toEqual({ ready: true });
    }
    expect(await fleet.processes.orders.stop()).toBe(0);
    expect((await sanad.api('/v1/stores/1/orders')).body).toMatchObject({
      status: 503,
      detail: 'The orders service did not answer',
    });
    expect((await sanad.api('/v1/stores')).status).toBe(200);
  });
});
