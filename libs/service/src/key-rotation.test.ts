import { Jobs } from '@sanad/jobs';
import { Outbox, SchemaCatalog } from '@sanad/messaging';
import { Sealer } from '@sanad/secrets';
import { createLogger } from '@sanad/telemetry';
import { eventually, freshDatabaseUrl } from '@sanad/testing';
import { openServiceDatabase } from './definition';
import { sealerProviders } from './sealer-provider';

const COLUMNS = [{ table: 'things', column: 'sealed', primaryKey: ['store_id', 'id'] }];
let database;
const opened = [];

beforeAll(async () => {
  database = await openServiceDatabase(freshDatabaseUrl(), { name: 'things', entities: [], migrations: [] });
  await database.query(`
    CREATE TABLE things (store_id text, id int, sealed bytea, PRIMARY KEY (store_id, id));
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON things EXECUTE FUNCTION refuse_rewriting()`);
});
afterAll(async () => {
  await Promise.all(opened.map((jobs) => jobs.stop()));
  await database.destroy();
});

/** Each start is that of a new process, with jobs of its own. */
async function start(current, previous = undefined) {
  const outbox = new Outbox('things', database, SchemaCatalog.builtIn());
  const plan = { service: 'things', retention: [], storedTimes: [] };
  const jobs = await Jobs.open(plan, { database, outbox, logger: createLogger('silent') });
  opened.push(jobs);
  return sealerProviders({ current, previous }, 'things', COLUMNS)[0].useFactory(database, outbox, jobs);
}

it('needs both keys from the start of a rotation, and only the new one once every row is sealed again', async () => {
  expect(await start('old')).toBeNull();
  const old = new Sealer({ current: 'old' }, 'things');
  for (let id = 0; id < 250; id++)
    await database.query('INSERT INTO things VALUES ($1, $2, $3)', [
      id % 2,
      id,
      old.seal(Buffer.from(`thing ${id}`), `${id % 2} ${id}`),
    ]);
  await expect(start('new')).rejects.toThrow(/not the key/);

  await start('new', 'old');
  await opened.at(-1).stop();
  for (const keys of [['old'], ['new'], ['third', 'old']])
    await expect(start(...keys)).rejects.toThrow(/half way/);
  expect(await database.query('SELECT kind FROM standing_findings')).toEqual([{ kind: 'key_rotating' }]);

  await start('new', 'old');
  await eventually(async () =>
    expect(await database.query('SELECT kind FROM standing_findings')).toEqual([]),
  );
  await opened.at(-1).stop();
  expect(await start('new')).toBeNull();
  const fresh = new Sealer({ current: 'new' }, 'things');
  const rows = await database.query('SELECT * FROM things ORDER BY id');
  expect(rows.map(({ store_id, id, sealed }) => fresh.open(sealed, `${store_id} ${id}`).toString())).toEqual(
    Array.from({ length: 250 }, (_none, id) => `thing ${id}`),
  );
  await expect(database.query('DELETE FROM things')).rejects.toThrow('things is append-only');
});
