import { openDatabase } from '@sanad/database';
import { ExpandFailedTasks1799798400600, Jobs } from '@sanad/jobs';
import { createLogger } from '@sanad/telemetry';
import { eventually, freshDatabaseUrl } from '@sanad/testing';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Dispatcher } from './dispatcher';
import { LeaseLost, Leases } from './leases';
import { CreateLeases1798761600000 } from './leases-schema';

const RUNNING = new AbortController().signal;
const nothing = () => Promise.resolve();

let database, leases;
beforeAll(async () => {
  database = await openDatabase(
    freshDatabaseUrl(),
    { entities: [], migrations: [CreateLeases1798761600000, ExpandFailedTasks1799798400600] },
    6,
  );
  leases = new Leases(database, 60_000);
});
afterAll(() => database.destroy());

const lapse = (name) =>
  database.query(`UPDATE leases SET expires_at = now() - interval '1 second' WHERE name = $1`, [name]);

it('has one holder for a name, and is free again after a failure', async () => {
  const work = async () => {
    expect(await leases.hold('a', RUNNING, nothing)).toBe(false);
    expect(await leases.hold('b', RUNNING, nothing)).toBe(true);
    throw new Error('The work failed');
  };
  await expect(leases.hold('a', RUNNING, work)).rejects.toThrow('The work failed');
  expect(await leases.hold('a', RUNNING, nothing)).toBe(true);
});

it('lets a holder that stalled commit nothing, even after its successor has left', async () => {
  const stalled = leases.hold('a', RUNNING, async (lease) => {
    await lapse('a');
    expect(await leases.hold('a', RUNNING, nothing)).toBe(true);
    await database.transaction((manager) => lease.fence(manager));
  });
  await expect(stalled).rejects.toThrow(LeaseLost);
});

it('cannot be taken between a fence and its commit', async () => {
  const steps = [];
  let successor;
  await leases.hold('a', RUNNING, async (lease) => {
    await lapse('a');
    await database.transaction(async (manager) => {
      await lease.fence(manager);
      successor = leases.hold('a', RUNNING, async () => void steps.push('taken'));
      await eventually(async () =>
        expect(
          await database.query(
            `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
          ),
        ).not.toEqual([]),
      );
      steps.push('committing');
    });
  });
  await successor;
  expect(steps).toEqual(['committing', 'taken']);
});

it('is renewed while the work goes on, and tells its holder once it is lost', async () => {
  await new Leases(database, 300).hold('a', RUNNING, async ({ signal }) => {
    const expiry = async () =>
      (await database.query('SELECT expires_at FROM leases'))[0].expires_at.getTime();
    const first = await expiry();
    await eventually(async () => expect(await expiry()).toBeGreaterThan(first));
    const lost = once(signal, 'abort');
    await database.query('UPDATE leases SET fence = DEFAULT');
    await lost;
    expect(signal.reason).toBeInstanceOf(LeaseLost);
  });
  await database.query('DELETE FROM leases');
});

it('is renewed while every connection of the pool is in use', async () => {
  const runners = Array.from({ length: 6 }, () => database.createQueryRunner());
  await new Leases(database, 300).hold('a', RUNNING, async () => {
    await Promise.all(runners.map((runner) => runner.connect()));
    const expiry = async () =>
      (await runners[0].query('SELECT expires_at FROM leases'))[0].expires_at.getTime();
    try {
      const first = await expiry();
      await eventually(async () => expect(await expiry()).toBeGreaterThan(first), 10_000);
    } finally {
      await Promise.all(runners.map((runner) => runner.release()));
    }
  });
});

it('is taken over if it was taken while the clock ran ahead', async () => {
  await database.query(`INSERT INTO leases (name, expires_at) VALUES ('a', now() + interval '3 hours')`);
  expect(await leases.hold('a', RUNNING, nothing)).toBe(true);
});

it('gives a subject one step at a time across dispatchers, and lets none hold up another', async () => {
  const left = new Map([
    ['stuck', 1],
    ['failing', 1],
    ['a', 20],
    ['b', 20],
  ]);
  const [busy, overlaps] = [new Set(), []];
  const job = {
    name: 'test',
    due: async () => [...left].filter(([, steps]) => steps > 0).map(([subject]) => subject),
    step: async (subject, { signal }) => {
      if (subject === 'failing') throw new Error('It always fails');
      if (busy.has(subject)) overlaps.push(subject);
      busy.add(subject);
      await setTimeout(subject === 'stuck' ? 1e6 : 2, undefined, { signal });
      busy.delete(subject);
      left.set(subject, Math.max(0, left.get(subject) - 1));
    },
  };
  const open = () =>
    Jobs.open(
      { service: 'test', retention: [], storedTimes: [] },
      { database, outbox: null, logger: createLogger('silent') },
    );
  const instances = [await open(), await open()];
  const dispatchers = instances.map((jobs) => new Dispatcher(job, leases, jobs));
  await eventually(async () => expect(await job.due()).toEqual(['stuck', 'failing']));
  await Promise.all([...dispatchers, ...instances].map((part) => part.stop()));
  expect([overlaps, await database.query('SELECT name FROM leases')]).toEqual([[], []]);
});
