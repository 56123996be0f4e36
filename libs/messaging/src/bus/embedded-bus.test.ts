import { applyRetention, openDatabase } from '@sanad/database';
import { createLogger } from '@sanad/telemetry';
import { eventually, freshDatabaseUrl } from '@sanad/testing';
import { EmbeddedBus } from './embedded-bus';
import { CreateLog1798675200000, LOG_RETENTION } from './embedded-bus-schema';

const record = (key) => ({ topic: 'orders', key, value: Buffer.of(0), headers: {} });
let bus, database;

beforeEach(async () => {
  const url = freshDatabaseUrl();
  bus = await EmbeddedBus.open(url, createLogger('silent'));
  database = await openDatabase(url, { entities: [], migrations: [CreateLog1798675200000] }, 2);
});

afterEach(() => Promise.all([bus.close(), database.destroy()]));

it('lets no append overtake a slower one, which a reader would then skip', async () => {
  await database.query(`
    CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1); RETURN NEW; END';
    CREATE TRIGGER dawdle AFTER INSERT ON log FOR EACH ROW WHEN (NEW.key = 'slow') EXECUTE FUNCTION dawdle()`);
  const keys = [];
  const reading = bus.subscribe('erp', ['orders'], {
    handle: async (records) => keys.push(...records.map(({ key }) => key)),
  });
  const slow = bus.send([record('slow')]);
  await eventually(async () =>
    expect(await database.query(`SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`)).toHaveLength(1),
  );
  await Promise.all([bus.send([record('quick')]), slow]);
  await eventually(() => expect(keys).toContain('quick'));
  await reading.stop();
  expect(keys).toEqual(['slow', 'quick']);
});

it('finds what another process appended, though nothing wakes it', async () => {
  const keys = [];
  const reading = bus.subscribe('erp', ['orders'], {
    handle: async (records) => keys.push(...records.map(({ key }) => key)),
  });
  for (const key of ['1', '2']) {
    await database.query(`INSERT INTO log (topic, key, value, headers) VALUES ('orders', $1, '', '{}')`, [
      key,
    ]);
    await eventually(() => expect(keys).toContain(key));
  }
  await reading.stop();
});

it('expires old records only as far as its slowest group has read', async () => {
  await bus.send(['1', '2', '3', '4'].map(record));
  await database.query(`
    UPDATE log SET appended_at = now() - interval '15 days' WHERE key <> '1';
    INSERT INTO offsets VALUES ('quick', 'orders', 4), ('slow', 'orders', 2)`);
  await applyRetention(database, LOG_RETENTION);
  expect((await database.query('SELECT key FROM log ORDER BY position')).map(({ key }) => key)).toEqual([
    '1',
    '3',
    '4',
  ]);
});
