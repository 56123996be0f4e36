import { freshDatabaseUrl, TcpProxy } from '@sanad/testing';
import fc from 'fast-check';
import { lookedUp } from './looked-up';
import { databaseUrl, openDatabase } from './open-database';
import { isOutage } from './outage';
import { applyRetention } from './retention';
import { rowSet } from './row-set';

class CreateNotes1798675200000 {
  up = (runner) => runner.query('CREATE TABLE notes (id int PRIMARY KEY, body text)');
  down = (runner) => runner.query('DROP TABLE notes');
}

const SCHEMA = { entities: [], migrations: [CreateNotes1798675200000] };
let database;
let proxy;

beforeAll(async () => {
  const line = await TcpProxy.toPostgres(freshDatabaseUrl());
  proxy = line.proxy;
  database = await openDatabase(line.url, SCHEMA, 1);
});

afterAll(async () => {
  await database.destroy();
  await proxy.close();
});

it("names each owner's database after the one in the URL", () => {
  expect(databaseUrl('postgres://u@h/shop?sslmode=require', 'orders')).toBe(
    'postgres://u@h/shop_orders?sslmode=require',
  );
  expect(databaseUrl('postgres://u@h/postgres', 'orders')).toBe('postgres://u@h/sanad_orders');
  expect(databaseUrl('postgres://u@h', 'orders')).toBe('postgres://u@h/sanad_orders');
});

it('creates and migrates a database once when instances start together', async () => {
  const url = freshDatabaseUrl();
  const pools = await Promise.all([1, 2, 3, 4].map(() => openDatabase(url, SCHEMA, 1)));
  expect(await pools[0].query('SELECT name FROM migrations')).toEqual([{ name: 'CreateNotes1798675200000' }]);
  await Promise.all(pools.map((pool) => pool.destroy()));
});

it('passes any rows through a row set unchanged and in order', async () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('NULL', '{"a"}', '\\', "'; --"));
  const row = fc.record({
    text: fc.option(text),
    bytes: fc.option(fc.uint8Array().map((bytes) => Buffer.from(bytes))),
    count: fc.option(fc.integer()),
  });
  const property = fc.asyncProperty(fc.array(row), async (rows) => {
    const { select, parameters } = rowSet({ text: 'text', bytes: 'bytea', count: 'int' }, rows);
    expect(await database.query(select, parameters)).toEqual(rows);
  });
  await fc.assert(property, { seed: 1 });
});

it('applies retention in bounded steps, and only to expired rows', async () => {
  await database.query(`INSERT INTO notes SELECT n, 'old' FROM generate_series(1, 5010) AS n`);
  const rule = { table: 'notes', expired: 'id > 5' };
  expect([await applyRetention(database, rule), await applyRetention(database, rule)]).toEqual([true, false]);
  expect(await database.query('SELECT count(*)::int FROM notes')).toEqual([{ count: 5 }]);
});

it('tells a fault of the work from an outage', async () => {
  const outage = (attempt) => attempt.then(() => 'no error', isOutage);
  expect(await outage(database.query('SELECT 1 / 0'))).toBe(false);
  expect(await outage(database.query('INSERT INTO notes VALUES (0), (0)'))).toBe(false);
  expect(isOutage(new TypeError('order is undefined'))).toBe(false);

  const cutHalfWay = database.transaction(async (manager) => {
    proxy.cut();
    await manager.query('SELECT 1');
  });
  expect(await outage(cutHalfWay)).toBe(true);
  expect(await outage(database.query('SELECT 1'))).toBe(true);
  proxy.restore();
  expect(
    await outage(
      database.transaction((manager) => manager.query('SELECT pg_terminate_backend(pg_backend_pid())')),
    ),
  ).toBe(true);
  expect(await outage(database.query('SELECT 1'))).toBe('no error');
});

it('reads only the rows asked for, of a store that the statistics have never seen', async () => {
  await database.query(`
    CREATE TABLE baskets (store_id text, id text, PRIMARY KEY (store_id, id)) WITH (autovacuum_enabled = false);
    INSERT INTO baskets SELECT n, n FROM generate_series(1, 2000) AS n;
    ANALYZE baskets;
    INSERT INTO baskets SELECT 'new', n FROM generate_series(1, 5000) AS n`);
  const ids = ['7', '7', ...Array.from({ length: 250 }, (_, n) => `unknown-${n}`)];
  const [found, [{ read }]] = await database.transaction(async (manager) => [
    await manager.query(`SELECT id FROM ${lookedUp('baskets', 'id')}`, ['new', ids]),
    await manager.query(
      `SELECT (pg_stat_get_xact_tuples_returned('baskets_pkey'::regclass) + seq_tup_read)::int AS read
       FROM pg_stat_xact_user_tables WHERE relname = 'baskets'`,
    ),
  ]);
  expect(found).toEqual([{ id: '7' }]);
  expect(read).toBeLessThan(10);
});
