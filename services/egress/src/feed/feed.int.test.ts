import { storeEvents } from '@sanad/contracts';
import { aStore, startServiceForTest, TEST_KEYS } from '@sanad/service-testing';
import { BlockList } from 'node:net';
import { egressService } from '../egress.service';

const SETTINGS = { webhookNetworks: new BlockList(), webhookRetryMs: 1_000, leaseMs: 5_000 };

let egress;
beforeAll(async () => {
  egress = await startServiceForTest((services) => egressService(SETTINGS, TEST_KEYS, services));
});
afterAll(() => egress.stop());

const storeEvent = (id, aggregate_version) => ({
  type: 'store.updated',
  store_id: id,
  aggregate_version,
  occurred_at: new Date().toISOString(),
  store: aStore({ id }),
  epoch: 1,
  republished: null,
});
const readFeed = (id, query = '') => egress.request('GET', `/v1/stores/${id}/events?${query}`);
const versionsIn = ({ body }) => body.data.map(({ data }) => data.aggregate_version);

it('gives each store its own events once, in order, and continues from a cursor', async () => {
  await egress.redeliver(
    await egress.deliver(storeEvents, storeEvent('1', 1), storeEvent('2', 7), storeEvent('1', 2)),
  );
  const first = await readFeed('1', 'limit=1');
  expect(versionsIn(first)).toEqual([1]);
  expect(versionsIn(await readFeed('1', `cursor=${first.body.next_cursor}`))).toEqual([2]);
  expect(versionsIn(await readFeed('2'))).toEqual([7]);
  expect((await readFeed('2', `cursor=${first.body.next_cursor}`)).status).toBe(422);
});

it('answers 410 to a cursor whose next event has been removed', async () => {
  await egress.deliver(storeEvents, storeEvent('3', 1), storeEvent('3', 2), storeEvent('3', 3));
  const cursor = (await readFeed('3', 'limit=1')).body.next_cursor;
  await egress.database.query(`DELETE FROM feed_events WHERE store_id = '3' AND position <= 2`);
  expect(await readFeed('3', `cursor=${cursor}`)).toMatchObject({
    status: 410,
    body: { code: 'cursor_expired' },
  });
});

it('gives a reason that the console can translate for one invalid field, and none for several', async () => {
  const skip = (body) =>
    egress.request('POST', `/v1/stores/1/webhooks/${crypto.randomUUID()}/deliveries/1/skip`, body);
  expect((await skip({ reason: '' })).body).toMatchObject({
    reason: 'field_not_text',
    field: 'reason',
    params: { most: 200 },
  });
  const twoFaults = (await skip({ reason: '', actor: '' })).body;
  expect([twoFaults.errors.length, twoFaults.reason]).toEqual([2, undefined]);
});

it('serves a row of format 1 beside new ones, and passes over a record that cannot be decoded', async () => {
  await egress.deliver(storeEvents, storeEvent('4', 1), storeEvent('4', 2), storeEvent('4', 3));
  const [first, , third] = (await readFeed('4')).body.data;
  const row = `WHERE store_id = '4' AND position =`;
  await egress.database.query(`UPDATE feed_events SET event = $1, topic = NULL, record = NULL ${row} 1`, [
    first,
  ]);
  await egress.database.query(`UPDATE feed_events SET record = substr(record, 1, 8) ${row} 2`);
  expect((await readFeed('4')).body.data).toEqual([first, third]);
});
