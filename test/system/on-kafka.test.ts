import { eventually, freshStoreId, minutesLater } from '@sanad/testing';
import { testPort } from '../support/ports';
import { launch, refusalOf, run, Sanad, send, takeKafka, stopAll } from '../support/sanad';
import { Channel } from '../support/placement';
import { Shop } from '../support/stock';

afterEach(stopAll, 60_000);

takeKafka();

it('accepts webhooks though Kafka is down from the start, and delivers them once it is found', async () => {
  const sanad = new Sanad('kafka');
  const { KAFKA_BROKERS } = sanad.env;
  sanad.env.KAFKA_BROKERS = `127.0.0.1:${await testPort()}`;
  await sanad.launch();
  const storeId = freshStoreId();
  await eventually(() => sanad.postOrder({ storeId }));
  await eventually(async () => {
    const ingress = (await sanad.api('/v1/status')).body.services.find(({ name }) => name === 'ingress');
    expect(ingress).toMatchObject({
      ready: true,
      outbox: { pending: 1, stalled: expect.stringMatching(/ECONNREFUSED/) },
    });
  });
  expect(sanad.process.stdout).not.toContain('ready');
  expect(await sanad.process.stop()).toBe(0);

  sanad.env.KAFKA_BROKERS = KAFKA_BROKERS;
  await (await sanad.start()).order(storeId, '2001');
  await sanad.process.stop();
});

it('refuses to switch bus until every consumer has caught up', async () => {
  const storeId = freshStoreId();
  const sanad = await new Sanad().start();
  await sanad.postOrder({ storeId });
  await sanad.settled();
  await sanad.process.stop();
  await sanad.sql('bus', `UPDATE offsets SET position = 0 WHERE consumer_group = 'sanad-egress'`);

  sanad.bus = 'kafka';
  expect(await refusalOf(sanad)).toContain('cannot change from embedded to Kafka: egress has 1 records left');
  sanad.bus = 'embedded';
  await (await sanad.start()).settled();
  await sanad.process.stop();

  sanad.bus = 'kafka';
  await (await sanad.start()).postOrder({ storeId, stage: 'shipped', updatedAt: minutesLater(1) });
  await sanad.settled();
  expect((await sanad.all(`/v1/stores/${storeId}/events`)).map(({ data }) => data.aggregate_version)).toEqual(
    [1, 2],
  );
  await sanad.process.stop();
});

it('runs each service as a process of its own on Kafka, and catches up after one was down', async () => {
  const sanad = new Sanad('kafka', { SANAD_INTERNAL_KEY: 'internal' });
  const ingressPort = String(await testPort());
  const serve = (name, port = '0') =>
    launch(['serve', name, '--port', port, '--ingress-port', ingressPort], sanad.env);
  expect(await run(['serve', 'gateway'], sanad.env)).toMatchObject({
    code: 1,
    stderr: 'sanad: SANAD_RECONCILIATION_URL must be set\n',
  });
  expect((await run(['serve', 'backfill'], sanad.env)).stderr).toBe('sanad: SANAD_STORES_URL must be set\n');
  const ports = {};
  for (const name of [
    'ingress',
    'shipments',
    'inventory',
    'backfill',
    'stores',
    'orders',
    'egress',
    'reconciliation',
  ]) {
    ports[name] = String(await testPort());
    sanad.env[`SANAD_${name.toUpperCase()}_URL`] = `http://127.0.0.1:${ports[name]}`;
  }
  const services = Object.fromEntries(Object.entries(ports).map(([name, port]) => [name, serve(name, port)]));
  await Promise.all(Object.values(services).map((process) => process.ready()));
  sanad.url = await serve('gateway').ready();
  sanad.ingressUrl = `http://127.0.0.1:${ingressPort}`;
  const storeId = freshStoreId();
  expect((await send(`${sanad.env.SANAD_ORDERS_URL}/v1/stores/${storeId}/orders`, {})).status).toBe(401);

  for (const url of [sanad.url, sanad.ingressUrl, sanad.env.SANAD_ORDERS_URL]) {
    expect((await send(`${url}/health/live`, {})).body).toEqual({ live: true });
    expect((await send(`${url}/health/ready`, {})).body).toEqual({ ready: true });
  }

  expect(await services.orders.stop()).toBe(0);
  await sanad.postOrder({ storeId });
  expect((await sanad.api(`/v1/stores/${storeId}/orders`)).body).toMatchObject({
    status: 503,
    detail: 'The orders service did not answer',
  });
  expect((await sanad.api('/v1/stores')).status).toBe(200);
  await serve('orders', ports.orders).ready();
  await sanad.settled();
  expect(await sanad.all(`/v1/stores/${storeId}/events`)).toMatchObject([{ type: 'order.created' }]);
  const shop = await (await Shop.open(sanad)).stock({ 91: 5 });
  const now = new Date(Date.now() + 1_000).toISOString();
  await sanad.postOrder({ storeId: shop.id, placedAt: now, updatedAt: now });
  await shop.reaches('91', { reserved: 2 });
  const channel = await Channel.with(sanad, { policy: { provider: 'reference' } });
  launch(['provider', '--url', sanad.url, '--kafka', sanad.env.KAFKA_BROKERS], sanad.env);
  const warehouse = ['warehouse', '--store', channel.id, '--location', 'main'];
  launch([...warehouse, '--url', sanad.url, '--kafka', sanad.env.KAFKA_BROKERS], sanad.env);
  await channel.does('', { automation: { fulfillment: true } }, 'PATCH');
  await channel.comesTo(await channel.place(), {
    states: { commercial: 'confirmed', payment: 'captured', fulfillment: 'fulfilled' },
  });
  await channel.reaches('dates', { on_hand: 998, reserved: 0 });
  expect((await run(['status', '--url', sanad.url], sanad.env)).code).toBe(0);

  // Telling a lost message from a late one asks Kafka for offsets by time.
  await sanad.sql('inventory', `UPDATE order_stock SET totals = '[]' WHERE store_id = $1`, [shop.id]);
  expect(await run(['reconcile', '--full', '--store', shop.id, '--url', sanad.url], sanad.env)).toMatchObject(
    {
      code: 1,
      stdout: expect.stringMatching(/serious +1 +reservation_differs/),
    },
  );
});
