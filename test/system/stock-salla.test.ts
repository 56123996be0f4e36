import { CATALOGUE, MAIN_BRANCH, Random } from '@sanad/salla-simulator';
import { eventually, sized } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { Client } from 'pg';
import { itAtLength } from '../support/long';
import { daysAgo, TIMEOUT_MS, World } from '../support/salla';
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
afterEach(() => world.uninstallStores());

/** Not too often: many wait at once, on the cores that they wait for. */
const until = (check) => eventually(() => setTimeout(300).then(check), TIMEOUT_MS);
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
  const PRODUCTS = [DATES, COFFEE, OUD];
  const BRANCHES = [MAIN_BRANCH, JEDDAH];
  const LIMIT_MS = sized(240_000, 1_200_000);
  const isOpen = ({ status }) => ['payment_pending', 'under_review', 'in_progress'].includes(status);

  /** It has open orders, and its webhooks come twice, seconds late, or never. */
  class BusyStore {
    /** What the dashboard and receipts have added, by balance. */
    added = new Map();

    constructor(seed, readings) {
      const store = (this.store = storeWith(PRODUCTS, { readings, quantity: 5_000 }));
      const random = (this.random = new Random(seed));
      this.shop = new Shop(world.sanad, store.id);
      const past = (days, status, branch) =>
        store.addPast(daysAgo(days), { status, branch, lines: linesOf([DATES, 2], [OUD, 1]) });
      for (const branch of BRANCHES)
        for (const status of ['under_review', 'in_progress', 'delivered', 'canceled'])
          past(2, status, branch);
      past(200, 'delivered', MAIN_BRANCH);
      const sendWebhook = store.sendWebhook.bind(store);
      store.sendWebhook = (...event) => {
        for (let copies = random.pick([0, 1, 1, 2]); copies > 0; copies--)
          void setTimeout(random.pick([0, 0, 2_500])).then(() => sendWebhook(...event));
      };
    }

    async trade(happenings, { editsAt = [], receiptsAt = [] } = {}) {
      const { store, shop, random, added } = this;
      for (let left = happenings; left > 0; left--) {
        await setTimeout(200);
        const [product, branch] = [random.pick(PRODUCTS), random.pick(BRANCHES)];
        const order = random.pick([...store.orders.values()].filter(({ placedAt }) => placedAt > daysAgo(5)));
        const place = { item: itemOf(product), location: String(branch) };
        const add = (units) =>
          added.set(`${branch} ${product.id}`, (added.get(`${branch} ${product.id}`) ?? 0) + units) && units;
        await random.pick([
          () => store.place({ branch, lines: linesOf([product, 1 + random.below(3)]) }),
          () => store.place({ branch, lines: linesOf([product, 1], [DATES, 2]), status: 'payment_pending' }),
          () =>
            isOpen(order) &&
            store.change(order, { status: random.pick(['in_progress', 'shipped', 'shipped']) }),
          () => isOpen(order) && store.change(order, { status: 'canceled' }),
          () =>
            editsAt.includes(branch) &&
            store.stock.set(product, branch, store.stock.quantityOf(product, branch) + add(7)),
          () =>
            receiptsAt.includes(branch) &&
            shop.does('/stock/movements', { ...place, delta: add(5), reason: 'receipt' }),
        ])();
      }
    }

    /** Connects in mid-trade, and trades on. */
    async connect(settings, doings = undefined) {
      await Promise.all([
        setTimeout(500).then(() => connect(this.store, settings)),
        this.trade(sized(20, 100), doings),
      ]);
    }

    /** Until every balance holds exactly its open orders, and passes the check. */
    endsWith(check) {
      const { store, shop, added } = this;
      return until(async () => {
        const levels = await shop.all('/stock');
        // Until then, a dashboard edit could be taken for an error of the anchor's.
        const inDoubt = 'SELECT item FROM balances WHERE store_id = $1 AND anchor_doubt > 0';
        expect([levels.length, await world.sanad.sql('inventory', inDoubt, [store.id])]).toEqual([6, []]);
        for (const level of levels) {
          const [product, branch] = [
            PRODUCTS.find(({ id }) => id === Number(level.item)),
            Number(level.location),
          ];
          const orders = [...store.orders.values()].filter(
            (order) => order.branch === branch && isOpen(order),
          );
          const lines = orders.flatMap((order) => order.lines.filter((line) => line.product === product));
          expect(level).toMatchObject({
            reserved: lines.reduce((sum, line) => sum + line.quantity, 0),
            short: 0,
            unexplained: 0,
          });
          const movements = await shop.all('/stock/movements', `item=${level.item}&location=${branch}`);
          const sumOf = (reason) =>
            movements.reduce((sum, movement) => sum + (movement.reason === reason ? movement.delta : 0), 0);
          const inSalla = store.stock.quantityOf(product, branch);
          check({ ...level, inSalla, sumOf, added: added.get(`${branch} ${product.id}`) ?? 0 });
        }
      });
    }
  }

  const MORE = sized(40, 500);

  it.concurrent(
    "ends equal to Salla's under salla, with exactly the dashboard's edits labelled outside",
    async () => {
      const busy = new BusyStore(1, TIDY);
      const isExact = ({ available, inSalla, sumOf, added }) =>
        expect([available, sumOf('outside_adjustment')]).toEqual([inSalla, added]);
      await busy.connect({});
      await busy.endsWith(isExact);
      await busy.trade(MORE, { editsAt: BRANCHES });
      await busy.endsWith(isExact);
      expect([busy.added.size > 0, await busy.shop.findings(), world.callsOf(busy.store, BULK)]).toEqual([
        true,
        [],
        [],
      ]);
      await busy.shop.reconciles();
    },
    LIMIT_MS,
  );

  it.concurrent(
    "pushes each receipt once under ledger, and reports exactly the dashboard's edits",
    async () => {
      const busy = new BusyStore(3, TIDY);
      const isExact = ({ location, available, inSalla, salla, added }) => {
        const outside = location === String(JEDDAH) ? added : 0;
        expect([inSalla - available, salla?.difference, salla?.to_push]).toEqual([outside, outside, 0]);
      };
      await busy.connect(PUSHING);
      await busy.endsWith(isExact);
      await busy.trade(MORE, { editsAt: [JEDDAH], receiptsAt: [MAIN_BRANCH] });
      await busy.endsWith(isExact);
      const [receipts, edits] = BRANCHES.map((branch) =>
        [...busy.added].filter(([key]) => key.startsWith(branch)),
      );
      expect(Math.min(receipts.length, edits.length)).toBeGreaterThan(0);
      const pushed = busy.store.stock.accepted.reduce((sum, { quantity }) => sum + quantity, 0);
      expect(pushed).toBe(receipts.reduce((sum, [, units]) => sum + units, 0));
      expect((await busy.shop.findings()).map(({ kind }) => kind)).toEqual(
        edits.map(() => 'stock_difference'),
      );
      await busy.shop.reconciles();
    },
    LIMIT_MS,
  );

  it.concurrent.each(
    [
      ['ledger', PUSHING, BRANCHES],
      ['salla', {}, []],
    ].slice(0, sized(1, 2)),
  )(
    'is equal or reports the difference under %s, if Salla takes stock at payment and keeps it on a cancellation',
    async (owner, settings, receiptsAt) => {
      const busy = new BusyStore(2, {});
      await busy.connect(settings, { editsAt: BRANCHES });
      // A receipt needs its branch to be known.
      await until(async () => expect(await busy.shop.all('/stock')).toHaveLength(6));
      await busy.trade(MORE, { editsAt: BRANCHES, receiptsAt });
      await busy.endsWith(({ available, inSalla, salla }) => {
        expect([salla.difference, salla.to_push]).toEqual([inSalla - available, 0]);
        if (owner === 'salla') expect(available).toBe(inSalla);
      });
      await busy.shop.reconciles();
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
        new RegExp(`${(await shop.get(`/orders/${id}`)).reference} +5 +TWIN .* several items`),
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
      const sendWebhook = jest.spyOn(store, 'sendWebhook').mockImplementationOnce(() => undefined);
      store.place({ lines: linesOf([DATES, 4]) });
      await shop.reaches('9001', { on_hand: 100, reserved: 0, unexplained: -4, available: 96 }, MAIN_BRANCH);
      const reads = world.callsOf(store, '/products/quantities').length;
      await until(() =>
        expect(world.callsOf(store, '/products/quantities').length).toBeGreaterThan(reads + 3),
      );
      store.sendWebhook(...sendWebhook.mock.calls[0]);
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
    await pushed('reconciling');
    await receive(1);
    await until(async () =>
      expect(await shop.findings()).toMatchObject([{ kind: 'push_overdue' }, { kind: 'stock_difference' }]),
    );
    await pushed('accepted_unverified', 'reconciling');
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
    'that Salla refuses for a deleted product is sent again without it, and an anchor settles the rest',
    async () => {
      const { store, shop, pushed, inSalla } = await pushingShop([DATES, COFFEE]);
      store.stock.products.pop();
      await shop.does('/stock/counts', { lines: ['9001', '9002'].map((item) => ({ item, quantity: 110 })) });
      await pushed('rejected', 'confirmed');
      await shop.reaches('9002', { salla: { quantity: 0, difference: -110 } }, MAIN_BRANCH);
      expect([inSalla(), await shop.findings()]).toMatchObject([
        110,
        [{ kind: 'push_rejected', subject: 'stock:500100:9002' }, {}],
      ]);
      const expected_changes = [{ item: '9002', location: String(MAIN_BRANCH), delta: -100 }];
      expect((await shop.send('/stock/anchor', { expected_changes })).body.code).toBe('facts_changed');
      expect((await shop.cli('stock', 'anchor', '--yes')).stdout).toMatch(/9002 +500100 +-110\nAnchored/);
      expect([await shop.does('/stock/anchor'), await shop.findings()]).toEqual([{ changes: [] }, []]);
    },
  );

  it.concurrent('is not made for a return that Salla has restocked by itself', async () => {
    const { store, shop, pushes, inSalla } = await pushingShop();
    const order = store.place({ status: 'shipped', lines: linesOf([DATES, 2]) });
    await shop.reaches('9001', { on_hand: 98, salla: { quantity: 98 } }, MAIN_BRANCH);
    store.change(order, { status: 'canceled', updatedAt: order.updatedAt + 1_000 });
    await shop.reaches('9001', { on_hand: 98, salla: { quantity: 100 } }, MAIN_BRANCH);
    const back = { item: '9001', location: '500100', delta: 2, reason: 'return', order_id: String(order.id) };
    expect(await shop.does('/stock/movements', back)).toMatchObject({
      quantity_after: 100,
      salla_applies: true,
    });
    await shop.reaches('9001', { salla: { difference: 0, to_push: 0 } }, MAIN_BRANCH);
    expect([inSalla(), await pushes()]).toEqual([100, []]);
  });
});

describe('a sweep', () => {
  it.concurrent(
    'goes on past a branch that keeps failing, and keeps a receipt that came before its page',
    async () => {
      const store = storeWith([DATES]);
      world.hooks.set(store.id, ({ query }) =>
        query.branch === String(MAIN_BRANCH) ? 'server_error' : undefined,
      );
      const shop = await connect(store, PUSHING);
      await until(() => expect(world.callsOf(store, '/products/quantities')).not.toEqual([]));
      await shop.does('/stock/movements', {
        item: '9001',
        location: String(JEDDAH),
        delta: 5,
        reason: 'receipt',
      });
      await shop.reaches('9001', { on_hand: 105, salla: { to_push: 5 } }, JEDDAH);
      expect(await shop.findings()).toMatchObject([{ kind: 'stock_unreadable', subject: 'branch:500100' }]);
      world.hooks.delete(store.id);
      await until(async () =>
        expect([store.stock.quantityOf(DATES, JEDDAH), await shop.findings()]).toEqual([105, []]),
      );
    },
  );
});

describe('while the orders service is held up', () => {
  itAtLength('an order that it has yet to pass on is not taken for a dashboard edit', async () => {
    const { store, shop } = await pushingShop([DATES], {});
    const holder = new Client(world.sanad.databaseUrl('orders'));
    await holder.connect();
    try {
      await holder.query('BEGIN; LOCK TABLE inbox IN EXCLUSIVE MODE');
      store.place({ lines: linesOf([DATES, 2]) });
      // Past the list's lag, so that backfill counts the order as read; and then two more reads of the stock.
      const passed = new Date(Date.now() + 4_000).toISOString();
      await until(async () => expect((await shop.get('/sync')).swept_through > passed).toBe(true));
      for (let reads = 0; reads < 2; reads++) {
        const since = new Date().toISOString();
        await until(async () => expect((await shop.all('/stock'))[0].salla.read_at > since).toBe(true));
      }
    } finally {
      await holder.end();
    }
    await shop.reaches('9001', { on_hand: 100, reserved: 2, unexplained: 0 }, String(MAIN_BRANCH));
    const reasons = (await shop.all('/stock/movements', 'item=9001')).map(({ reason }) => reason);
    expect(reasons).toEqual(['reservation', 'anchor']);
  });
});

describe('a list whose pages drift', () => {
  /** The simulator's second page leaves out the 61st row. */
  const withRow61 = (product) => [
    ...Array.from({ length: 60 }, (_, index) => ({
      id: index + 1,
      sku: `S${index}`,
      name: 'صنف',
      halalas: 100,
    })),
    product,
    DATES,
  ];
  const sweeps = async (shop, count) => {
    for (let done = 0; done < count; done++) {
      const since = new Date().toISOString();
      await until(async () =>
        expect((await shop.level('9001', MAIN_BRANCH)).salla.read_at > since).toBe(true),
      );
    }
  };

  it.concurrent('does not count a new digital product that the product list skips as goods', async () => {
    const ebook = { id: 74, sku: 'BOOK', name: 'كتاب', halalas: 100, type: 'digital' };
    const store = storeWith(withRow61(ebook).slice(0, 60), { oneBranch: true });
    const shop = await connect(store);
    await shop.reaches('1', { on_hand: 100 }, MAIN_BRANCH);
    for (const product of [ebook, DATES]) store.stock.set(product, MAIN_BRANCH, 100);
    await shop.reaches('9001', { on_hand: 100 }, MAIN_BRANCH);
    expect(await shop.level('74', MAIN_BRANCH)).toBeUndefined();
  });

  it.concurrent('finds a skipped bundle that has no quantity of its own', async () => {
    const components = [{ product: DATES, quantity: 2 }];
    const gift = { id: 73, sku: 'GIFT', name: 'هدية', halalas: 100, type: 'group_products', components };
    const readings = { ...TIDY, quantitiesListBundles: false };
    const store = storeWith(withRow61(gift), { oneBranch: true, readings });
    const shop = await connect(store);
    await shop.reaches('9001', { on_hand: 100 }, MAIN_BRANCH);
    store.place({ status: 'in_progress', branch: MAIN_BRANCH, lines: linesOf([gift, 3]) });
    await shop.reaches('9001', { on_hand: 100, reserved: 6 }, MAIN_BRANCH);
  });

  it.concurrent('does not take a row that the quantities skip for a deleted product', async () => {
    const store = storeWith(withRow61(COFFEE), { oneBranch: true });
    const shop = await connect(store);
    await shop.reaches(itemOf(COFFEE), { on_hand: 100 }, MAIN_BRANCH);
    store.readings.driftingLists = ['quantities'];
    await sweeps(shop, 4);
    expect(await shop.level(itemOf(COFFEE), MAIN_BRANCH)).toMatchObject({ available: 100 });
  });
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
