import { observations, orderEvents } from '@sanad/contracts';
import { readWebhook, sampleWebhook } from '@sanad/salla';
import { startServiceForTest, TEST_TUNING } from '@sanad/service-testing';
import { anOrder } from '@sanad/testing';
import { ordersService } from '../orders.service';

let orders;
let lastId = 2000;

beforeAll(async () => {
  orders = await startServiceForTest((services) => ordersService(TEST_TUNING, services));
  await orders.saveStore({
    connection: { state: 'connected', reason: null, installed: true },
    writes_paused: true,
  });
});
afterAll(() => orders.stop());

async function placeOrder() {
  const id = String(++lastId);
  const body = Buffer.from(sampleWebhook('order.created', anOrder({ id })));
  const { observation } = readWebhook(body, new Date());
  const records = await orders.deliver(observations, {
    type: 'order.observed',
    store_id: '1001',
    order_id: id,
    observation,
    payment: null,
  });
  const path = `/v1/stores/1001/orders/${id}`;
  return {
    id,
    records,
    read: async (part) => (await orders.request('GET', `${path}/${part}`)).body,
    post: (route, fields) =>
      orders.request('POST', `${path}/${route}`, { reason: 'asked', expected_version: 1, ...fields }),
    versions: async () =>
      (await orders.published(orderEvents))
        .filter(({ order_id }) => order_id === id)
        .map(({ aggregate_version }) => aggregate_version),
  };
}

it('makes one order and one event of an observation that is delivered twice', async () => {
  const order = await placeOrder();
  await orders.redeliver(order.records);
  expect(await order.versions()).toEqual([1]);
});

it('lets one of two commands on the same version win, and tells the other where the order stands', async () => {
  const order = await placeOrder();
  const replies = await Promise.all([
    order.post('hold', { reason: 'first' }),
    order.post('hold', { reason: 'second' }),
  ]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(replies.find(({ status }) => status === 409).body).toMatchObject({
    code: 'stale_version',
    reason: 'order_version_stale',
    params: { order: '3001', version: 2, expected: 1 },
    current: { version: 2, status: 'on_hold' },
    allowed: expect.arrayContaining(['release']),
  });
  expect((await order.read('handling')).holds).toHaveLength(1);
  expect(await order.versions()).toEqual([1, 2]);
});

it('names the field of a refused command, and stores and publishes nothing', async () => {
  const order = await placeOrder();
  expect(await order.post('cancel', { lines: [{ id: '99', quantity: 1 }] })).toMatchObject({
    status: 422,
    body: { reason: 'line_unknown', field: 'lines.0.id', params: { lines: '11, 12' } },
  });
  expect((await order.read('handling')).requests).toEqual([]);
  expect(await order.versions()).toEqual([1]);
});

it('describes each command from its definition, with the reason why it is not allowed', async () => {
  const { commands } = await (await placeOrder()).read('commands');
  expect(commands.find(({ command }) => command === 'release')).toMatchObject({
    route: 'release',
    permission: 'orders.hold',
    label: { en: 'Release the hold', ar: 'ارفع التعليق' },
    fields: [{ name: 'hold_id', type: 'text', required: false }],
    allowed: false,
    why_not: 'The order has no hold',
    refusal: { reason: 'order_has_no_hold' },
  });
});
