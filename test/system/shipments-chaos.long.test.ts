import { Random } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { EventEmitter, once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { crashAt, expectReached, tally } from '../support/crashes';
import { World } from '../support/salla';
import { hoursAgo, inRiyadh, QUICK, Shipper } from '../support/shipping';

const RUNS = 400;
const KILLS = 5;
const LIMIT_MS = 1_200_000;

const WRITE_FAULTS = ['reply_lost', 'cut_off', 'server_error', 'html_page', 'hang', 'rate_limited'];
const READ_FAULTS = ['server_error', 'html_page', 'cut_off', 'reply_lost'];
const JOURNEY = ['created', 'shipped', 'delivering', 'delivered'];

const STEPS = {
  observing: ['shipments', 'INSERT ON observations', 'true'],
  commanding: ['shipments', 'INSERT ON remote_writes', 'true'],
  ticketing: ['stores', 'INSERT ON attempts', 'NEW.outcome IS NULL'],
  saving_reply: ['stores', 'UPDATE ON attempts', 'OLD.outcome IS NULL AND NEW.outcome IS NOT NULL'],
  ...Object.fromEntries(
    ['sending', 'accepted', 'unknown', 'reconciling', 'prepared', 'confirmed'].map((state) => [
      state,
      ['shipments', 'UPDATE ON remote_writes', `NEW.state = '${state}' AND OLD.state <> NEW.state`],
    ]),
  ),
};

let world;
beforeAll(async () => (world = await World.start({ env: QUICK })));

it('ends right after SIGKILL at each step', async () => {
  const [shop, paused] = await Promise.all([Shipper.open(world), Shipper.open(world)]);
  await paused.does('', { writes_paused: true }, 'PATCH');
  const pending = await paused.parcel();
  await paused.observe(pending, 'carrier', 5);

  // Each parcel's call is held until Sanad is dead: the first of that method after this many updates.
  const holds = [
    { step: 'the fresh read', method: 'GET', after: 0, attempts: 1 },
    { step: 'an update that is then applied', method: 'PUT', after: 0, attempts: 1 },
    { step: 'an update that is not', method: 'PUT', after: 0, attempts: 2, then: 'hang' },
    { step: 'the read-back', method: 'GET', after: 1, attempts: 1 },
    { step: 'the read after silence', method: 'GET', after: 1, attempts: 2, first: 'server_error' },
    { step: 'the second update', method: 'PUT', after: 1, attempts: 2, first: 'server_error' },
  ];
  const killer = new EventEmitter();
  const killed = once(killer, 'dead');
  for (const hold of holds) hold.parcel = await shop.parcel();
  world.hooks.set(shop.store.id, async ({ method, path }) => {
    const hold = holds.find(({ parcel }) => path === `/shipments/${parcel.id}`);
    const sent = hold && shop.puts(hold.parcel).length;
    if (hold?.first && method === 'PUT' && sent === 0) return hold.first;
    if (!hold || hold.isOver || method !== hold.method || sent !== hold.after) return undefined;
    hold.isHeld = true;
    await killed;
    return hold.then;
  });
  // The one with furthest to go starts first, so that no other's call has timed out by then.
  await shop.observe(holds.at(-1).parcel, 'carrier', 5);
  await shop.syncs(holds.at(-1).parcel, 'outcome_unknown');
  for (const { parcel } of holds) await shop.observe(parcel, 'carrier', 5);
  await eventually(() => expect(holds.filter(({ isHeld }) => !isHeld)).toEqual([]));
  await world.sanad.process.stop('SIGKILL');
  for (const hold of holds) hold.isOver = true;
  killer.emit('dead');
  await world.sanad.start();

  await paused.does('', { writes_paused: false }, 'PATCH');
  await paused.syncs(pending, 'observed_succeeded', { attempts: 1 });
  for (const { step, parcel, attempts } of holds) {
    await shop.syncs(parcel, 'observed_succeeded');
    expect([step, shop.puts(parcel).length, shop.updates(parcel).length]).toEqual([step, attempts, 1]);
  }
});

it(
  'applies each pickup once and takes no status back, with a crash or a fault at every step',
  async () => {
    const { sanad } = world;
    const shop = await Shipper.open(world);
    const post = await shop.register('smsa', { preset: 'smsa' });
    const runs = new Map();
    for (let run = 0; run < RUNS; run++) {
      const parcel = await shop.parcel();
      // How often it is read depends on timing, which must not decide what its writes meet.
      const [reads, writes] = [new Random(`reads ${run}`), new Random(`run ${run}`)];
      runs.set(`/shipments/${parcel.id}`, { parcel, reads, writes, faultRate: 0.7 });
    }
    for (const [step, place] of Object.entries(STEPS)) await crashAt(sanad, step, place);
    world.hooks.set(shop.store.id, ({ method, path }) => {
      const run = runs.get(path);
      if (!run) return undefined;
      const { parcel } = run;
      const random = method === 'GET' ? run.reads : run.writes;
      // The carrier moves it on, unannounced, between any two of Sanad's calls but a read and its update.
      if (method === 'GET' && random.chance(0.3))
        parcel.status = JOURNEY[JOURNEY.indexOf(parcel.status) + 1] ?? parcel.status;
      if (method === 'GET') return random.chance(0.1) ? random.pick(READ_FAULTS) : undefined;
      const fault = random.chance(run.faultRate) ? random.pick(WRITE_FAULTS) : undefined;
      run.faultRate /= 4;
      return fault;
    });
    for (const { parcel } of runs.values())
      await post({ AWB: parcel.number, ScanType: 'PU', ScanDateTime: hoursAgo(5) });

    const { updates } = shop.store.shipping;
    for (let kill = 1; kill <= KILLS; kill++) {
      await eventually(() => expect(updates.length).toBeGreaterThan((kill * RUNS) / (KILLS + 1)), LIMIT_MS);
      await sanad.process.stop('SIGKILL');
      await sanad.start();
    }
    const syncs = await eventually(async () => {
      await setTimeout(500);
      const all = (await sanad.all(`/v1/stores/${shop.store.id}/shipments`)).map(
        ({ pickup_sync }) => pickup_sync,
      );
      expect(tally(all.map(({ state }) => state))).toEqual({ observed_succeeded: RUNS });
      return all;
    }, LIMIT_MS);
    await expectReached(sanad, STEPS);
    for (const { parcel } of runs.values())
      expect(shop.updates(parcel)).toMatchObject([{ actual_picked_up_at: inRiyadh(hoursAgo(5)) }]);
    expect(updates.filter(({ found, update }) => update.status !== found)).toEqual([]);
    console.info(`${RUNS} runs, by attempts:`, tally(syncs.map(({ attempts }) => attempts)));
  },
  2 * LIMIT_MS,
);
