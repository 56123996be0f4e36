import { eventually } from '@sanad/testing';
import { SERVICES } from '../support/deployment';
import { Depot, NEW_ADDRESS } from '../support/depot';
import { Follower } from '../support/follower';
import { sar } from '../support/placement';
import { Books } from '../support/reconciling';
import { QUICK, RIYADH } from '../support/relocation';
import { daysAgo, World } from '../support/salla';
import { Shipper } from '../support/shipping';

let world, sanad;
beforeAll(async () => {
  world = await World.start({
    env: { ...QUICK, SANAD_WEBHOOK_NETWORKS: '127.0.0.1', SANAD_PROVIDER_TIMEOUT_SECONDS: '1' },
  });
  ({ sanad } = world);
});

/** The tables in which a text is stored, other than sealed. */
async function tablesWith(text, storeId = undefined) {
  const found = [];
  for (const owner of SERVICES)
    for (const { tablename } of await sanad.sql(
      owner,
      `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`,
    )) {
      const rows = await sanad.sql(owner, `SELECT * FROM ${tablename}`);
      const cells = rows
        .filter((row) => !storeId || (row.store_id ?? storeId) === storeId)
        .flatMap((row) => Object.values(row));
      if (
        cells.some((cell) => (Buffer.isBuffer(cell) ? cell.toString() : JSON.stringify(cell)).includes(text))
      )
        found.push(`${owner}.${tablename}`);
    }
  return found.sort();
}

const NOBODY = { customer: { name: null, phone: null, email: null }, receiver: null, shipping_address: null };
const erase = (shop, whose, query = '') => shop.send(`/erasures${query}`, { ...whose, reason: 'They asked' });
const booksOf = async (shop, { id }) => {
  const { total, lines, states, payments, complete } = await shop.get(`/orders/${id}`);
  return {
    total,
    lines,
    states,
    payments,
    complete,
    journal: (await shop.get(`/orders/${id}/payments`)).entries,
  };
};

describe("a customer's details", () => {
  it.concurrent("go from a Salla store's orders, and no later word from Salla brings them back", async () => {
    const shop = await Depot.ofSalla(world);
    const name = 'زينب الممحوة';
    const order = await shop.sells(1, { customerName: name });
    await shop.says(await shop.gets(order, 'release'), 'accepted');
    await shop.orders(order, 'address-change', NEW_ADDRESS);
    await shop.says(await shop.gets(order, 'amend'), 'accepted');
    await shop.stands(order, { requests: [{ state: 'accepted' }] });
    const { customer_id, customer, reference } = await shop.get(`/orders/${order.id}`);
    expect((await erase(shop, { customer_id })).body).toMatchObject({
      status: 409,
      code: 'orders_open',
      detail: expect.stringContaining(reference),
    });

    const [{ id: fulfillment_id, revision }] = (await shop.get(`/orders/${order.id}/handling`)).fulfillments;
    const lines = order.lines.map(({ id, quantity }) => ({ id: String(id), quantity }));
    await shop.says({ location: RIYADH, fulfillment: { id: fulfillment_id, revision, lines } }, [
      'shipped',
      { tracking_number: 'T-1', carrier: 'Own' },
    ]);
    const { id: shipment } = await eventually(async () => {
      const [item] = await shop.all('/shipments');
      expect(item).toBeDefined();
      return item;
    });
    const scan = (type) =>
      shop
        .does('/shipping/observations', {
          source: 'carrier',
          observations: [
            {
              shipment_id: shipment,
              type,
              occurred_at: new Date().toISOString(),
              payload: `signed by ${name}`,
            },
          ],
        })
        .then(({ data }) => data[0]);
    const payloadOf = ({ id }) => world.api(shop.store, `/shipments/${shipment}/observations/${id}/payload`);
    const picked = await scan('picked_up');
    expect((await payloadOf(picked)).text).toContain(name);
    shop.store.change(order, { status: 'delivered', statusIsByApp: true });
    await shop.comesTo(order, { activity: 'closed' });
    await world.idle(shop.store);
    const before = await booksOf(shop, order);
    expect(await tablesWith(name)).toEqual(['orders.orders', 'orders.salla_facts']);

    expect((await shop.cli('erase', '--customer', customer_id, '--reason', 'They asked')).stdout).toMatch(
      /from 1 order: \d+.\nNothing was changed/,
    );
    expect(
      await shop.cli('erase', '--customer', customer_id, '--reason', 'They asked', '--yes'),
    ).toMatchObject({ code: 0 });
    expect(await shop.get(`/orders/${order.id}`)).toMatchObject(NOBODY);
    await eventually(async () => expect((await payloadOf(picked)).status).toBe(410));

    // A webhook, a read, a carrier's scan, and an old order that Sanad had yet to learn of.
    shop.store.change(order, { customerName: name });
    await shop.does(`/orders/${order.id}/refresh`);
    expect((await payloadOf(await scan('in_transit'))).status).toBe(410);
    const older = shop.store.addPast(daysAgo(3), { customerName: name, status: 'delivered' });
    await world.backfill(shop.store);
    await shop.comesTo(older, { complete: true, ...NOBODY });
    await world.idle(shop.store);
    expect(
      await sanad.sql('shipments', 'SELECT FROM erased_orders WHERE order_id = $1', [String(older.id)]),
    ).toHaveLength(1);
    for (const detail of [name, customer.phone, '7 Sari Street', 'JESA1234', 'شارع المثال'])
      expect([detail, await tablesWith(detail, shop.id)]).toEqual([detail, []]);
    expect(await booksOf(shop, order)).toEqual(before);
    await shop.reconciles();
    const books = new Books(sanad, shop.id);
    await books.run();
    expect(await books.all()).toEqual([]);
    expect(
      (await shop.get(`/orders/${order.id}/explanation`)).timeline.map(({ text }) => text).join(),
    ).toMatch(/details were erased/);

    // They order again, and that order needs its address.
    const again = await shop.sells(1, { customerName: 'زينب من جديد', placedAt: Date.now() + 1_000 });
    expect((await shop.gets(again, 'release')).fulfillment.ship_to.city).toBe('الرياض');
    expect((await shop.get(`/orders/${again.id}`)).customer.name).toContain('زينب من جديد');
  });

  it.concurrent(
    "go from another channel's order, which names no customer, and only by an admin's key",
    async () => {
      const shop = await Depot.ofChannel(sanad);
      const details = {
        customer: { name: 'Huda Erased', phone: '+966500000917' },
        shipping_address: { city: 'Abha', line: '9 Erased Lane' },
      };
      const [order, other] = [
        await shop.place({ payment: { method: 'cod' }, ...details }),
        await shop.place({ payment: { method: 'cod' }, customer: { name: 'Kept' } }),
      ];
      await shop.scans(await shop.ships(order), 'delivered');
      await shop.comesTo(order, { activity: 'closed' });
      const body = { order_id: order.id, reason: 'They asked' };
      expect(
        (await shop.send('/erasures', body, 'POST', await shop.keyFor('boss', 'supervisor'))).status,
      ).toBe(403);
      expect((await erase(shop, {})).status).toBe(422);
      expect((await erase(shop, { order_id: 'none' })).status).toBe(404);
      expect((await shop.send('/erasures', body, 'POST', await shop.keyFor('owner', 'admin'))).body).toEqual({
        orders: [order.id],
      });

      await shop.orders(order, 'refunds', { amount: sar('10.00'), paid: { reference: 'TRF-1' } });
      expect(await shop.get(`/orders/${order.id}`)).toMatchObject({
        ...NOBODY,
        payments: { refunded: sar('10.00') },
      });
      await sanad.settled();
      for (const detail of ['Huda Erased', '500000917', 'Erased Lane'])
        expect(await tablesWith(detail)).toEqual([]);
      expect((await shop.get(`/orders/${other.id}`)).customer.name).toBe('Kept');
    },
  );
});

it.concurrent(
  'a whole store goes from every service, stays away, and can start again once that is lifted',
  async () => {
    const [shop, other] = await Promise.all([Depot.ofSalla(world), Depot.ofSalla(world)]);
    const key = await shop.keyFor('erp', 'integrator');
    await shop.does('/webhooks', { url: 'http://127.0.0.1:2/hook', location: RIYADH });
    await new Shipper(world, shop.store).parcel();
    const [order, kept] = [await shop.sells(1), await other.sells(1)];
    await shop.scans(await shop.ships(order), 'picked_up');
    await shop.orders(await shop.sells(1), 'refunds', { amount: sar('1.00') });
    await world.backfill(shop.store);
    expect((await tablesWith(shop.id)).length).toBeGreaterThan(30);

    expect((await shop.send('/erasure', {}, 'PUT', await shop.keyFor('owner', 'admin'))).status).toBe(403);
    expect((await sanad.api('/v1/stores/404/erasure', { method: 'PUT' })).status).toBe(404);
    expect(await sanad.cli('stores', 'erase', shop.id, '--json')).toMatchObject({ code: 1, stdout: '' });
    expect(await sanad.cli('stores', 'erase', shop.id, '--yes')).toMatchObject({ code: 0 });
    expect((await world.api(shop.store, '/orders', { headers: key })).status).toBe(401);

    shop.store.place();
    await shop.store.install();
    expect(
      (await sanad.api('/v1/stores', { method: 'POST', body: { id: shop.id, name: 'A' } })).body.code,
    ).toBe('store_erased');
    await sanad.settled();
    await eventually(async () => {
      // The sweep that would follow in a minute, for what was under way.
      for (const owner of SERVICES) await sanad.sql(owner, 'UPDATE erased_stores SET swept_at = NULL');
      await shop.does('/erasure', {}, 'PUT');
      await eventually(async () => expect(await shop.get('/erasure')).toMatchObject({ state: 'completed' }));
      expect(await tablesWith(shop.id)).toEqual(SERVICES.map((owner) => `${owner}.erased_stores`).sort());
    });
    const orphans = 'SELECT FROM sightings WHERE backfill_id NOT IN (SELECT id FROM backfills)';
    expect(await sanad.sql('backfill', orphans)).toEqual([]);
    await other.gets(kept, 'release');
    await other.reconciles();

    expect(await sanad.cli('stores', 'erase', shop.id, '--lift')).toMatchObject({ code: 0 });
    await shop.store.install();
    await world.mirrors(shop.store);
  },
);

it.concurrent(
  "a new consumer has a store's state published again, marked, and an old one sees no gap",
  async () => {
    const shop = await Depot.ofChannel(sanad);
    await shop.ships(await shop.place({ payment: { method: 'cod' } }));
    // More than a page.
    await Promise.all(
      Array.from({ length: 255 }, (_none, at) =>
        shop.does('/stock/movements', { item: `item-${at}`, location: 'main', delta: 1, reason: 'receipt' }),
      ),
    );
    await sanad.settled();
    expect(await shop.get('/republication')).toMatchObject({ status: 404 });
    const [old, fresh] = [new Follower(shop.id), new Follower(shop.id)];
    await old.catchUp(sanad);
    const before = new Map(old.latest);
    fresh.cursor = old.cursor;

    expect(
      (await shop.send('/republication', {}, 'POST', await shop.keyFor('viewer', 'viewer'))).status,
    ).toBe(403);
    expect((await shop.cli('events', 'republish')).stdout).toMatch(`Published ${before.size} events`);
    await sanad.settled();
    const received = await fresh.catchUp(sanad);
    expect(received.map(({ republished }) => republished)).toEqual(Array(before.size).fill(true));
    const unversioned = (states) =>
      new Map([...states].map(([stream, state]) => [stream, { ...state, version: 0 }]));
    expect(unversioned(fresh.latest)).toEqual(unversioned(before));
    expect(
      ['store', 'order', 'stock', 'reservation', 'shipment', 'books'].map((kind) => fresh.all(kind).length),
    ).toEqual([1, 1, 256, 1, 1, 1]);
    await old.catchUp(sanad);
    expect(old.surprises).toEqual([]);
  },
);
