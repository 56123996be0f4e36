import { freshDatabaseUrl } from '@sanad/testing';
import { openDatabase } from './open-database';
import { WriteProbe } from './write-probe';

let database;
beforeAll(async () => {
  // One connection, so that a session's settings hold for every query.
  database = await openDatabase(freshDatabaseUrl(), { entities: [], migrations: [] }, 1);
});
afterAll(() => database.destroy());

it.each([
  ['default_transaction_read_only = on', 'The database is read-only'],
  // PostgreSQL then refuses what a full disk would, which shows that the probe needs new space.
  ['temp_file_limit = 0', 'The database is unavailable'],
])('is not writable with %s, though nobody has tried to write', async (setting, why) => {
  const probe = new WriteProbe(database);
  await database.query(`SET ${setting}`);
  expect(await probe.whyUnwritable()).toBe(why);
  await database.query('RESET ALL');
  expect(await probe.whyUnwritable()).toBeNull();
});
