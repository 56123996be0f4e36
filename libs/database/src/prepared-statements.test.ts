import { freshDatabaseUrl } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { migration } from './migration';
import { databaseUrl, openDatabase } from './open-database';
import { isOutage } from './outage';

const CREATE = migration('CreateThings1000000000000', 'CREATE TABLE things (id int PRIMARY KEY)');

let database;
beforeAll(async () => {
  database = await openDatabase(
    databaseUrl(freshDatabaseUrl(), 'things'),
    { entities: [], migrations: [CREATE] },
    1,
  );
});
afterAll(() => database.destroy());

async function runOften(sql) {
  for (let run = 0; run < 50; run++) await database.query(sql, [run]);
}
const isPrepared = async (sql) =>
  (await database.query('SELECT statement FROM pg_prepared_statements')).some(
    ({ statement }) => statement === sql,
  );

it('prepares a frequent statement, but not a rare one or a page', async () => {
  const [rare, frequent, page] = ['= $1 AND true', '= $1', '> $1 LIMIT 10'].map(
    (rest) => `SELECT id FROM things WHERE id ${rest}`,
  );
  await database.query(rare, [1]);
  await runOften(frequent);
  await runOften(page);
  expect([await isPrepared(rare), await isPrepared(frequent), await isPrepared(page)]).toEqual([
    false,
    true,
    false,
  ]);
});

it('takes a column that was added under a prepared statement for an outage, and then returns it', async () => {
  const sql = 'SELECT * FROM things WHERE id = $1';
  await runOften(sql);
  await database.query(`ALTER TABLE things ADD name text; INSERT INTO things VALUES (0, 'dates')`);
  expect(isOutage(await database.query(sql, [0]).catch((error) => error))).toBe(true);
  expect(await database.query(sql, [0])).toEqual([{ id: 0, name: 'dates' }]);
});

it('plans again for a table that has grown, in a transaction that keeps its isolation level and can roll back', async () => {
  await database.query(
    'CREATE TABLE growing (id int PRIMARY KEY, note text) WITH (autovacuum_enabled = false)',
  );
  await database.query('INSERT INTO growing VALUES (0); ANALYZE growing');
  const sql = 'SELECT note FROM growing WHERE id = $1';
  await runOften(sql);
  const [{ name }] = await database.query('SELECT name FROM pg_prepared_statements WHERE statement = $1', [
    sql,
  ]);
  const planOf = async (manager) => (await manager.query(`EXPLAIN EXECUTE ${name} (1)`))[0]['QUERY PLAN'];
  await database.query('INSERT INTO growing SELECT generate_series(1, 20000)');
  expect(await planOf(database)).toMatch(/^Seq Scan/);

  await setTimeout(2_100);
  const failed = database.transaction('REPEATABLE READ', async (manager) => {
    await manager.query('DELETE FROM growing WHERE id = 1');
    throw new Error(await planOf(manager));
  });
  await expect(failed).rejects.toThrow(/^Index Scan/);
  expect(await database.query(sql, [1])).toHaveLength(1);
});
