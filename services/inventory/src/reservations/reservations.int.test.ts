import { inventoryCommands, inventoryEvents } from '@sanad/contracts';
import { aLocation, startServiceForTest } from '@sanad/service-testing';
import { inventoryService } from '../inventory.service';

const SETTINGS = { stockSweepMs: 3_600_000, pushDeadlineMs: 60_000, leaseMs: 5_000 };
const STORE = '/v1/stores/1001';

let inventory;
beforeAll(async () => {
  inventory = await startServiceForTest((services) => inventoryService(SETTINGS, services));
  await inventory.saveStore({ stock_owner: 'ledger', locations: [aLocation('riyadh')] });
});
afterAll(() => inventory.stop());

const lineOf = (item, quantity) => ({ item, location: 'riyadh', quantity });

async function receive(item, quantity) {
  const reply = await inventory.request('POST', `${STORE}/stock/movements`, {
    item,
    location: 'riyadh',
    delta: quantity,
    reason: 'receipt',
  });
  expect(reply.status).toBe(201);
}

const available = async (item) =>
  (await inventory.request('GET', `${STORE}/stock?item=${item}`)).body.data[0].available;
const reserve = (order_id, ...lines) =>
  inventory.request('POST', `${STORE}/reservations`, { order_id, lines });

it('gives the last unit to one of the orders that race for it', async () => {
  await receive('dates', 1);
  const replies = await Promise.all(['a', 'b', 'c', 'd'].map((order) => reserve(order, lineOf('dates', 1))));
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
  expect(await available('dates')).toBe(0);
});

it('reserves nothing when one line of the basket is short', async () => {
  await receive('honey', 5);
  await receive('coffee', 1);
  const reply = await reserve('e', lineOf('honey', 2), lineOf('coffee', 3));
  expect(reply).toMatchObject({ status: 409, body: { shortages: [{ item: 'coffee' }] } });
  expect([await available('honey'), await available('coffee')]).toEqual([5, 1]);
});

it('reserves once for a command that is delivered twice', async () => {
  await receive('tea', 5);
  const records = await inventory.deliver(inventoryCommands, {
    type: 'reservation.reserve',
    store_id: '1001',
    order_id: 'f',
    reservation: {
      id: 'f',
      lines: [lineOf('tea', 2)],
      ttl_seconds: 600,
      revision: null,
      reason: null,
      alternatives: null,
    },
    order: null,
    relocation: null,
  });
  await inventory.redeliver(records);
  expect(await available('tea')).toBe(3);
  const events = await inventory.published(inventoryEvents);
  expect(events.filter(({ reservation }) => reservation?.id === 'f')).toHaveLength(1);
});
