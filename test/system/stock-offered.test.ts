import { MAIN_BRANCH } from '@sanad/salla-simulator';
import { COFFEE, DATES, JEDDAH, RIYADH, until } from '../support/relocation';
import { daysAgo, World } from '../support/salla';
import { Shop } from '../support/stock';

const ITEM = String(DATES.id);
const PUSHING = { stock_owner: 'ledger', automation: { stock: true } };

let world;
beforeAll(async () => {
  const env = {
    SANAD_SWEEP_SECONDS: '2',
    SANAD_STOCK_SWEEP_SECONDS: '1',
    SANAD_PUSH_DEADLINE_SECONDS: '12',
    SANAD_RELOCATION_SETTLE_SECONDS: '20',
  };
  world = await World.start({ pageCacheSeconds: 1.5, env });
});
afterEach(() => world.uninstallStores());

/** A connected store, and what its checkout offers of dates. */
class Storefront extends Shop {
  store;

  static async with(quantities, settings, { readings = {}, before = undefined } = {}) {
    const store = world.addStore({
      readings: { stockTakenAt: 'creation', cancelledOrder: 'restocks', ...readings },
    });
    store.branches = store.branches.slice(0, quantities.length);
    store.stock.queueMs = 300;
    for (const [index, { id }] of store.branches.entries()) store.stock.set(DATES, id, quantities[index]);
    before?.(store);
    const shop = Object.assign(new Storefront(world.sanad, store.id), { store });
    const body = { id: store.id, name: 'A', stock_owner: settings.stock_owner };
    await world.sanad.api('/v1/stores', { method: 'POST', body });
    await shop.does('', settings, 'PATCH');
    await store.install();
    await shop.sweeps(3);
    return shop;
  }

  offers(location = RIYADH) {
    return this.store.stock.quantityOf(DATES, location);
  }

  sells(quantity, status = 'in_progress') {
    const lines = [{ id: this.store.orders.size + 1, product: DATES, quantity }];
    return this.store.place({ status, paymentMethod: 'mada', namesBranch: true, lines });
  }

  cancels(order) {
    this.store.change(order, {
      status: 'canceled',
      updatedAt: Math.max(Date.now(), order.updatedAt + 1_000),
    });
  }

  shows(expected, location = RIYADH) {
    return until(async () => expect(await this.level(ITEM, location)).toMatchObject(expected));
  }

  async sweeps(count) {
    const lastSweep = 'SELECT swept_at FROM store_copies WHERE store_id = $1';
    for (let done = 0; done < count; done++) {
      const since = Date.now();
      await until(async () => {
        const [row] = await this.sanad.sql('inventory', lastSweep, [this.id]);
        expect(row?.swept_at?.getTime() ?? 0).toBeGreaterThan(since);
      });
    }
  }

  reports(...kinds) {
    return until(async () => {
      const findings = await this.findings();
      expect(findings.map(({ kind }) => kind)).toEqual(kinds);
      return findings;
    });
  }

  /** Ships 2 of 10, and opens their return. */
  static async withReturn() {
    const shop = await Storefront.with([10], PUSHING);
    const order = shop.sells(2, 'shipped');
    await shop.shows({ on_hand: 8, salla: { quantity: 8 } });
    const { id } = await shop.orders(order, 'returns');
    await shop.does(`/returns/${id}/approve`);
    const inspect = async () => {
      await shop.does(`/returns/${id}/receive`, { location: RIYADH });
      await shop.does(`/returns/${id}/inspect`, { lines: [{ id: '1', restock: 2 }] });
      await shop.shows({ on_hand: 10 });
    };
    return { shop, order, inspect };
  }

  async endsWith(quantity) {
    await this.shows({ on_hand: quantity, salla: { quantity, difference: 0, to_push: 0 } });
    await this.sweeps(2);
    expect(this.offers()).toBe(quantity);
    await this.reports();
  }
}

describe('units that Salla restocks by itself', () => {
  it.concurrent.each([
    ['has', true],
    ['has not', false],
  ])('are not pushed again at the inspection, if a sweep %s seen them', async (_, isSeen) => {
    const { shop, inspect } = await Storefront.withReturn();
    if (isSeen) {
      shop.store.stock.set(DATES, MAIN_BRANCH, 10);
      await shop.shows({ salla: { quantity: 10 } });
    } else {
      world.hooks.set(shop.id, ({ path }) => (path === '/products/quantities' ? 'rate_limited' : undefined));
      shop.store.stock.set(DATES, MAIN_BRANCH, 10);
    }
    await inspect();
    world.hooks.delete(shop.id);
    await shop.shows({ salla: { to_push: 0 } });
    expect(shop.store.stock.accepted).toEqual([]);
    await shop.endsWith(10);
  });

  it.concurrent('are taken off sale again, if Sanad has pushed them already', async () => {
    const { shop, order, inspect } = await Storefront.withReturn();
    await inspect();
    await shop.shows({ salla: { quantity: 10, to_push: 0 } });
    shop.cancels(order);
    expect(shop.offers()).toBe(12);
    await until(async () => expect([shop.offers(), ...(await shop.findings())]).not.toEqual([12]));
    expect(shop.offers()).toBe(10);
    await shop.endsWith(10);
  });

  it.concurrent('are off sale, with a finding, until the parcel is back on the shelf', async () => {
    const { shop, order, inspect } = await Storefront.withReturn();
    shop.cancels(order);
    await until(async () => expect(await shop.findings()).not.toEqual([]));
    const [{ detail }] = await shop.findings();
    expect(detail).toMatch(new RegExp(`2 of "تمر سكري ١ كجم" at .* order ${order.id}`));
    await until(() => expect(shop.offers()).toBe(8));
    await inspect();
    await shop.endsWith(10);
  });
});

it.concurrent('keeps the units of an order reserved that has been in progress for 31 days', async () => {
  const lines = [{ id: 1, product: DATES, quantity: 2 }];
  let order;
  const shop = await Storefront.with([8], PUSHING, {
    before: (store) => {
      order = store.addPast(daysAgo(31), { status: 'in_progress', lines, updatedAt: daysAgo(31) });
      store.addPast(daysAgo(60), { status: 'completed', lines });
    },
  });
  await until(async () => expect((await shop.get(`/stock/orders/${order.id}`)).totals).toHaveLength(1));
  await shop.does('/stock/counts', { lines: [{ item: ITEM, quantity: 10 }] });
  await shop.sweeps(2);
  expect((await shop.get(`/orders/${order.id}`)).activity).toBe('dormant');
  expect(await shop.level(ITEM, RIYADH)).toMatchObject({ on_hand: 10, reserved: 2, available: 8 });
  expect(shop.offers()).toBe(8);
  await shop.reports('stock_held_long');
  const again = { order_id: String(order.id), lines: [{ item: ITEM, location: RIYADH, quantity: 2 }] };
  expect((await shop.send('/reservations', again)).body.code).toBe('held_by_order');
  shop.cancels(order);
  await shop.endsWith(10);
});

it.concurrent('does not confirm a dropped push by a sale whose webhook was lost', async () => {
  const shop = await Storefront.with([10], PUSHING);
  const states = async () => (await shop.all('/stock/pushes')).map(({ state }) => state);
  shop.store.stock.queueMs = Infinity;
  world.hooks.set(shop.id, ({ path }) => (path.startsWith('/orders') ? 'server_error' : undefined));
  await shop.does('/stock/movements', { item: ITEM, location: RIYADH, delta: -1, reason: 'damage' });
  await until(async () => expect(await states()).toEqual(['reconciling']));
  jest.spyOn(shop.store, 'sendWebhook').mockImplementation(() => undefined);
  shop.sells(1);
  await shop.shows({ salla: { quantity: 9, to_push: 0 } });
  await shop.sweeps(1);
  expect(await states()).toEqual(['reconciling']);
  world.hooks.delete(shop.id);
  await until(async () => expect(await states()).toEqual(['accepted_unverified']));
  await shop.shows({ available: 8, salla: { quantity: 9, difference: 1 } });
  await shop.reports('push_overdue', 'stock_difference');
});

describe('a relocation', () => {
  const relocate = async (shop, order) => {
    const body = { source: RIYADH, destination: JEDDAH, reason: 'Riyadh is out' };
    const { id } = await shop.does(`/orders/${order.id}/relocations`, body);
    await until(async () => {
      const { moved, state, detail } = await shop.get(`/relocations/${id}`);
      expect(moved ?? `${state}: ${detail}`).toBe(true);
    });
  };

  it.concurrent('of an oversold order leaves the alert standing while Salla offers too many', async () => {
    const shop = await Storefront.with([1, 6], {}, { readings: { relocationMoves: 'claim' } });
    const order = shop.sells(3);
    await shop.shows({ on_hand: 1, short: 2, salla: { quantity: 0 } });
    await relocate(shop, order);
    await shop.shows({ reserved: 0, salla: { quantity: 3 } });
    const expected = { on_hand: 1, available: 1, salla: { quantity: 3, difference: 2 } };
    expect(await shop.level(ITEM, RIYADH)).toMatchObject(expected);
    const unchecked = `SELECT FROM balances WHERE store_id = $1 AND allowances @> '[{"checked": false}]'`;
    await until(async () => expect(await world.sanad.sql('inventory', unchecked, [shop.id])).toEqual([]));
    expect(await shop.level(ITEM, RIYADH)).toMatchObject(expected);
    expect(await shop.findings()).toMatchObject([
      { kind: 'stock_shortage', detail: expect.stringContaining('Salla offers 2 more') },
    ]);
    expect((await shop.cli('stock')).stdout).toMatch(/500100 +1 +0 +1 +Salla differs by \+2/);
    shop.store.stock.set(DATES, MAIN_BRANCH, 1);
    await shop.endsWith(1);
  });

  it.concurrent('that Salla books the other way round is corrected at both branches', async () => {
    const shop = await Storefront.with([10, 10], PUSHING, { readings: { relocationMoves: 'stock' } });
    const order = shop.sells(3);
    await shop.shows({ reserved: 3, salla: { quantity: 7 } });
    await relocate(shop, order);
    await until(async () =>
      expect([shop.offers(JEDDAH), ...(await shop.findings())].slice(0, 2)).not.toEqual([13]),
    );
    await until(() => expect([shop.offers(RIYADH), shop.offers(JEDDAH)]).toEqual([10, 7]));
    await shop.endsWith(10);
  });
});

it.concurrent('names a quantity that is fractional or unreadable, and never takes it for 0', async () => {
  const shop = await Storefront.with([13], {}, { before: ({ stock }) => stock.set(COFFEE, MAIN_BRANCH, 7) });
  shop.store.stock.set(DATES, MAIN_BRANCH, 12.5);
  shop.store.stock.set(COFFEE, MAIN_BRANCH, 'n/a');
  await shop.sweeps(4);
  expect(await shop.all('/stock')).toMatchObject([
    { available: 12, salla: { quantity: 12, quantity_as_sent: '12.5' } },
    { available: 7, salla: { quantity: 7, quantity_as_sent: 'n/a' } },
  ]);
  const [{ detail }] = await shop.reports('stock_unreadable');
  expect(detail).toMatch(/9001 has "12\.5".*9002 has "n\/a"/);
  expect((await shop.cli('stock')).stdout).toContain('Salla gives "12.5"');
  for (const product of [DATES, COFFEE]) shop.store.stock.set(product, MAIN_BRANCH, 12);
  await shop.endsWith(12);
});
