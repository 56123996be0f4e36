import { storeEvents } from '@sanad/contracts';
import { openDatabase } from '@sanad/database';
import { createLogger } from '@sanad/telemetry';
import { eventually, freshDatabaseUrl } from '@sanad/testing';
import { CreateMessaging1798675200001 } from '../messaging-schema';
import { SchemaCatalog } from '../schema-catalog';
import { backlogOf } from './backlog';
import { Outbox } from './outbox';
import { RecordTooLarge } from './outbox-row';
import { Relay } from './relay';

const CAUSE = { correlationId: 'journey', causationId: 'request', traceparent: 'trace' };
let database, outbox, relays, sent;

beforeEach(async () => {
  database = await openDatabase(
    freshDatabaseUrl(),
    { entities: [], migrations: [CreateMessaging1798675200001] },
    5,
  );
  outbox = new Outbox('stores', database, SchemaCatalog.builtIn());
  [relays, sent] = [[], []];
});

afterEach(async () => {
  await Promise.all(relays.map((relay) => relay.stop()));
  await database.destroy();
});

function publish(work, type, name = '') {
  const store = { id: '7', name, timezone: 'UTC', stock_owner: 'salla', connected_at: work.now };
  work.publish(
    storeEvents,
    { type, store_id: '7', aggregate_version: 1, occurred_at: work.now, store },
    CAUSE,
  );
}

const commit = (...types) => outbox.transaction(async (work) => types.forEach((type) => publish(work, type)));
const sentTypes = () => sent.map(({ headers }) => headers.ce_type);
const drained = () => eventually(async () => expect((await backlogOf(database)).pending).toBe(0));

function startRelay(send = async (records) => sent.push(...records)) {
  relays.push(new Relay(outbox, database, { send }, createLogger('silent')));
  return relays.at(-1);
}

it('sends a record with its key and CloudEvents headers', async () => {
  await commit('store.connected');
  startRelay();
  await drained();
  const { event_id, occurred_at } = await SchemaCatalog.builtIn().decode(storeEvents, sent[0].value);
  expect(sent).toMatchObject([{ topic: 'sanad.stores.events', key: '7' }]);
  expect(sent[0].headers).toEqual({
    id: event_id,
    ce_id: event_id,
    ce_specversion: '1.0',
    ce_source: '/sanad/stores',
    ce_type: 'store.connected',
    ce_subject: '7',
    ce_time: occurred_at,
    'content-type': 'application/avro',
    ce_storeid: '7',
    ce_correlationid: 'journey',
    ce_causationid: 'request',
    traceparent: 'trace',
  });
});

it('publishes nothing from a transaction that fails, or that swallowed an SQL error', async () => {
  const failing = outbox.transaction(async (work) => {
    publish(work, 'lost');
    throw new Error('refused');
  });
  await expect(failing).rejects.toThrow('refused');
  await expect(
    outbox.transaction((work) => work.manager.query('SELECT 1 / 0').catch(() => {})),
  ).rejects.toThrow(/aborted/);
  expect(await database.query('SELECT FROM outbox')).toEqual([]);
});

it('keeps its rows while the bus is down, and repeats a batch whose fate it does not know', async () => {
  let answering = false;
  await commit('1', '2');
  const relay = startRelay(async (records) => {
    sent.push(...records);
    if (!answering) throw new Error('timed out');
  });
  await eventually(async () =>
    expect({ ...(await backlogOf(database)), stalled: relay.stalled }).toMatchObject({
      pending: 2,
      stalled: 'timed out',
    }),
  );
  answering = true;
  await drained();
  expect(sentTypes().join('')).toMatch(/^(12){2,}$/);
  expect(new Set(sent.map(({ headers }) => headers.ce_id)).size).toBe(2);
});

it('does not step over a row whose transaction commits late', async () => {
  startRelay();
  await outbox.transaction(async (work) => {
    await work.attempt(async (inner) => publish(inner, 'slow'));
    await commit('quick');
    await eventually(() => expect(sentTypes()).toEqual(['quick']));
  });
  await eventually(() => expect(sentTypes()).toEqual(['quick', 'slow']));
});

it('finds a row that another instance left, though nothing wakes it', async () => {
  startRelay();
  await commit('ours');
  await drained();
  const other = new Outbox('stores', database, SchemaCatalog.builtIn());
  await other.transaction(async (work) => publish(work, 'theirs'));
  await eventually(() => expect(sentTypes()).toEqual(['ours', 'theirs']));
});

it('keeps the order with two relays on one outbox', async () => {
  const unevenly = (pauseMs) => async (records) => {
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    sent.push(...records);
  };
  startRelay(unevenly(60));
  startRelay(unevenly(0));
  const types = Array.from({ length: 200 }, (_, n) => String(n));
  for (const type of types) await commit(type);
  await drained();
  expect(sentTypes()).toEqual(types);
});

it("refuses an oversized record at insert, and keeps each batch within a broker's limit", async () => {
  await expect(
    outbox.transaction(async (work) => publish(work, 'huge', 'x'.repeat(900_000))),
  ).rejects.toThrow(RecordTooLarge);
  await outbox.transaction(async (work) =>
    [899_000, 400_000, 400_000, 400_000].forEach((size) => publish(work, 'big', 'x'.repeat(size))),
  );
  const batchSizes = [];
  startRelay(async (records) => batchSizes.push(records.length));
  await drained();
  expect(batchSizes).toEqual([1, 2, 1]);
});

it("sends another store's records ahead of one store's backlog, and keeps each store's order", async () => {
  const backlog = Array.from({ length: 1_500 }, (_, at) => `backlog.${at}`);
  await commit(...backlog);
  await commit('other.first', 'other.second');
  await database.query(`UPDATE outbox SET storeid = '8' WHERE type LIKE 'other.%'`);
  startRelay();
  await drained();
  expect(sentTypes()).toEqual([
    ...backlog.slice(0, 250),
    'other.first',
    'other.second',
    ...backlog.slice(250),
  ]);
});
