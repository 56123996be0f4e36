import { shipmentCommands } from '@sanad/contracts';
import { SchemaCatalog } from '@sanad/messaging';
import { totalsOf } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { randomUUID } from 'node:crypto';
import { hoursAgo, Shipper } from './shipping';

export const RECEIVER = { name: 'A Private Receiver', phone: '966511122233', email: null };

export const sar = (halalas) => ({ amount: (halalas / 100).toFixed(2), currency: 'SAR' });

/** Speaks to the shipments service as the orders service does. */
export class Packer extends Shipper {
  bus;

  static async at(world, bus, options = {}) {
    return Object.assign(new Packer(world, (await Shipper.open(world, options)).store), { bus });
  }

  get bought() {
    return this.store.labelling.bought;
  }

  order(changes = {}) {
    return this.store.place({
      status: 'in_progress',
      paymentMethod: 'mada',
      placedAt: Date.parse(hoursAgo(24)),
      ...changes,
    });
  }

  /** All of the order, unless `changes` says otherwise. */
  pack(order = this.order(), changes = {}) {
    const { city, block, street_number, address_line, postal_code } = order.address;
    return {
      order,
      ...{ id: randomUUID(), try: 1, location: String(order.branch), reference: String(order.reference) },
      ...{ is_salla_order: true, is_whole_order: true, value: sar(10_000), weight_grams: 900 },
      lines: order.lines.map(({ id, product: { sku, name }, quantity }) => ({
        id: String(id),
        item: null,
        sku: sku || null,
        name,
        quantity,
      })),
      receiver: RECEIVER,
      coordinates: null,
      ship_to: {
        ...{ country: 'SA', city, district: block, street: street_number, line: address_line, postal_code },
        ...{ short_address: null, building_number: null, additional_number: null },
      },
      collect: order.paymentMethod === 'cod' ? sar(totalsOf(order).total) : null,
      ...{ tracking_number: null, carrier: null, packed_at: hoursAgo(1), shipped_at: null },
      ...changes,
    };
  }

  /** Each goes twice, under two event ids. */
  async say(type, { order, ...packed }, changes = {}) {
    const parcel = { ...packed, shipped_at: type === 'shipped' ? hoursAgo(0) : null, ...changes };
    const records = [randomUUID(), randomUUID()].map((event_id) => {
      const record = {
        event_id,
        type: `parcel.${type}`,
        store_id: this.store.id,
        order_id: String(order.id),
        parcel,
      };
      return {
        topic: shipmentCommands.name,
        key: shipmentCommands.keyOf(record),
        value: SchemaCatalog.builtIn().encode(shipmentCommands, record),
        headers: { ce_id: event_id, ce_source: '/orders', ce_storeid: this.store.id },
      };
    });
    await this.bus.send(records);
  }

  async ready(...args) {
    const parcel = this.pack(...args);
    await this.say('ready', parcel);
    return parcel;
  }

  label({ id }, state, more = {}) {
    return eventually(async () => {
      const label = await this.get(`/shipping/parcels/${id}`);
      expect(label).toMatchObject({ state, ...more });
      return label;
    });
  }

  async shipmentsOf({ order }) {
    return (await this.get(`/shipments?order_id=${order.id}`)).data;
  }

  writes() {
    return this.world.callsOf(this.store).filter(({ method }) => method !== 'GET');
  }

  /** Each POST meets the next of these: a fault, or a function that may give one. */
  postsMeet(...fates) {
    this.world.hooks.set(this.store.id, ({ method }) => {
      const fate = method === 'POST' ? fates.shift() : undefined;
      return typeof fate === 'function' ? fate() : fate;
    });
  }
}
