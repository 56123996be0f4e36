import { CATALOGUE, MAIN_BRANCH, Random } from '@sanad/salla-simulator';
import { eventually, sized } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { daysAgo, PATIENCE_MS, World } from '../support/salla';
import { Shop } from '../support/stock';

const JEDDAH = 500200;
const BULK = '/products/quantities/bulk';
const [DATES, COFFEE, OUD] = CATALOGUE;
const TIDY = { stockTakenAt: 'creation', cancelledOrder: 'restocks' };

let world;
beforeAll(async () => {
  const env = {
    SANAD_SWEEP_SECONDS: '2',
    SANAD_STOCK_SWEEP_SECONDS: '1',
    SANAD_PUSH_DEADLINE_SECONDS: '12',
    SANAD_SALLA_TIMEOUT_SECONDS: '3',
  };
  world = await World.start({ pageCacheSeconds: 1.5, env });
});

const until = (check) => eventually(check, PATIENCE_MS);
const itemOf = ({ id, variant }) => (variant ? `${id}:${variant}` : String(id));
const linesOf = (...pairs) => pairs.map(([product, quantity], at) => ({ id: at + 1, product, quantity }));

/** Each test has a store of its own, so they all run at once: most of their time is spent waiting for sweeps. */
function storeWith(products, { oneBranch = false, readings = TIDY, quantity = 100, ...options } = {}) {
  const store = world.addStore({ readings, ...options });
  if (oneBranch) store.branches = store.branches.slice(0, 1);
  store.stock.queueMs = 300;
  for (const product of products) for (const { id } of store.branches) store.stock.set(product, id, quantity);
  return store;
}

async function connect(store, settings = {}) {
  const shop = new Shop(world.sanad, store.id);
  const body = { id: store.id, name: 'A', stock_owner: settings.stock_owner };
  await world.sanad.api('/v1/stores', { method: 'POST', body });
  await shop.does('', settings, 'PATCH');
  await store.install();
  return shop;
}

const PUSHING = { stock_owner: 'ledger', automation: { stock: true } };

/** One branch with 100 of each, anchored. */
async function pushingShop(products = [DATES], settings = PUSHING) {
  const store = storeWith(products, { oneBranch: true });
  const shop = await connect(store, settings);
  const location = String(MAIN_BRANCH);
  await shop.reaches('9001', { on_hand: 100 }, location);
  const receive = (delta, item = '9001') =>
    shop.does('/stock/movements', { item, location, delta, reason: 'adjustment' });
  const pushes = async () => (await shop.all('/stock/pushes')).reverse();
  const pushed = (...states) =>
    until(async () => expect((await pushes()).map(({ state }) => state)).toEqual(states));
  return { store, shop, receive, pushes, pushed, inSalla: () => store.stock.quantityOf(DATES, MAIN_BRANCH) };
}

describe('a store that is connected while it trades', () => {
  /** Gives what the dashboard and receipts added after the anchor, by balance. */
  async function trade(store, shop, random, { edits, receipts }) {
    const added = new Map();
    const add = (key, units) => added.set(key, (added.get(key) ?? 0) + units);
    for (let left = sized(70, 600); left > 0; left--) {
      await setTimeout(150);
      const [product, branch] = [random.pick([DATES, COFFEE, OUD]), random.pick([MAIN_BRANCH, JEDDAH])];
      const order = random.pick([...store.orders.values()].filter(({ placedAt }) => placedAt > daysAgo(5)));
      const isOpen = ['payment_pending', 'under_review', 'in_progress'].includes(order.status);
      const place = { item: itemOf(product), location: String(branch) };
      const isAnchored = async () => (await shop.level(place.item, place.location))?.salla;
      await random.pick([
        () => store.place({ branch, lines: linesOf([product, 1 + random.below(3)]) }),
        () => store.place({ branch, lines: linesOf([product, 1], [DATES, 2]), status: 'payment_pending' }),
        () => isOpen && store.change(order, { status: random.pick(['in_progress', 'shipped', 'shipped']) }),
        () => isOpen && store.change(order, { status: 'canceled' }),
        async () => {
          if (!edits(branch) || !(await isAnchored())) return;
          store.stock.set(product, branch, store.stock.quantityOf(product, branch) + 7);
          add(`${branch} ${product.id}`, 7);
        },
        async () => {
          if (!receipts(branch) || !(await isAnchored())) return;
          await shop.does('/stock/movements', { ...place, delta: 5, reason: 'receipt' });
          add(`${branch} ${product.id}`, 5);
        },
      ])();
    }
    return added;
  }

  /** Its webhooks come twice, up to seconds late, or never. */
  async function busyStore(seed, readings, settings, doings) {
    const store = storeWith([DATES, COFFEE, OUD], { readings, quantity: 1_000 });
    const random = new Random(seed);
    const past = (days, status, branch) =>
      store.addPast(daysAgo(days), { status, branch, lines: linesOf([DATES, 2], [OUD, 1]) });
    for (const branch of [MAIN_BRANCH, JEDDAH])
      for (const status of ['under_review', 'in_progress', 'in_progress', 'delivered', 'canceled'])
        past(2, status, branch);
    past(200, 'delivered', MAIN_BRANCH);
    const announce = store.announce.bind(store);
    store.announce = (...event) => {
      for (let copies = random.pick([0, 1, 1, 2]); copies > 0; copies--)
        void setTimeout(random.pick([0, 0, 2_500])).then(() => announce(...event));
    };
    const shop = new Shop(world.sanad, store.id);
    const connecting = setTimeout(500).then(() => connect(store, settings));
    const added = await trade(store, shop, random, doings);
    await connecting;
    await world.mirrors(store);

    const heldOf = (product, branch) =>
      [...store.orders.values()]
        .filter(
          (order) =>
            order.branch === branch &&
            ['payment_pending', 'under_review', 'in_progress'].includes(order.status),
        )
        .flatMap(({ lines }) => lines.filter((line) => line.product === product))
        .reduce((sum, { quantity }) => sum + quantity, 0);
    const eachBalance = (check) =>
      until(async () => {
        const levels = await shop.all('/stock');
        expect(levels).toHaveLength(6);
        for (const level of levels) {
          const [product, branch] = [
            CATALOGUE.find(({ id }) => id === Number(level.item)),
            Number(level.location),
          ];
          const movements = await shop.all('/stock/movements', `item=${level.item}&location=${branch}`);
          const sumOf = (reason) =>
            movements.reduce((sum, one) => sum + (one.reason === reason ? one.delta : 0), 0);
          expect(level).toMatchObject({ reserved: heldOf(product, branch), short: 0, unexplained: 0 });
          const inSalla = store.stock.quantityOf(product, branch);
          check({ ...level, inSalla, sumOf, added: added.get(`${branch} ${product.id}`) ?? 0 });
        }
      });
    return { shop, store, eachBalance };
  }

  const always = () => true;
  const never = () => false;
  const LIMIT_MS = sized(180_000, 1_200_000);

  it.concurrent(
    "ends equal to Salla's under salla, with exactly the dashboard's edits labelled outside",
    async () => {
      const { shop, store, eachBalance } = await busyStore(1, TIDY, {}, { edits: always, receipts: never });
      await eachBalance(({ available, inSalla, sumOf, added }) =>
        expect([available, sumOf('outside_adjustment')]).toEqual([inSalla, added]),
      );
      expect([await shop.findings(), world.callsOf(store, BULK)]).toEqual([[], []]);
      await shop.reconciles();
    },
    LIMIT_MS,
  );

  it.concurrent(
    'does so too if Salla takes stock at payment and keeps it on a cancellation',
    async () => {
      const { shop, eachBalance } = await busyStore(2, {}, {}, { edits: always, receipts: never });
      await eachBalance(({ available, inSalla }) => expect(available).toBe(inSalla));
      await shop.reconciles();
    },
    LIMIT_MS,
  );

  it.concurrent(
    "pushes each receipt once under ledger, and reports exactly the dashboard's edits",
    async () => {
      const doings = { edits: (branch) => branch === JEDDAH, receipts: (branch) => branch === MAIN_BRANCH };
      const { shop, store, eachBalance } = await busyStore(3, TIDY, PUSHING, doings);
      let [received, edited] = [0, 0];
      await eachBalance(({ location, available, inSalla, salla, added }) => {
        const outside = location === String(JEDDAH) ? added : 0;
        expect([inSalla - available, salla.difference, salla.to_push]).toEqual([outside, outside, 0]);
      });
      await eachBalance(({ sumOf, salla }) => {
        received += sumOf('receipt');
        edited += Number(salla.difference !== 0);
      });
      expect(Math.min(received, edited)).toBeGreaterThan(0);
      expect(store.stock.accepted.reduce((sum, { quantity }) => sum + quantity, 0)).toBe(received);
      expect((await shop.findings()).map(({ kind }) => kind)).toEqual(Array(edited).fill('stock_difference'));
      await shop.reconciles();
    },
    LIMIT_MS,
  );

  it.concurrent(
    'reports whatever differs under ledger if Salla takes and returns stock otherwise',
    async () => {
      const { shop, eachBalance } = await busyStore(4, {}, PUSHING, { edits: always, receipts: always });
      await eachBalance(({ available, inSalla, salla }) =>
        expect([salla.difference, salla.to_push]).toEqual([inSalla - available, 0]),
      );
      await shop.reconciles();
    },
    LIMIT_MS,
  );
});

describe("Salla's items", () => {
  it.concurrent(
    'are matched by id, by a SKU that one item has, or by a person, and the way is recorded',
    async () => {
      const [small, large] = [1, 2].map((variant) => ({
        id: 70,
        variant,
        sku: `SHIRT-${variant}`,
        name: 'قميص',
        halalas: 100,
      }));
      const [twin, otherTwin] = [71, 72].map((id) => ({ id, sku: 'TWIN', name: `توأم ${id}`, halalas: 100 }));
      const gift = {
        id: 73,
        sku: 'GIFT',
        name: 'هدية',
        halalas: 100,
        type: 'group_products',
        components: [{ product: DATES, quantity: 2 }],
      };
      const ebook = { id: 74, sku: 'BOOK', name: 'كتاب', halalas: 100, type: 'digital' };
      const water = { id: 75, sku: 'WATER', name: 'ماء', halalas: 100, unlimited: true };
      const store = storeWith([DATES, small, large, twin, otherTwin, gift, ebook, water], {
        portalEvents: false,
      });
      const open = (branch, ...lines) =>
        String(store.addPast(daysAgo(1), { status: 'in_progress', branch, lines: linesOf(...lines) }).id);
      const id = open(JEDDAH, [large, 1], [gift, 3], [ebook, 1], [water, 4], [twin, 2]);
      open(MAIN_BRANCH, [twin, 5]);
      const shop = await connect(store);

      await until(async () =>
        expect((await shop.get(`/stock/orders/${id}`)).lines).toMatchObject([
          { item: '70:2', item_by: 'sku', location: '500200', location_by: 'branch_filter', unmatched: null },
          { item: '73', parts: [{ item: '9001', quantity: 2 }] },
          { item: '74', parts: [] },
          { item: '75' },
          { item: null, unmatched: 'sku_ambiguous' },
        ]),
      );
      await until(async () => expect(await shop.findings()).toMatchObject([{ kind: 'stock_unmatched' }]));
      expect((await shop.cli('stock', 'unmatched')).stdout).toMatch(
        new RegExp(`${id} +5 +TWIN .* several items`),
      );
      large.sku = 'RENAMED';
      expect((await shop.cli('stock', 'map', id, '5', '--item', '71')).code).toBe(0);
      await shop.reaches('71', { on_hand: 105, reserved: 5, available: 100 }, MAIN_BRANCH);
      await shop.reaches('70:2', { sku: 'RENAMED' }, JEDDAH);
      const levels = await shop.all('/stock', `location=${JEDDAH}`);
      expect(
        levels.map(({ item, on_hand, reserved, available }) => [item, on_hand, reserved, available]),
      ).toEqual([
        ['70:1', 100, 0, 100],
        ['70:2', 101, 1, 100],
        ['71', 102, 2, 100],
        ['72', 100, 0, 100],
        ['75', null, 4, null],
        ['9001', 106, 6, 100],
      ]);
      expect([await shop.all('/stock/unmatched'), await shop.findings()]).toEqual([[], []]);

      const count = await shop.does('/stock/counts', {
        lines: [{ sku: 'DATES-1KG', location: 'فرع جدة', quantity: 90 }],
      });
      expect(count).toMatchObject({ state: 'compared', differences: [{ expected: 106, quantity: 90 }] });
      expect(await shop.does('/stock/anchor')).toEqual({ changes: [] });

      await shop.does('', { stock_owner: 'ledger' }, 'PATCH');
      const reserve = () =>
        shop.send('/reservations', { lines: [{ item: '75', location: '500200', quantity: 1_000 }] });
      expect((await reserve()).status).toBe(201);
      await shop.does('/stock/policy', { unlimited: 'refuse' }, 'PUT');
      expect((await reserve()).body.code).toBe('unlimited_item');
    },
  );

  it.concurrent(
    'keep a remainder unexplained while orders cannot be swept, so a late order deducts once',
    async () => {
      const { store, shop } = await pushingShop([DATES], {});
      world.hooks.set(store.id, ({ path }) => (path.startsWith('/orders') ? 'server_error' : undefined));
      const announce = jest.spyOn(store, 'announce').mockImplementationOnce(() => undefined);
      store.place({ lines: linesOf([DATES, 4]) });
      await shop.reaches('9001', { on_hand: 100, reserved: 0, unexplained: -4, available: 96 }, MAIN_BRANCH);
      const reads = world.callsOf(store, '/products/quantities').length;
      await until(() =>
        expect(world.callsOf(store, '/products/quantities').length).toBeGreaterThan(reads + 3),
      );
      store.announce(...announce.mock.calls[0]);
      await shop.reaches('9001', { on_hand: 100, reserved: 4, unexplained: 0, available: 96 }, MAIN_BRANCH);
      expect((await shop.all('/stock/movements', 'item=9001')).map(({ reason }) => reason)).toEqual([
        'reservation',
        'anchor',
      ]);
      world.hooks.delete(store.id);
    },
  );
});

describe('a push', () => {
  it.concurrent('starts with the switch, after a preview, and waits while writes are paused', async () => {
    const { store, shop, receive, pushed, inSalla } = await pushingShop([DATES], { stock_owner: 'ledger' });
    await receive(10);
    const set = (...flags) => world.sanad.cli('stores', 'set', store.id, ...flags);
    expect((await set('--on', 'stock', '--preview')).stdout).toMatch(
      /differ from Salla's now.*: 1\.\nNothing was changed/,
    );
    expect((await shop.get('')).automation.stock).toBe(false);

    await shop.does('', { automation: { stock: true }, writes_paused: true }, 'PATCH');
    await receive(5);
    await receive(-2);
    await shop.reaches('9001', { salla: { to_push: 3, difference: -10 } }, MAIN_BRANCH);
    await setTimeout(1_500);
    expect(world.callsOf(store, BULK)).toEqual([]);
    await set('--resume-writes');
    await pushed('confirmed');
    expect(store.stock.accepted).toEqual([
      { identifer_type: 'id', identifer: '9001', quantity: 3, mode: 'increment', branch: '500100' },
    ]);

    expect((await shop.cli('stock', 'push', '--yes')).stdout).toMatch(/9001 +500100 +\+10/);
    await pushed('confirmed', 'confirmed');
    await until(async () => expect([inSalla(), await shop.findings()]).toEqual([113, []]));
  });

  it.concurrent('is alone in flight, is never sent again, and is a finding past its deadline', async () => {
    const { store, shop, receive, pushed, inSalla } = await pushingShop();
    store.stock.queueMs = Infinity;
    await receive(10);
    await pushed('accepted');
    await receive(1);
    await until(async () =>
      expect(await shop.findings()).toMatchObject([{ kind: 'push_overdue' }, { kind: 'stock_difference' }]),
    );
    await pushed('accepted_unverified', 'accepted');
    const [first, second] = world.callsOf(store, BULK);
    expect(second.at - first.at).toBeGreaterThan(11_000);
    store.stock.runQueue();
    await until(async () => expect(await shop.findings()).toEqual([]));
    expect([inSalla(), store.stock.accepted.map(({ quantity }) => quantity)]).toEqual([111, [10, 1]]);
  });

  it.concurrent.each([
    ['reply_lost', 'confirmed', 1, 110],
    ['server_error', 'exception', 1, 100],
    ['rate_limited', 'confirmed', 2, 110],
  ])('that meets %s ends %s after %i call', async (fault, state, calls, quantity) => {
    const { store, receive, pushed, inSalla } = await pushingShop();
    world.hooks.set(store.id, ({ path }) =>
      path === BULK && world.hooks.delete(store.id) ? fault : undefined,
    );
    await receive(10);
    await pushed(state);
    expect([world.callsOf(store, BULK).length, inSalla()]).toEqual([calls, quantity]);
  });

  it.concurrent(
    'that Salla refuses for one row is sent again without it, and an anchor settles the rest',
    async () => {
      const { store, shop, pushed, inSalla } = await pushingShop([DATES, COFFEE]);
      store.stock.products.pop();
      const lines = ['9001', '9002'].map((item) => ({ item, quantity: 90 }));
      await shop.does('/stock/counts', { lines });
      await pushed('rejected', 'confirmed');
      expect([inSalla(), await shop.findings()]).toMatchObject([
        90,
        [{ kind: 'push_rejected', subject: 'stock:500100:9002' }, {}],
      ]);
      expect((await shop.cli('stock', 'anchor', '--yes')).stdout).toMatch(/9002 +500100 +\+10\nAnchored/);
      expect([await shop.does('/stock/anchor'), await shop.findings()]).toEqual([{ changes: [] }, []]);
    },
  );
});

describe('a crash', () => {
  it('as a push leaves never has it sent twice', async () => {
    const { store, receive, pushes, pushed, inSalla } = await pushingShop();
    world.hooks.set(store.id, ({ path }) => void (path === BULK && world.sanad.process.stop('SIGKILL')));
    await receive(10);
    await world.sanad.process.exited;
    world.hooks.delete(store.id);
    await world.sanad.start();
    await pushed('confirmed');
    expect([(await pushes())[0].detail, inSalla()]).toEqual([
      expect.stringContaining('stopped before the answer'),
      110,
    ]);
    expect(store.stock.accepted).toHaveLength(1);
  });
});
