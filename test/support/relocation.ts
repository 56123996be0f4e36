import { CATALOGUE, MAIN_BRANCH, sharesOf } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { daysAgo, TIMEOUT_MS } from './salla';
import { Shop } from './stock';

export const [RIYADH, JEDDAH, DAMMAM] = [String(MAIN_BRANCH), '500200', '500300'];
export const [DATES, COFFEE] = CATALOGUE;
export const WATER = { id: 75, sku: 'WATER', name: 'ماء', halalas: 100, unlimited: true };

export const QUICK = {
  SANAD_RELOCATION_SETTLE_SECONDS: '6',
  SANAD_SALLA_TIMEOUT_SECONDS: '2',
  SANAD_SWEEP_SECONDS: '30',
  SANAD_STOCK_SWEEP_SECONDS: '5',
};

const UNDER_WAY = ['prepared', 'sending', 'accepted', 'unknown', 'reconciling'];

/** Not too often: many wait at once, on the cores that they wait for. */
export const until = (check) => eventually(() => setTimeout(300).then(check), TIMEOUT_MS);

/** Where the simulator has an order's units. */
export const truthOf = (order) =>
  sharesOf(order)
    .map(({ line, branch, quantity }) => `${line.id}×${quantity} at ${branch}`)
    .sort();

/** A connected store of three branches, with open orders at the first. */
export class Mover extends Shop {
  constructor(
    public world,
    public store,
  ) {
    super(world.sanad, store.id);
  }

  /** Each order is a list of `[product, quantity]`, whose line ids count from 1. */
  static async with(
    world,
    orders,
    { units = 100, settings = {}, scopes = undefined, before = undefined, ...options } = {},
  ) {
    const store = world.addStore({ ...options, readings: { relocationMoves: 'claim', ...options.readings } });
    store.branches.push({
      ...store.branches[0],
      id: Number(DAMMAM),
      is_default: false,
      city: { name: 'الدمام', name_en: 'Dammam' },
    });
    for (const product of [DATES, COFFEE, WATER])
      for (const { id } of store.branches) store.stock.set(product, id, units);
    const mover = new Mover(world, store);
    const placed = orders.map((pairs, at) => {
      const lines = pairs.map(([product, quantity], place) => ({ id: place + 1, product, quantity }));
      return store.addPast(daysAgo(1) + at * 1_000, { status: 'in_progress', paymentMethod: 'mada', lines });
    });
    before?.(store, placed);
    await world.sanad.api('/v1/stores', { method: 'POST', body: { id: store.id, name: 'A' } });
    await mover.does('', settings, 'PATCH');
    await store.install(scopes);
    await until(async () => {
      expect((await world.orders(store)).filter(({ complete }) => complete)).toHaveLength(placed.length);
      expect(await mover.all('/stock')).toHaveLength(9);
      const isLocated =
        store.readings.branchShownBy === 'nothing' || (await mover.all('/stock/unmatched')).length === 0;
      expect([isLocated, (await mover.get(`/stock/orders/${placed.at(-1).id}`)).lines[0].item]).toEqual([
        true,
        expect.any(String),
      ]);
    });
    return [mover, ...placed];
  }

  ask(order, body = {}, headers = {}) {
    const move = { source: RIYADH, destination: JEDDAH, reason: 'closer', ...body };
    return this.send(`/orders/${order.id}/relocations`, move, 'POST', headers);
  }

  async start(order, body = {}) {
    const reply = await this.ask(order, body);
    expect(reply).toMatchObject({ status: 201 });
    return reply.body;
  }

  async relocate(order, body = {}) {
    return this.outcome(await this.start(order, body));
  }

  outcome({ id }) {
    return until(async () => {
      const relocation = await this.get(`/relocations/${id}`);
      expect(UNDER_WAY.includes(relocation.state) && relocation).toBe(false);
      return relocation;
    });
  }

  comesTo({ id }, expected) {
    return until(async () => {
      const relocation = await this.get(`/relocations/${id}`);
      expect(relocation).toMatchObject(expected);
      return relocation;
    });
  }

  fix({ id }, name, body = {}) {
    return this.send(`/relocations/${id}/${name}`, { reason: 'looked', actor: 'Operator', ...body });
  }

  /** The relocate calls that have reached Salla. */
  sent(order = undefined) {
    const path = new RegExp(`^/orders/${order?.id ?? '\\d+'}/inventory/relocate$`);
    return this.world.callsOf(this.store).filter((call) => path.test(call.path));
  }

  /** Each is for one relocate call, in turn: a fault, or a function that may give one. */
  meets(...mishaps) {
    this.world.hooks.set(this.id, ({ path }) => {
      const mishap = path.endsWith('/relocate') ? mishaps.shift() : undefined;
      return typeof mishap === 'function' ? mishap() : mishap;
    });
  }

  /** Until each branch's holders are these, as `kind×units`. */
  holds(item, expected) {
    return until(async () => {
      for (const [branch, holders] of Object.entries(expected)) {
        const holds = await this.all('/stock/holds', `item=${item}&location=${branch}`);
        expect([
          branch,
          ...holds.map(({ reference, quantity }) => `${reference.split(':')[0]}×${quantity}`).sort(),
        ]).toEqual([branch, ...holders]);
      }
    });
  }

  async findings() {
    const text = 'SELECT kind FROM standing_findings WHERE store_id = $1 ORDER BY 1';
    return (await this.sanad.sql('orders', text, [this.id])).map(({ kind }) => kind);
  }
}
