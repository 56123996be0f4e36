import { eventually } from '@sanad/testing';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Channel, sar } from './placement';
import { scratchFolder } from './sanad';

export const WHY = { reason: 'came late' };

/** 100.00 with its shipping and tax. */
export const HUNDRED = [{ id: 1, quantity: 1, product: { id: 9001, sku: 'A', name: 'A', halalas: 6_196 } }];

/** A store that is connected to the simulator, and what its staff do about money. */
export class Merchant extends Channel {
  world;
  store;

  static async connected(world, { scopes = undefined, before = undefined, ...options } = {}) {
    const store = world.addStore(options);
    before?.(store);
    await world.connect(store, store.grant(scopes));
    return Object.assign(new Merchant(world.sanad, store.id), { world, store });
  }

  async sells(changes = {}) {
    const order = this.store.place({
      paymentMethod: 'mada',
      status: 'in_progress',
      lines: HUNDRED,
      ...changes,
    });
    await this.comesTo(order, { complete: true });
    return order;
  }

  refunds(order, amount) {
    return this.tells(order, 'refunds', { amount: sar(amount), ...WHY });
  }

  outcome({ body }, expected) {
    // A refusal says why here, and not a minute later as a refund that cannot be found.
    const { id } = body;
    expect(id ?? body).toEqual(expect.any(String));
    return eventually(async () => {
      const refund = await this.get(`/refunds/${id}`);
      expect(refund).toMatchObject(expected);
      return refund;
    });
  }

  /** Each is for one refund call, in turn. */
  meets(...faults) {
    this.world.hooks.set(this.id, ({ method }) => (method === 'PUT' ? faults.shift() : undefined));
  }

  get puts() {
    return this.world.callsOf(this.store).filter(({ method }) => method === 'PUT');
  }

  paidBack(order) {
    return this.store.payments
      .transactionsOf(order)
      .flatMap(({ refunds }) => refunds.map((refund) => refund.halalas));
  }

  /** The kinds of the order's open findings, in every service. */
  async findingsOn({ id }) {
    const text = `SELECT kind FROM standing_findings WHERE store_id = $1 AND split_part(subject, ':', 2) = $2`;
    const found = await Promise.all(
      ['orders', 'shipments'].map((owner) => this.sanad.sql(owner, text, [this.id, String(id)])),
    );
    return found
      .flat()
      .map(({ kind }) => kind)
      .sort();
  }

  flags(order, ...kinds) {
    return eventually(async () => expect(await this.findingsOn(order)).toEqual(kinds));
  }

  /** Gives the order a parcel that has left, once Sanad knows its waybill. */
  async ships(order, changes = {}) {
    const parcel = this.store.shipping.label(order, { status: 'shipped', ...changes });
    await eventually(async () =>
      expect(await this.all('/references', `id=${parcel.number}`)).not.toEqual([]),
    );
    return parcel;
  }

  scans({ number }, type, at = Date.now()) {
    const observations = [{ waybill: number, type, occurred_at: new Date(at).toISOString() }];
    return this.does('/shipping/observations', { source: 'carrier', observations });
  }

  /** Gives the statement's lines, once they have been matched. */
  async importsStatement(lines) {
    const { id } = await this.does('/cod/statements', { lines });
    await eventually(async () => expect((await this.get(`/cod/statements/${id}`)).state).toBe('matched'));
    return Object.assign(await this.all(`/cod/statements/${id}/lines`), { id });
  }

  file(name, content) {
    const path = join(scratchFolder(), name);
    writeFileSync(path, content);
    return path;
  }
}
