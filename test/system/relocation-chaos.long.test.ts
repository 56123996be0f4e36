import { Random } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { crashAt, expectReached, tally } from '../support/crashes';
import { COFFEE, DATES, JEDDAH, Mover, QUICK, truthOf } from '../support/relocation';
import { World } from '../support/salla';

const RUNS_PER_STORE = 270;
const KILLS = 6;
const LIMIT_MS = 2_400_000;

const PART = [{ id: '1', quantity: 1 }];

const READINGS = [
  { branchShownBy: 'filter', relocationMoves: 'stock' },
  { branchShownBy: 'filter', relocationMoves: 'claim', relocationIsAChange: true, cache: 'query' },
  { branchShownBy: 'shipments', relocationMoves: 'stock', relocationIsAChange: true },
  { branchShownBy: 'nothing', relocationMoves: 'claim' },
];

/** `late` is applied after Sanad has stopped waiting for its reply. */
const WRITE_FAULTS = ['reply_lost', 'cut_off', 'late', 'server_error', 'html_page', 'hang', 'rate_limited'];
const READ_FAULTS = ['server_error', 'html_page', 'cut_off', 'reply_lost'];

/** Each is a commit of the protocol's: its service, and the write that begins or ends it. */
const STEPS = {
  reading: ['orders', 'INSERT ON order_audit', `NEW.action = 'order.read'`],
  holding: ['inventory', 'UPDATE ON order_stock', 'NEW.relocation IS NOT NULL'],
  releasing: ['inventory', 'UPDATE ON order_stock', 'OLD.relocation IS NOT NULL AND NEW.relocation IS NULL'],
  probing: ['backfill', 'UPDATE ON branch_probes', 'NEW.answer IS NOT NULL'],
  ticketing: ['stores', 'INSERT ON attempts', 'NEW.outcome IS NULL'],
  saving_reply: ['stores', 'UPDATE ON attempts', 'OLD.outcome IS NULL AND NEW.outcome IS NOT NULL'],
  ...Object.fromEntries(
    ['sending', 'accepted', 'unknown', 'reconciling', 'confirmed', 'exception', 'closed'].map((state) => [
      state,
      ['orders', 'UPDATE ON remote_writes', `NEW.state = '${state}' AND OLD.state <> NEW.state`],
    ]),
  ),
};

/** Each order is one run, whose seed picks its command and what its calls meet. */
function planRuns(world, shop, orders, seed) {
  const runs = new Map(
    orders.map((order) => {
      const random = new Random(`run ${seed} ${order.reference}`);
      // How often an order is read depends on timing, which must not decide what its writes meet.
      const reads = new Random(`reads ${seed} ${order.reference}`);
      const items = random.chance(0.4) ? PART : undefined;
      return [String(order.id), { order, random, reads, items, faultRate: 0.7 }];
    }),
  );
  world.hooks.set(shop.id, async ({ method, path, query }) => {
    const byReference = orders.find(({ reference }) => String(reference) === query.reference_id);
    const run = runs.get(query.order_id ?? /^\/orders\/(\d+)/.exec(path)?.[1] ?? String(byReference?.id));
    if (method === 'GET') return run?.reads.chance(0.1) ? run.reads.pick(READ_FAULTS) : undefined;
    const fault = run.random.chance(run.faultRate) ? run.random.pick(WRITE_FAULTS) : undefined;
    run.faultRate = 0.2;
    return fault === 'late' ? setTimeout(3_000) : fault;
  });
  return [...runs.values()];
}

it(
  'sends no attempt twice and confirms only real moves, with a crash or a fault at every step',
  async () => {
    const world = await World.start({ env: { ...QUICK, SANAD_STOCK_SWEEP_SECONDS: '20' } });
    const { sanad } = world;
    const baskets = Array(RUNS_PER_STORE + 2).fill([
      [DATES, 3],
      [COFFEE, 1],
    ]);
    const stores = await Promise.all(
      READINGS.map((readings) => Mover.with(world, baskets, { readings, units: 100_000 })),
    );
    // Silence counts as "unmoved" only from a read that has shown a move of that shape. Until then, a person decides.
    await Promise.all(
      stores.flatMap(([shop, whole, part]) => [shop.relocate(whole), shop.relocate(part, { items: PART })]),
    );
    for (const [step, place] of Object.entries(STEPS)) await crashAt(sanad, step, place);
    const shops = [];
    for (const [shop, , , ...orders] of stores) {
      await shop.does('/relocation-policy', { retries: 3 }, 'PUT');
      shops.push({ shop, runs: planRuns(world, shop, orders, shops.length) });
    }
    // A crash can hit the request too, and its key makes it safe to repeat.
    await Promise.all(
      shops.map(async ({ shop, runs }) => {
        for (const { order, items } of runs)
          await eventually(
            () => shop.start(order, { items, operation_key: `run-${order.reference}` }),
            LIMIT_MS,
          );
      }),
    );

    // What is left is for a person: Salla shows no branch, or the policy's tries are used up.
    const blind = shops.flatMap(({ shop }) =>
      shop.store.readings.branchShownBy === 'nothing' ? shop.id : [],
    );
    const unsettled = `SELECT * FROM remote_writes WHERE due_at IS NOT NULL AND NOT (
      state IN ('exception', 'accepted_unverified')
      AND (store_id = ANY ($1) OR (evidence ->> 'clearly_unmoved')::boolean AND NOT (evidence ->> 'may_retry')::boolean))`;
    const sent = () =>
      world.calls.filter(({ path }) => path.endsWith('/relocate')).length - 2 * stores.length;
    for (let kill = 1; kill <= KILLS; kill++) {
      await eventually(
        () => expect(sent()).toBeGreaterThan((kill * RUNS_PER_STORE * READINGS.length) / (KILLS + 1)),
        LIMIT_MS,
      );
      await sanad.process.stop('SIGKILL');
      await sanad.start();
    }
    await eventually(
      async () =>
        expect(await setTimeout(1_000).then(() => sanad.sql('orders', unsettled, [blind]))).toEqual([]),
      LIMIT_MS,
    );
    await expectReached(sanad, STEPS);

    const unknowns = [];
    for (const { shop, runs } of shops) {
      const all = await shop.all('/relocations');
      const isShown = !blind.includes(shop.id);
      for (const { order, items } of runs) {
        const context = all.filter(({ order_id }) => order_id === String(order.id));
        const [last] = context;
        const calls = shop.sent(order).filter(({ fault }) => fault !== 'rate_limited');
        const moves = shop.store.relocated.filter((move) => move.order === order).length;
        const scenario = {
          order: String(order.id),
          states: context.map(({ state, detail }) => `${state}: ${detail}`),
          calls,
          moves,
        };
        const isSound =
          calls.length <= context.filter(({ sent_at }) => sent_at).length &&
          moves <= 1 &&
          context.filter(({ moved }) => moved).length <= moves &&
          (last.moved !== false || moves === 0) &&
          (!isShown || moves === Number(last.state === 'confirmed'));
        expect(isSound || scenario).toBe(true);
        if (last.moved) expect(truthOf(order)).toContain(`1×${items ? 1 : 3} at ${JEDDAH}`);
        for (const item of context.filter(({ reply }) => isShown && reply === 'unknown'))
          unknowns.push(item.state === 'closed' ? 'found unmoved, and tried again' : item.state);
      }
      const atJeddah = all
        .filter(({ moved }) => moved !== false)
        .reduce((sum, { items }) => sum + items[0].quantity, 0);
      await shop.reaches('9001', { reserved: atJeddah }, JEDDAH);
      await shop.reconciles();
    }
    const outcomes = tally(unknowns);
    console.info(
      `${RUNS_PER_STORE * READINGS.length} runs. Unknown outcomes where Salla shows the branch:`,
      outcomes,
    );
    expect((outcomes.exception ?? 0) / unknowns.length).toBeLessThanOrEqual(0.05);
  },
  2 * LIMIT_MS,
);
