import { eventually } from '@sanad/testing';
import { Channel } from './placement';
import { COFFEE, DATES, JEDDAH, RIYADH, until } from './relocation';

export const units = (quantities) => Object.entries(quantities).map(([id, quantity]) => ({ id, quantity }));

export const NEW_ADDRESS = {
  address: {
    ...{ city: 'Jeddah', district: 'Salamah', street: 'Sari', line: '7 Sari Street', postal_code: '23525' },
    ...{ short_address: 'jesa ١٢٣٤', building_number: '1234', additional_number: '5678' },
  },
  coordinates: { lat: 21.5, lng: 39.1 },
};

/** A store with its fulfillment switch on, whose warehouses the test plays by hand. */
export class Depot extends Channel {
  world;
  store;

  /** With no Salla behind it: 10 of `dates` at each location. */
  static async ofChannel(sanad, { policy = {}, locations = ['main'] } = {}) {
    const depot = new Depot(sanad, (await Channel.open(sanad, { locations })).id);
    for (const location of locations)
      await depot.does('/stock/movements', { item: 'dates', location, delta: 10, reason: 'receipt' });
    return depot.switchedOn({}, policy);
  }

  /** Connected to the simulator: 10 of dates and of coffee at each of two branches. */
  static async ofSalla(world, { policy = {}, automation = {}, before = undefined, ...options } = {}) {
    const store = world.addStore({ ...options, readings: { relocationMoves: 'claim', ...options.readings } });
    for (const product of [DATES, COFFEE])
      for (const branch of [RIYADH, JEDDAH]) store.stock.set(product, Number(branch), 10);
    before?.(store);
    await world.connect(store);
    const depot = Object.assign(new Depot(world.sanad, store.id), { world, store });
    await until(async () => expect(await depot.all('/stock')).toHaveLength(4));
    return depot.switchedOn(automation, policy);
  }

  async switchedOn(automation, policy) {
    await this.does('/fulfillment-policy', policy, 'PUT');
    await this.does('/command-policy', { address_change: true }, 'PUT');
    await this.does('', { automation: { fulfillment: true, ...automation } }, 'PATCH');
    return this;
  }

  /** Dates are line 1 and coffee line 2, plus ten for each earlier order, since Salla's line ids are the store's. */
  async sells(dates, changes = {}, coffee = 0) {
    const first = 10 * this.store.orders.size + 1;
    const lines = [
      { id: first, product: DATES, quantity: dates },
      ...(coffee > 0 ? [{ id: first + 1, product: COFFEE, quantity: coffee }] : []),
    ];
    const order = this.store.place({ paymentMethod: 'mada', lines, ...changes });
    await this.comesTo(order, { complete: true });
    return order;
  }

  waiting(location) {
    return this.all(`/warehouses/${location}/commands`);
  }

  /** The order's next command at a location. */
  gets({ id }, type, location = this.store ? RIYADH : 'main') {
    return until(async () => {
      const command = (await this.waiting(location)).find(({ order_id }) => order_id === String(id));
      // Its handling says why it has none.
      expect(command ?? { type: JSON.stringify(await this.get(`/orders/${id}/handling`)) }).toMatchObject({
        type: `fulfillment.${type}`,
      });
      return command;
    });
  }

  /** Each report is a type, or a type and its fields. A parcel is `P1` with all of the lines, unless they say otherwise. */
  says({ location, fulfillment: { id, revision, lines } }, ...reports) {
    const whole = { parcel_id: 'P1', lines: lines.map(({ id: line, quantity }) => ({ id: line, quantity })) };
    return this.does(`/warehouses/${location}/reports`, {
      reports: reports.map((report) => {
        const [type, fields] = [report].flat();
        return { fulfillment_id: id, revision, type, ...(/packed|shipped/.test(type) && whole), ...fields };
      }),
    });
  }

  /** With a label of the warehouse's own. Gives the shipment's id. */
  async ships(order, location = undefined) {
    const command = await this.gets(order, 'release', location);
    await this.says(command, ['shipped', { tracking_number: `T-${command.fulfillment.id}`, carrier: 'Own' }]);
    return eventually(async () => {
      const { parcels } = await this.get(`/fulfillments/${command.fulfillment.id}`);
      expect(parcels[0].shipment_id).toEqual(expect.any(String));
      return parcels[0].shipment_id;
    });
  }

  scans(shipmentId, type) {
    return this.does(`/shipments/${shipmentId}/observations`, {
      source: 'carrier',
      type,
      occurred_at: new Date().toISOString(),
    });
  }

  stands(order, expected) {
    return until(async () => {
      const handling = await this.get(`/orders/${order.id}/handling`);
      expect(handling).toMatchObject(expected);
      return handling;
    });
  }

  /** The kinds of the findings that stand on one order. */
  flags({ id }, ...kinds) {
    const text = 'SELECT kind, detail FROM standing_findings WHERE store_id = $1 AND subject = $2 ORDER BY 1';
    return until(async () => {
      const found = await this.sanad.sql('orders', text, [this.id, `order:${id}`]);
      expect(found.map(({ kind }) => kind)).toEqual(kinds);
      return found;
    });
  }

  /** The writes to Salla, as `METHOD path` with the order's id left out. */
  writes({ id }) {
    return this.world
      .callsOf(this.store)
      .filter(({ method, path }) => method !== 'GET' && path.startsWith(`/orders/${id}`))
      .map(({ method, path }) => `${method} ${path.replace(`/${id}`, '')}`);
  }

  /** Each of the store's next writes to an order meets one of these. */
  meets(...faults) {
    this.world.hooks.set(this.id, ({ method, path }) =>
      method !== 'GET' && path.startsWith('/orders') ? faults.shift() : undefined,
    );
  }

  async keyFor(name, role, more = {}) {
    const { secret } = await this.does('/keys', { name, role, ...more });
    return { authorization: `Bearer ${secret}` };
  }
}
