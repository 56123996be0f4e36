import { ExpandRewriting1799539200001, openDatabase } from '@sanad/database';
import { Problem } from '@sanad/http';
import {
  AddFindingSides1799280000001,
  CreateMessaging1798675200001,
  CreateStandingFindings1798761600001,
  Outbox,
  SchemaCatalog,
} from '@sanad/messaging';
import { ServiceFailed } from '@sanad/service-clients';
import { createLogger } from '@sanad/telemetry';
import { eventually, freshDatabaseUrl } from '@sanad/testing';
import { ExpandFailedTasks1799798400600 } from './failed-tasks-schema';
import { Jobs } from './jobs';
import { orderTask } from './task';

/** PostgreSQL's clock cannot be set from here, so each connection finds this `now()` before the real one. */
class CreateTestTables1799798400699 {
  async up(runner) {
    await runner.query(`
      CREATE TABLE clock AS SELECT interval '0' AS error;
      CREATE FUNCTION public.now() RETURNS timestamptz LANGUAGE sql STABLE AS 'SELECT pg_catalog.now() + error FROM clock';
      DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET search_path = public, pg_catalog', current_database()); END $$;
      CREATE TABLE due (store_id text, order_id text);
      CREATE TABLE sweeps (swept_through timestamptz, due_at timestamptz);
      CREATE TABLE history (recorded_at timestamptz)`);
  }
}

const STORED_TIMES = [
  { table: 'sweeps', column: 'swept_through', isWatermark: true, isSmall: true },
  { table: 'sweeps', column: 'due_at', longestWaitMs: 900_000, isSmall: true },
  { table: 'history', column: 'recorded_at', needsKnownError: true },
];

let database, outbox, jobs;
const open = async (retention = []) => {
  const plan = { service: 'test', retention, storedTimes: STORED_TIMES };
  jobs = await Jobs.open(plan, { database, outbox, logger: createLogger('silent') });
};

beforeAll(async () => {
  const migrations = [
    CreateMessaging1798675200001,
    CreateStandingFindings1798761600001,
    AddFindingSides1799280000001,
    ExpandRewriting1799539200001,
    ExpandFailedTasks1799798400600,
    CreateTestTables1799798400699,
  ];
  database = await openDatabase(freshDatabaseUrl(), { entities: [], migrations }, 6);
  outbox = new Outbox('test', database, SchemaCatalog.builtIn());
});
afterEach(async () => {
  await jobs.stop();
  await database.query(
    `TRUNCATE due, sweeps, history, failed_tasks, standing_findings; UPDATE clock SET error = '0'`,
  );
});
afterAll(() => database.destroy());

const column = async (query) => (await database.query(query)).map((row) => Object.values(row)[0]);
const findings = () => database.query('SELECT kind, subject, detail FROM standing_findings');
const statusOf = (name) => jobs.status().find((job) => job.name === name);

/** Deletes the due orders in batches, oldest first, and throws whatever `faultOf` gives for one. */
async function startDeleting(faultOf, isWithin = false) {
  await database.query(`INSERT INTO due SELECT 's' || n % 2, n FROM generate_series(10, 49) AS n`);
  const remove = async ({ manager }, batch) => {
    await manager.query('DELETE FROM due WHERE order_id = ANY ($1)', [batch.map(({ order_id }) => order_id)]);
    for (const { order_id } of batch) await faultOf(order_id, manager);
  };
  const step = async () => {
    const rows = await database.query(
      `SELECT * FROM due WHERE ${job.notWaiting('store_id', `'order:' || order_id`)} ORDER BY order_id LIMIT 4`,
    );
    await (isWithin
      ? outbox.transaction((work) => job.runBatchWithin(work, rows, orderTask, remove))
      : job.runBatch(rows, orderTask, (batch) => outbox.transaction((work) => remove(work, batch))));
    return rows.length > 0;
  };
  const job = jobs.start('deleting', step, { pollMs: 20 });
}

const skipWaits = () => database.query('UPDATE failed_tasks SET retry_at = now()');

describe('a failing task', () => {
  it.each([false, true])(
    'is set aside while all others go on, and is cleared once it succeeds (within a transaction: %s)',
    async (isWithin) => {
      // More than a whole batch of them, at the head of the queue.
      let bad = ['10', '11', '12', '13', '14'];
      await open();
      await startDeleting((id, manager) => bad.includes(id) && manager.query('SELECT 1 / 0'), isWithin);
      await eventually(async () => expect(await column('SELECT order_id FROM due ORDER BY 1')).toEqual(bad));
      await eventually(async () => {
        await skipWaits();
        expect(statusOf('deleting')).toMatchObject({
          state: 'running',
          set_aside: 5,
          cause: 'division by zero',
        });
      });
      expect(await findings()).toContainEqual({
        kind: 'task_set_aside',
        subject: 'order:11:job:test.deleting',
        detail: 'The job "deleting" fails on it: division by zero',
      });

      bad = [];
      await eventually(async () => {
        await skipWaits();
        expect([await findings(), await column('SELECT * FROM due'), statusOf('deleting').set_aside]).toEqual(
          [[], [], 0],
        );
      });
    },
  );

  it.each([
    [3, 8],
    [500, 300],
  ])('after %i earlier failures waits %i s, across a restart', async (failures, seconds) => {
    await database.query(`INSERT INTO failed_tasks VALUES ('deleting', 's0', 'order:10', $1, '', now())`, [
      failures,
    ]);
    await open();
    await startDeleting((id) => id === '10' && Promise.reject(new ServiceFailed('Inventory failed')));
    await eventually(async () => expect(await column('SELECT order_id FROM due')).toEqual(['10']));
    const [wait] = await column(
      `SELECT extract(epoch FROM retry_at - raised_at)::int FROM failed_tasks, standing_findings WHERE failures = ${failures + 1}`,
    );
    expect(wait).toBe(seconds);
  });

  it('is cleared once it is no longer due', async () => {
    await database.query(
      `INSERT INTO failed_tasks VALUES ('idle', 's', 'order:1', 3, '', now() - interval '1 minute')`,
    );
    await open();
    const job = jobs.start('idle', async () => false, { pollMs: 20 });
    await eventually(async () => {
      await job.clearUntried();
      expect(await column('SELECT job FROM failed_tasks')).toEqual([]);
    });
  });

  it('is a retention rule, and the later rules still apply', async () => {
    await database.query(`INSERT INTO due VALUES ('s', '1')`);
    await open([
      { table: 'history', expired: 'no_such_column' },
      { table: 'due', expired: 'true' },
    ]);
    await eventually(async () => expect(await column('SELECT * FROM due')).toEqual([]));
    expect(await column('SELECT subject FROM failed_tasks')).toEqual(['table:history']);
  });
});

it.each([
  ['a lost connection', (manager) => manager.query('SELECT pg_terminate_backend(pg_backend_pid())')],
  ['a full disk', (manager) => manager.query('DO $$ BEGIN RAISE disk_full; END $$')],
  ['a service that is down', () => Promise.reject(Problem.unavailable('It did not answer'))],
])('blames %s on no task', async (_what, fail) => {
  let isDown = true;
  await open();
  await startDeleting((_id, manager) => isDown && fail(manager));
  await eventually(() => expect(statusOf('deleting')).toMatchObject({ state: 'waiting', set_aside: 0 }));
  expect(await column('SELECT job FROM failed_tasks')).toEqual([]);
  isDown = false;
  await eventually(async () => expect(await column('SELECT * FROM due')).toEqual([]));
  expect(statusOf('deleting').state).toBe('running');
});

it('shows a job that keeps failing as a whole, and one that is stuck', async () => {
  let unstick;
  await open();
  jobs.start('broken', () => Promise.reject(new Error('A fault')), { pollMs: 20 });
  jobs.start('hung', () => new Promise((resolve) => (unstick = resolve)), { pollMs: 60_000, stuckMs: 50 });
  await eventually(() =>
    expect([statusOf('broken'), statusOf('hung')]).toMatchObject([
      { state: 'failing', cause: 'A fault', since: expect.any(String) },
      { state: 'stuck' },
    ]),
  );
  unstick(false);
  await eventually(() => expect(statusOf('hung').state).toBe('running'));
});

describe("PostgreSQL's clock, three hours ahead", () => {
  const STORE_TIMES = `INSERT INTO sweeps VALUES (now(), now() + interval '15 minutes'); INSERT INTO history VALUES (now())`;

  /** In whole minutes from now, rounded towards it. */
  const stored = async () => {
    const minutes = (name) => `trunc(extract(epoch FROM ${name} - now()) / 60)::int AS ${name}`;
    const names = ['swept_through', 'due_at', 'recorded_at'];
    return (await database.query(`SELECT ${names.map(minutes)} FROM sweeps, history`))[0];
  };

  it('holds the jobs, is named, and has what was stored meanwhile moved back by its error', async () => {
    await open();
    jobs.start('idle', async () => false, { pollMs: 20 });
    await database.query(`UPDATE clock SET error = '3 hours'; ${STORE_TIMES}`);
    await eventually(async () =>
      expect(await findings()).toMatchObject([{ detail: "PostgreSQL's clock jumped 180 min ahead" }]),
    );
    expect(statusOf('idle').state).toBe('waiting');

    await database.query(`UPDATE clock SET error = '0'`);
    await eventually(async () =>
      expect(await stored()).toEqual({ swept_through: -1, due_at: 0, recorded_at: 0 }),
    );
    expect(await findings()).toEqual([
      {
        kind: 'clock_wrong',
        subject: 'service:test',
        detail: "PostgreSQL's clock was 180 min ahead, and has been corrected",
      },
    ]);
    expect(statusOf('idle').state).toBe('running');
  });

  it('is found out at the next start, which goes back a day and leaves history alone', async () => {
    await database.query(
      `UPDATE clock SET error = '3 hours 30 seconds'; ${STORE_TIMES}; UPDATE clock SET error = '0'`,
    );
    await open();
    expect(await stored()).toEqual({ swept_through: -1440, due_at: 0, recorded_at: 180 });
    expect(await findings()).toMatchObject([
      { kind: 'clock_wrong', detail: expect.stringContaining('in the future') },
    ]);
  });

  it("is named while it differs from Sanad's, and nothing that it stores is changed", async () => {
    await database.query(`UPDATE clock SET error = '3 hours'; ${STORE_TIMES}`);
    await open();
    expect(await stored()).toEqual({ swept_through: 0, due_at: 14, recorded_at: 0 });
    expect(await findings()).toMatchObject([{ detail: "PostgreSQL's clock is 180 min ahead of Sanad's" }]);
  });
});
