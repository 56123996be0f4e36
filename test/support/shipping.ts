import { eventually } from '@sanad/testing';
import { createHmac } from 'node:crypto';
import { send } from './sanad';

export const CARRIER_SECRET = 'the-secret-of-a-carrier';
export const QUICK = { SANAD_READ_BACK_SECONDS: '2', SANAD_SALLA_TIMEOUT_SECONDS: '7' };

const START = Math.floor(Date.now() / 1000) * 1000;
export const hoursAgo = (hours) => new Date(START - hours * 3_600_000).toISOString();
export const inRiyadh = (instant) =>
  new Date(Date.parse(instant) + 3 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');

/** A connected store whose parcels a test follows. */
export class Shipper {
  constructor(
    public world,
    public store,
  ) {}

  static async open(world, { on = true, readings = {}, scopes = undefined } = {}) {
    const store = world.addStore({ readings: { actualTimes: 'as_sent', ...readings } });
    const shipper = new Shipper(world, await world.connect(store, store.grant(scopes)));
    if (on) await shipper.does('', { automation: { pickup: true } }, 'PATCH');
    return shipper;
  }

  async get(path) {
    return (await this.world.api(this.store, path)).body;
  }

  asks(path, body = {}, method = 'POST', headers = {}) {
    return this.world.api(this.store, path, { method, body, headers });
  }

  async does(path, body = {}, method = 'POST') {
    const reply = await this.asks(path, body, method);
    expect(reply.status < 300 || reply.body).toBe(true);
    return reply.body;
  }

  cli(...args) {
    return this.world.sanad.cli(...args, '--store', this.store.id);
  }

  /** An order of a day ago, with its label, once Sanad knows of that. */
  async parcel(
    changes = {},
    order = this.store.place({ status: 'completed', placedAt: Date.parse(hoursAgo(24)) }),
  ) {
    const parcel = this.store.shipping.label(order, changes);
    await this.reaches(parcel, {});
    return parcel;
  }

  observe({ id }, source, hours, more = {}) {
    return this.asks(`/shipments/${id}/observations`, {
      source,
      type: 'picked_up',
      occurred_at: hoursAgo(hours),
      ...more,
    });
  }

  reaches({ id }, expected) {
    return eventually(async () => {
      const shipment = await this.get(`/shipments/${id}`);
      expect(shipment).toMatchObject({ id: String(id), ...expected });
      return shipment;
    });
  }

  syncs(parcel, state, more = {}) {
    return this.reaches(parcel, { pickup_sync: { state, ...more } });
  }

  /** Gives the way to post as that carrier. */
  async register(id, terms = {}) {
    const { webhook_path } = await this.does(`/carriers/${id}`, { secret: CARRIER_SECRET, ...terms }, 'PUT');
    return (payload, headers = undefined) => {
      const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
      const signed = { 'x-signature': createHmac('sha256', CARRIER_SECRET).update(body).digest('hex') };
      return send(this.world.sanad.ingressUrl + webhook_path, {
        method: 'POST',
        body,
        headers: headers ?? signed,
      });
    };
  }

  /** Each of a parcel's updates meets the next of these: a fault, or a function that may give one. */
  meets({ id }, ...fates) {
    const earlier = this.world.hooks.get(this.store.id);
    this.world.hooks.set(this.store.id, (call) => {
      if (call.method !== 'PUT' || call.path !== `/shipments/${id}`) return earlier?.(call);
      const fate = fates.shift();
      return typeof fate === 'function' ? fate() : fate;
    });
  }

  puts({ id }) {
    return this.world.callsOf(this.store, `/shipments/${id}`).filter(({ method }) => method === 'PUT');
  }

  updates(parcel) {
    return this.store.shipping.updates
      .filter((update) => update.parcel === parcel)
      .map(({ update }) => update);
  }

  async findings() {
    const query = 'SELECT kind FROM standing_findings WHERE store_id = $1 ORDER BY 1';
    return (await this.world.sanad.sql('shipments', query, [this.store.id])).map(({ kind }) => kind);
  }

  finds(...kinds) {
    return eventually(async () => expect(await this.findings()).toEqual(kinds));
  }
}
