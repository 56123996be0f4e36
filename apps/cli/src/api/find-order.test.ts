import { once } from 'node:events';
import { createServer } from 'node:http';
import { GatewayClient } from './connect';
import { findOrder, findOrderIdInStore, orderNumbers } from './find-order';

const order = (id, reference, more = {}) => ({
  id,
  reference,
  status: 'shipped',
  channel: null,
  placed_at: null,
  lines: [],
  ...more,
});

const ORDERS = [
  order('900', '41'),
  order('901', null),
  order('902', '42', { waybill: 'WB1' }),
  order('903', '42', { channel: 'phone' }),
  order('904', '900'),
  order('905', 'PH-7'),
];

let status;
let stores;
let requests;

/** Follows the orders service: a search that matches an id gives only that order. */
function matching({ pathname, searchParams }) {
  const { search, reference, ids } = Object.fromEntries(searchParams);
  if (pathname === '/v1/stores') return stores;
  if (ids) return ORDERS.filter(({ id }) => ids.split(',').includes(id));
  if (reference) return ORDERS.filter((order) => order.reference === reference);
  const own = ORDERS.filter(({ id }) => id === search);
  return own.length > 0
    ? own
    : ORDERS.filter((order) => [order.reference, order.waybill].includes(search.toUpperCase()));
}

const server = createServer((request, response) => {
  requests++;
  const body =
    status === 200
      ? { data: matching(new URL(request.url, 'http://sanad')), next_cursor: null }
      : { code: 'failed', detail: 'It failed' };
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
});

let gateway;
let api;
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  gateway = new GatewayClient({ url: `http://127.0.0.1:${server.address().port}`, key: 'key' });
  api = gateway.forStore('1');
});
beforeEach(() => {
  [status, stores, requests] = [200, [{ id: '1' }], 0];
});
afterAll(() => server.close().closeAllConnections());

it.each([
  ['41', '900', '41'],
  ['#41', '900', '41'],
  ['٤١', '900', '41'],
  ['ph-7', '905', 'PH-7'],
  ['905', '905', 'PH-7'],
  ['901', '901', '901'],
  ['id:900', '900', '41'],
])('finds %s as the order with id %s and number %s', async (name, id, number) => {
  expect(await findOrder(api, name)).toMatchObject({ id, number });
});

it('refuses a number that two orders have, and lists them', async () => {
  await expect(findOrder(api, '42')).rejects.toThrow(
    /^42 matches 2 orders.*\n +id:902 +number 42, Salla.*\n +id:903 +number 42, phone/,
  );
});

it("refuses a name that is one order's id and another's number", async () => {
  await expect(findOrder(api, '900')).rejects.toThrow(/id:900 +number 41.*\n +id:904 +number 900/);
});

it.each(['777', 'WB1', 'id:41'])('passes %s on as an id, since no order has it as that', async (name) => {
  expect((await findOrder(api, name)).id).toBe(name.replace('id:', ''));
});

it('uses the name as an id while the orders service is down, and says so', async () => {
  status = 503;
  const warn = jest.spyOn(console, 'error').mockImplementation();
  expect((await findOrder(api, '41')).id).toBe('41');
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('41 is used as an id'));
  expect((await orderNumbers(api, ['900']))('900')).toBe('900');
  warn.mockRestore();
});

it('does not hide a refused key', async () => {
  status = 401;
  await expect(findOrder(api, '41')).rejects.toThrow('The key was refused');
});

it('looks a number up only if the store is selected, or is the only one', async () => {
  expect(await findOrderIdInStore(gateway, null, '41')).toBe('900');
  stores.push({ id: '2' });
  expect(await findOrderIdInStore(gateway, null, '41')).toBe('41');
  expect(await findOrderIdInStore(gateway, '1', '41')).toBe('900');
});

it('reads the numbers for a list 100 at a time, and shows the id of an order that has none', async () => {
  const numberOf = await orderNumbers(api, [
    null,
    ...Array.from({ length: 150 }, (_, at) => String(800 + at)),
  ]);
  expect([['900', '901', '800', null].map(numberOf), requests]).toEqual([['41', '901', '800', '-'], 2]);
});
