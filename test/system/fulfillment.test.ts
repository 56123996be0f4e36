import { orderCommands } from '@sanad/contracts';
import { COURIERS } from '@sanad/salla-simulator';
import { sized } from '@sanad/testing';
import { Depot, NEW_ADDRESS, units } from '../support/depot';
import { sar } from '../support/placement';
import { DATES, JEDDAH, QUICK, RIYADH, until } from '../support/relocation';
import { daysAgo, World } from '../support/salla';
import { newKey } from '../support/stock';

let world;
beforeAll(async () => {
  world = await World.start({
    env: { ...QUICK, SANAD_SALLA_TIMEOUT_SECONDS: '7', SANAD_PROVIDER_TIMEOUT_SECONDS: '1' },
  });
});

afterEach(() => world.uninstallStores());

const COD = { payment: { method: 'cod' } };
const OWN = { tracking_number: 'T-1', carrier: 'Own' };
const ITEM = String(DATES.id);
const statesIn = ({ fulfillments }) => fulfillments.map(({ location, state }) => `${location} ${state}`);
const lastRequest = (state, more = {}) => ({
  requests: expect.arrayContaining([expect.objectContaining({ state, ...more })]),
});

describe('release', () => {
  it.concurrent(
    'sends the warehouse none of the open orders that a store had, until a person chooses one',
    async () => {
      const count = sized(40, 1_000);
      const store = world.addStore();
      store.addHistory(count, daysAgo(2), Date.now(), { status: 'in_progress', paymentMethod: 'mada' });
      await store.install();
      const depot = Object.assign(new Depot(world.sanad, store.id), { world, store });
      await until(async () =>
        expect((await world.orders(store)).filter(({ complete }) => complete)).toHaveLength(count),
      );
      const live = await depot.sells(1);
      expect((await depot.tells(live, 'fulfill')).body.detail).toMatch(/switch is off/);
      const { effects } = await depot.does('?preview=true', { automation: { fulfillment: true } }, 'PATCH');
      expect(effects[1]).toMatch(new RegExp(`stay as they are.*: ${count + 1}$`));

      await depot.switchedOn({}, {});
      const fresh = await depot.sells(1);
      // Every old order is derived again with the switch on.
      for (const order of store.orders.values())
        if (order !== fresh) store.change(order, { customerName: 'عميل آخر' });
      await depot.gets(fresh, 'release');
      await world.idle(store);
      expect((await depot.all('/fulfillments')).map(({ order_id }) => order_id)).toEqual([String(fresh.id)]);
      await depot.stands(live, { not_released: expect.stringMatching(/placed before the switch/) });
      await depot.orders(live, 'fulfill');
      await depot.gets(live, 'release');
    },
    900_000,
  );

  it.concurrent(
    'waits for payment, for a hold to end, and for cash on delivery to be confirmed',
    async () => {
      const depot = await Depot.ofSalla(world, { policy: { confirm_cod: true } });
      const unpaid = await depot.sells(1, { status: 'payment_pending', paymentMethod: 'bank' });
      const [cash, other] = [
        await depot.sells(1, { paymentMethod: 'cod' }),
        await depot.sells(1, { paymentMethod: 'cod' }),
      ];
      await world.sanad.postOrder(
        { storeId: depot.id, id: '7', placedAt: new Date().toISOString() },
        { is_price_quote: true },
      );
      await depot.stands({ id: '7' }, { not_released: expect.stringMatching(/price quote/) });
      await depot.stands(cash, { not_released: 'Cash on delivery waits for confirmation' });
      expect((await depot.tells(unpaid, 'fulfill', {})).body).toMatchObject({
        status: 409,
        detail: 'It has not been paid',
      });
      await depot.orders(unpaid, 'hold');
      depot.store.change(unpaid, { status: 'in_progress' });
      await depot.stands(unpaid, { status: 'on_hold', states: { payment: 'captured' } });
      expect(await depot.waiting(RIYADH)).toEqual([]);

      await depot.orders(unpaid, 'release');
      await depot.orders(cash, 'fulfill');
      depot.store.change(other, { status: 'in_progress' });
      for (const order of [unpaid, other]) await depot.gets(order, 'release');
      expect((await depot.gets(cash, 'release')).fulfillment).toMatchObject({
        collect: sar('80.50'),
        label_by: 'salla',
      });
    },
  );
});

describe("a Salla order's parcels", () => {
  it.concurrent('leave from where a person says, if Salla shows no branch', async () => {
    const depot = await Depot.ofSalla(world, {
      policy: { silence_seconds: 1 },
      readings: { branchShownBy: 'nothing' },
    });
    const order = await depot.sells(1);
    await depot.flags(order, 'branch_unknown');
    await depot.orders(order, 'fulfill', { location: JEDDAH });
    await depot.ships(order, JEDDAH);
    await depot.reaches(ITEM, { on_hand: 9 }, JEDDAH);
    await depot.flags(order);
  });

  it.concurrent('split a line, get their labels, move the status and leave the ledger once', async () => {
    const depot = await Depot.ofSalla(world, { automation: { status: true } });
    await depot.does('/shipping/policy', { courier_id: String(COURIERS.smsa.id) }, 'PUT');
    const order = await depot.sells(3, {}, 1);
    const command = await depot.gets(order, 'release');
    const [first, second] = [{ lines: units({ 1: 1, 2: 1 }) }, { parcel_id: 'P2', lines: units({ 1: 2 }) }];
    await depot.says(command, 'accepted', 'picking');
    await depot.comesTo(order, { salla_status: { slug: 'in_progress' }, states: { fulfillment: 'picking' } });
    await depot.says(command, ['packed', first]);
    const { labels } = (await depot.gets(order, 'label')).fulfillment;
    expect(labels).toMatchObject([{ parcel_id: 'P1', tracking_number: order.parcels[0].number }]);

    await depot.says(command, ['shipped', first]);
    depot.store.shipping.move(order.parcels[0], 'shipped');
    await depot.comesTo(order, { states: { fulfillment: 'partially_fulfilled', shipping: 'in_transit' } });
    await depot.reaches(ITEM, { on_hand: 9, reserved: 2 }, RIYADH);
    await depot.says(command, ['packed', second]);
    await until(() => expect(order.parcels).toHaveLength(2));
    await depot.gets(order, 'label');
    await depot.says(command, ['shipped', second], ['shipped', first], ['packed', first], 'picking');
    await depot.comesTo(order, { salla_status: { slug: 'shipped' }, states: { fulfillment: 'fulfilled' } });
    for (const parcel of order.parcels) depot.store.shipping.move(parcel, 'delivered');
    await depot.comesTo(order, { salla_status: { slug: 'delivered' }, status: 'delivered' });
    await world.idle(depot.store);
    expect(await depot.level(ITEM, RIYADH)).toMatchObject({ on_hand: 7, reserved: 0 });
    expect([depot.writes(order), order.parcels.length]).toEqual([Array(3).fill('POST /orders/status'), 2]);
    await depot.flags(order);
  });

  it.concurrent(
    'are stopped if the store ships it by hand, and no status is written with that switch off',
    async () => {
      const depot = await Depot.ofSalla(world);
      const order = await depot.sells(2);
      await depot.says(await depot.gets(order, 'release'), 'accepted');
      depot.store.change(order, { status: 'shipped' });
      await depot.says(await depot.gets(order, 'stop'), 'stopped');
      await depot.reaches(ITEM, { on_hand: 8, reserved: 0 }, RIYADH);
      expect([await depot.waiting(RIYADH), depot.writes(order)]).toEqual([[], []]);
    },
  );

  it.concurrent('that have left stay gone when the order is cancelled, until they are received', async () => {
    const depot = await Depot.ofSalla(world);
    const order = await depot.sells(5);
    const lines = units({ 1: 3 });
    await depot.says(await depot.gets(order, 'release'), ['shipped', { ...OWN, lines }]);
    depot.store.change(order, { status: 'canceled' });
    await depot.says(await depot.gets(order, 'stop'), ['stopped', { lines }]);
    await depot.reaches(ITEM, { on_hand: 7, reserved: 0 }, RIYADH);
    await depot.flags(order, 'refund_due', 'shipped_unwanted');
    const { id } = await depot.orders(order, 'returns', { undelivered: true });
    await depot.flags(order, 'refund_due');
    expect(await depot.level(ITEM, RIYADH)).toMatchObject({ on_hand: 7 });
    await depot.does(`/returns/${id}/receive`, { location: RIYADH });
    await depot.reaches(ITEM, { on_hand: 10, reserved: 0 }, RIYADH);
  });
});

describe('units that the store ships by hand', () => {
  it.concurrent('are not sent again, before or after the warehouse packs the rest', async () => {
    const depot = await Depot.ofSalla(world);
    const order = await depot.sells(4);
    await depot.gets(order, 'release');
    const contents = [{ line: order.lines[0], branch: order.branch, quantity: 2 }];
    depot.store.shipping.move(depot.store.shipping.label(order, { contents }), 'in_transit');
    await depot.says(await depot.gets(order, 'stop'), 'stopped');
    const rest = await depot.gets(order, 'release');
    expect(rest.fulfillment.lines).toMatchObject(units({ 1: 2 }));
    await depot.says(rest, 'packed');
    expect(statesIn(await depot.stands(order, {}))).toEqual([`${RIYADH} stopped`, `${RIYADH} packed`]);
    await depot.says(rest, ['shipped', OWN]);
    await depot.stands(order, { states: { fulfillment: 'fulfilled' }, fulfillments: [{}, {}] });
    await depot.reaches(ITEM, { on_hand: 6, reserved: 0 }, RIYADH);
  });
});

describe('cash on delivery', () => {
  it.concurrent(
    'is booked as its parcel was sent, so that units cancelled afterwards are paid back',
    async () => {
      const depot = await Depot.ofChannel(world.sanad, { policy: { short_pick: 'hold' } });
      const order = await depot.place(COD);
      const [command, lines] = [await depot.gets(order, 'release'), units({ 1: 1 })];
      await depot.says(command, ['shipped', { ...OWN, lines }], ['short_picked', { lines }]);
      await depot.orders(order, 'cancel', { lines });
      const { fulfillments } = await depot.stands(order, {
        fulfillments: [{ parcels: [{ shipment_id: expect.any(String) }] }],
      });
      await depot.scans(fulfillments[0].parcels[0].shipment_id, 'delivered');
      await depot.comesTo(order, { total: sar('50.00'), payments: { captured: sar('100.00') } });
      await depot.flags(order, 'refund_due');
    },
  );

  it.concurrent('is asked about by a reship when nobody knows whether it was paid', async () => {
    const depot = await Depot.ofChannel(world.sanad);
    const order = await depot.place(COD);
    const shipment = await depot.ships(order);
    for (const asked of [{}, { collect: sar('100.01') }])
      expect((await depot.tells(order, 'reships', asked)).body.errors[0].field).toBe('collect');
    const { id } = await depot.orders(order, 'returns', { undelivered: true });
    await depot.scans(shipment, 'returning');
    await depot.comesTo(order, { states: { shipping: 'exception' } });
    await depot.orders(order, 'reships');
    await depot.ships(order);
    await depot.stands(order, { returns: [{ id }], reships: [{ collect: sar('100.00') }] });
  });
});

describe('a relocation after release', () => {
  const move = { source: RIYADH, destination: JEDDAH, reason: 'closer' };

  it.concurrent('waits for the source to stop, and is refused if that has shipped', async () => {
    const depot = await Depot.ofSalla(world);
    const [moved, gone] = [await depot.sells(2), await depot.sells(1)];
    const relocations = [];
    for (const order of [moved, gone]) {
      await depot.says(await depot.gets(order, 'release'), 'picking');
      relocations.push(await depot.does(`/orders/${order.id}/relocations`, move));
    }
    const stops = [await depot.gets(moved, 'stop'), await depot.gets(gone, 'stop')];
    await until(async () =>
      expect((await depot.get(`/relocations/${relocations[0].id}`)).detail).toMatch(/asked to stop/),
    );
    expect(depot.store.relocated).toEqual([]);
    await depot.says(stops[0], 'stopped');
    await depot.says(stops[1], ['shipped', OWN]);
    await depot.gets(moved, 'release', JEDDAH);
    await until(async () =>
      expect((await depot.get(`/relocations/${relocations[1].id}`)).state).toBe('preflight_failed'),
    );
    expect([depot.store.relocated.length, await depot.waiting(RIYADH)]).toEqual([1, []]);
  });

  it.concurrent.each(['salla', 'ledger'])(
    'takes the units of a short pick to another branch, and leaves the rest, with %s as owner',
    async (stock_owner) => {
      const depot = await Depot.ofSalla(world);
      await depot.does('', { stock_owner }, 'PATCH');
      const order = await depot.sells(3);
      await depot.says(await depot.gets(order, 'release'), ['short_picked', { lines: units({ 1: 1 }) }]);
      expect((await depot.gets(order, 'release', JEDDAH)).fulfillment.lines).toMatchObject(units({ 1: 1 }));
      expect(statesIn(await depot.stands(order, { holds: [] }))).toEqual([
        `${RIYADH} picking`,
        `${JEDDAH} sent`,
      ]);
      await depot.reaches(ITEM, { reserved: 1 }, JEDDAH);
      await depot.reaches(ITEM, { reserved: 2, blocked: stock_owner === 'ledger' ? 1 : 0 }, RIYADH);
    },
  );
});

describe('a change that Salla owns', () => {
  it.concurrent('cancels once the warehouse has stopped, and once only if the reply is lost', async () => {
    const depot = await Depot.ofSalla(world);
    const order = await depot.sells(2);
    await depot.says(await depot.gets(order, 'release'), 'picking');
    depot.meets('reply_lost');
    expect(await depot.orders(order, 'cancel')).toMatchObject(
      lastRequest('pending', { waits_for: 'warehouse' }),
    );
    const stop = await depot.gets(order, 'stop');
    expect(depot.writes(order)).toEqual([]);
    await depot.says(stop, 'stopped');
    await depot.stands(order, { status: 'cancelled', ...lastRequest('accepted') });
    expect([order.status, depot.writes(order)]).toEqual(['canceled', ['POST /orders/status']]);
    await depot.reaches(ITEM, { on_hand: 10, reserved: 0 }, RIYADH);
    await depot.flags(order, 'refund_due');
  });

  it.concurrent(
    'cancels by line, sends a write again only once a read shows it missing, and releases the rest',
    async () => {
      const depot = await Depot.ofSalla(world);
      const order = await depot.sells(3, { paymentMethod: 'cod' }, 1);
      await depot.gets(order, 'release');
      depot.meets('server_error');
      await depot.orders(order, 'cancel', { lines: units({ 1: 2, 2: 1 }) });
      await depot.says(await depot.gets(order, 'stop'), 'stopped');
      const { fulfillment } = await depot.gets(order, 'release');
      expect(fulfillment).toMatchObject({ lines: units({ 1: 1 }), collect: sar('80.50') });
      expect(order.lines).toMatchObject([{ quantity: 1 }]);
    },
  );

  it.concurrent(
    'gives a new address to a warehouse that has not begun, and a new fulfillment to one that has',
    async () => {
      const depot = await Depot.ofSalla(world);
      const [idle, busy] = [await depot.sells(1), await depot.sells(1)];
      await depot.says(await depot.gets(idle, 'release'), 'accepted');
      await depot.says(await depot.gets(busy, 'release'), 'packed');
      await depot.gets(busy, 'label');
      for (const order of [idle, busy]) await depot.orders(order, 'address-change', NEW_ADDRESS);
      // Those that have started go on.
      await depot.does('/command-policy', { address_change: false }, 'PUT');

      const ship_to = { city: 'جدة', short_address: 'JESA1234' };
      const amend = await depot.gets(idle, 'amend');
      expect([amend.fulfillment, depot.writes(idle)]).toMatchObject([{ revision: 2, ship_to }, []]);
      await depot.says(amend, 'accepted');
      await depot.says(await depot.gets(busy, 'stop'), 'stopped');
      await depot.stands(idle, { ...lastRequest('accepted'), fulfillments: [{ state: 'accepted' }] });
      await depot.stands(busy, lastRequest('fulfillment_recreated'));
      expect((await depot.gets(busy, 'release')).fulfillment).toMatchObject({ ship_to });
      await until(() => expect(busy.parcels).toMatchObject([{ status: 'cancelled' }]));
      await world.idle(depot.store);
      for (const order of [idle, busy]) expect(order.address).toMatchObject(ship_to);
      await depot.comesTo(idle, {
        shipping_address: ship_to,
        handling: { fulfillments: [{ state: 'accepted' }] },
      });
      expect((await depot.tells(idle, 'address-change', NEW_ADDRESS)).body.detail).toMatch(/are off/);
    },
  );

  it.concurrent(
    'names what an address lacks, and leaves one whose outcome is unknown to a person',
    async () => {
      const depot = await Depot.ofSalla(world, { automation: { fulfillment: false } });
      const order = await depot.sells(1);
      const faultsIn = async (changes) => {
        const address = { ...NEW_ADDRESS.address, ...changes };
        return (await depot.tells(order, 'address-change', { ...NEW_ADDRESS, address })).body.errors.map(
          ({ field }) => field,
        );
      };
      expect(await faultsIn({ short_address: 'J1', postal_code: undefined })).toEqual([
        'address.short_address',
        'address.postal_code',
      ]);
      expect(await faultsIn({ city: 'Jedah City 2' })).toEqual(['address.city']);

      depot.meets('server_error');
      await depot.orders(order, 'address-change', NEW_ADDRESS);
      const { requests } = await depot.stands(order, lastRequest('pending', { waits_for: 'person' }));
      await depot.flags(order, 'request_outcome_unknown');
      await depot.does(`/orders/${order.id}/requests/${requests[0].id}/review`, {
        applied: false,
        reason: 'looked',
      });
      await depot.flags(order);
      expect(depot.writes(order)).toEqual(['PUT /orders']);
      await depot.orders(order, 'address-change', NEW_ADDRESS);
      await depot.stands(order, lastRequest('accepted'));
    },
  );
});

describe("a warehouse's reports", () => {
  it.concurrent('come by topic too, and an excess counts only once it is overridden', async () => {
    const depot = await Depot.ofChannel(world.sanad);
    const order = await depot.place(COD);
    const { fulfillment } = await depot.gets(order, 'release');
    const blank = {
      revision: null,
      tracking_number: null,
      carrier: null,
      weight_grams: null,
      occurred_at: null,
    };
    const report = {
      ...blank,
      fulfillment_id: fulfillment.id,
      location: 'main',
      parcel_id: 'P',
      lines: units({ 1: 3 }),
    };
    const about = { type: 'fulfillment.report', order_id: order.id, acknowledgement: null, payment: null };
    await depot.publish(
      orderCommands,
      ['shipped', 'packed'].map((type) => ({ ...about, fulfillment: { ...report, type } })),
    );
    await depot.flags(order, 'warehouse_excess');
    const { version } = await depot.stands(order, {
      fulfillments: [{ shipped: units({ 1: 2 }), excess: units({ 1: 1 }) }],
    });
    await depot.reaches('dates', { on_hand: 8, reserved: 0 });
    expect((await depot.tells(order, 'release')).status).toBe(409);

    const ruling = { ruling: 'accept_excess', override: 'warehouse_error', reason: 'counted' };
    await until(async () => {
      const expected_version = (await depot.get(`/orders/${order.id}`)).version;
      await depot.does(`/fulfillments/${fulfillment.id}/override`, { ...ruling, expected_version });
    });
    await depot.reaches('dates', { on_hand: 7, reserved: 0 });
    await depot.flags(order);
    expect(
      (await depot.all(`/orders/${order.id}/audit`)).filter((entry) => entry.version > version),
    ).toContainEqual(
      expect.objectContaining({
        reason: 'counted',
        changes: expect.objectContaining({ override: { to: 'warehouse_error' } }),
      }),
    );
  });

  it.concurrent(
    'are taken only from its own key, and refused with the cause if they cannot be true',
    async () => {
      const depot = await Depot.ofChannel(world.sanad, { locations: ['main', 'other'] });
      const { fulfillment } = await depot.gets(await depot.place(COD), 'release');
      const key = await depot.keyFor('other', 'warehouse', { locations: ['other'] });
      const statusOf = async (location, report, headers = {}) => {
        const reports = [{ fulfillment_id: fulfillment.id, type: 'accepted', ...report }];
        const { body } = await depot.send(`/warehouses/${location}/reports`, { reports }, 'POST', headers);
        return body.errors?.[0].field ?? body.status;
      };
      expect([await statusOf('main', {}, key), await statusOf('other', {}, key)]).toEqual([403, 404]);
      const reads = ['/warehouses/main/commands', `/fulfillments/${fulfillment.id}`, '/fulfillments'];
      const replies = await Promise.all(
        reads.map((path) => world.sanad.api(`/v1/stores/${depot.id}${path}`, { headers: key })),
      );
      expect(replies.map(({ body }) => body.status ?? body.data)).toEqual([403, 403, []]);
      expect(await statusOf('main', { revision: 2 })).toBe('revision');
      expect(await statusOf('main', { type: 'packed', parcel_id: 'P' })).toBe('lines');
      expect(await depot.get(`/fulfillments/${fulfillment.id}`)).toMatchObject({ state: 'sent' });
    },
  );

  it.concurrent('of a short pick move the units, and hold the order once no location has them', async () => {
    const depot = await Depot.ofChannel(world.sanad, { locations: ['main', 'other'] });
    depot.startProvider();
    const order = await depot.place();
    const short = ['short_picked', { lines: units({ 1: 1 }) }];
    await depot.says(await depot.gets(order, 'release'), short, [
      'shipped',
      { ...OWN, lines: units({ 1: 1 }) },
    ]);
    const moved = await depot.gets(order, 'release', 'other');
    await depot.reaches('dates', { on_hand: 10, reserved: 1 }, 'other');
    await depot.says(moved, short);
    await depot.flags(order, 'short_pick');
    await depot.stands(order, {
      status: 'on_hold',
      states: { payment: 'captured', fulfillment: 'partially_fulfilled' },
    });

    await depot.orders(order, 'cancel', { lines: units({ 1: 1 }) });
    await depot.comesTo(order, {
      status: 'shipped',
      total: sar('50.00'),
      payments: { refunded: sar('50.00') },
    });
    await depot.reaches('dates', { on_hand: 10, reserved: 0, blocked: 1, available: 9 }, 'other');
    await depot.reaches('dates', { on_hand: 9, reserved: 0, blocked: 1, available: 8 });
    await depot.flags(order);
    await depot.reconciles();
  });

  it.concurrent('of a short pick block the missing units, until a count or another try', async () => {
    const depot = await Depot.ofChannel(world.sanad);
    await depot.does('/stock/movements', { item: 'dates', location: 'main', delta: 1, reason: 'block' });
    const order = await depot.place(COD);
    const short = ['short_picked', { lines: units({ 1: 2 }) }];
    await depot.says(await depot.gets(order, 'release'), short);
    await depot.reaches('dates', { on_hand: 10, reserved: 2, blocked: 3, available: 5 });
    await depot.flags(order, 'short_pick');
    await depot.orders(order, 'release');
    await depot.reaches('dates', { blocked: 1, available: 7 });

    await depot.says(await depot.gets(order, 'release'), short);
    await depot.orders(order, 'cancel');
    await depot.reaches('dates', { on_hand: 10, reserved: 0, blocked: 3, available: 7 });
    await depot.does('/stock/counts', { lines: [{ item: 'dates', location: 'main', quantity: 6 }] });
    await depot.reaches('dates', { on_hand: 6, blocked: 1, available: 5 });
    await depot.reconciles();
  });
});

describe('degraded', () => {
  it.concurrent(
    'a silent warehouse has orders queued up to the cap, shows none as picked, and drains at a pace',
    async () => {
      const policy = { silence_seconds: 2, max_waiting: 8, drain_per_second: 2 };
      const depot = await Depot.ofChannel(world.sanad, { policy });
      await depot.stock({ dates: 100 });
      await depot.gets(await depot.place(COD), 'release');
      await depot.finds('warehouse_degraded');
      const orders = [];
      for (let placed = 0; placed < 9; placed++)
        orders.push(await depot.ends(await depot.place(COD), 'confirmed'));
      expect(await depot.get('/fulfillment')).toMatchObject({
        locations: [{ mode: 'warehouse_degraded', waiting: 8 }],
      });
      const held = await depot.all('/orders', 'status=on_hold');
      expect(held.map(({ handling }) => handling.holds)).toEqual([
        ['warehouse_backlog'],
        ['warehouse_backlog'],
      ]);

      await until(async () => {
        for (const command of await depot.waiting('main')) await depot.says(command, 'accepted');
        expect(await depot.get('/fulfillment')).toEqual({ locations: [] });
      });
      const sent = (await depot.all('/fulfillments')).map(({ sent_at }) => Date.parse(sent_at)).sort();
      expect(sent.slice(2).filter((at, place) => at - sent[place] < 900)).toEqual([]);
      for (const order of held) await depot.orders(order, 'release');
      await depot.gets(held[0], 'release');
    },
  );

  it.concurrent(
    'an order that is not accepted in time goes on hold, and its stop is waited for',
    async () => {
      const depot = await Depot.ofChannel(world.sanad, {
        policy: { silence_seconds: 1, max_age_seconds: 2 },
      });
      const order = await depot.place(COD);
      await depot.flags(order, 'warehouse_overdue', 'warehouse_unanswered');
      await depot.does('/fulfillment-policy', { silence_seconds: null, max_age_seconds: null }, 'PUT');
      const { version, fulfillments } = await depot.orders(order, 'release');
      expect(fulfillments).toMatchObject([{ state: 'stopping' }]);
      const ruling = { ruling: 'stopped', override: 'other', reason: 'phoned', expected_version: version };
      expect(statesIn(await depot.does(`/fulfillments/${fulfillments[0].id}/override`, ruling))).toEqual([
        'main stopped',
        'main sent',
      ]);
      await depot.flags(order);
    },
  );

  it.concurrent(
    'with no labels, parcels wait without a number, and new orders queue once there are too many',
    async () => {
      const depot = await Depot.ofSalla(world, { policy: { max_unlabelled: 1, label_seconds: 1 } });
      await depot.does('', { writes_paused: true }, 'PATCH');
      const packed = await depot.sells(1);
      await depot.says(await depot.gets(packed, 'release'), 'packed');
      const next = await depot.sells(1);
      await depot.finds('carrier_degraded', 'label_overdue');
      await depot.stands(packed, {
        states: { shipping: 'not_shipped' },
        fulfillments: [{ parcels: [{ tracking_number: null }] }],
      });
      await depot.stands(next, { fulfillments: [{ state: 'queued' }] });

      await depot.does('', { writes_paused: false }, 'PATCH');
      await depot.gets(packed, 'label');
      await depot.gets(next, 'release');
      await depot.finds();
    },
  );
});

describe('a command', () => {
  it.concurrent('that is stale or illegal gets 409 with the state and what is allowed', async () => {
    const depot = await Depot.ofChannel(world.sanad);
    const order = await depot.place(COD);
    await depot.says(await depot.gets(order, 'release'), 'accepted');
    const { version } = await depot.orders(order, 'hold', { reason: 'fraud check' });
    const current = { version, status: 'on_hold' };
    const allowed = ['hold', 'release', 'cancel', 'cancel_lines', 'change_address'];
    expect((await depot.tells(order, 'cancel', { expected_version: 1 })).body).toMatchObject({
      code: 'stale_version',
      current,
      allowed,
    });
    expect((await depot.tells(order, 'reships')).body).toMatchObject({
      status: 409,
      code: 'not_allowed',
      current,
      allowed,
    });
    expect((await depot.send(`/orders/${order.id}/hold`, { reason: 'x' })).body.errors[0].field).toBe(
      'expected_version',
    );

    const headers = await depot.keyFor('a viewer', 'viewer');
    const { commands } = (
      await world.sanad.api(`/v1/stores/${depot.id}/orders/${order.id}/commands`, { headers })
    ).body;
    expect(commands.filter(({ command }) => /^(hold|refund)$/.test(command))).toMatchObject([
      { allowed: false, why_not: 'This key lacks the permission orders.hold' },
      { allowed: false, why_not: 'Nothing has been paid for the order' },
    ]);
    const seen = await world.sanad.api(`/v1/stores/${depot.id}/orders/${order.id}/handling`, { headers });
    expect(seen.body.fulfillments[0]).not.toHaveProperty('ship_to');
    expect((await depot.all(`/orders/${order.id}/audit`)).at(-1)).toMatchObject({
      action: 'order.hold',
      reason: 'fraud check',
      version,
    });
  });

  it.concurrent("needs an override to cancel an order that has somebody else's label", async () => {
    const depot = await Depot.ofSalla(world, { automation: { fulfillment: false } });
    const order = await depot.sells(1);
    depot.store.shipping.label(order);
    await depot.comesTo(order, { states: { shipping: 'label_created' } });
    const [agent, supervisor] = [await depot.keyFor('A', 'agent'), await depot.keyFor('S', 'supervisor')];
    const override = { override: 'customer_request' };
    expect((await depot.tells(order, 'cancel', {}, agent)).body.code).toBe('needs_override');
    expect((await depot.tells(order, 'cancel', override, agent)).status).toBe(403);
    await depot.orders(order, 'cancel', override, supervisor);
    await depot.stands(order, { status: 'cancelled', ...lastRequest('accepted', { actor: 'S' }) });
  });

  it.concurrent('to refund above the threshold waits for a second person, however it is split', async () => {
    const depot = await Depot.ofChannel(world.sanad);
    depot.startProvider();
    await depot.does('/command-policy', { refund_approval_above: sar('30.00') }, 'PUT');
    const order = await depot.comesTo(await depot.place(), { states: { payment: 'captured' } });
    const [asker, second] = [await depot.keyFor('S', 'supervisor'), await depot.keyFor('F', 'finance')];
    const refunds = [];
    for (const amount of ['20.00', '20.00', '60.00'])
      refunds.push(await depot.orders(order, 'refunds', { amount: sar(amount) }, { ...asker, ...newKey() }));
    expect(refunds.map(({ state }) => state)).toEqual(['pending', 'awaiting_approval', 'awaiting_approval']);
    expect((await depot.tells(order, 'refunds', { amount: sar('0.01') })).body.code).toBe('exceeds_captured');
    const decide = ({ id }, verdict, key) =>
      depot.send(`/refunds/${id}/${verdict}`, { reason: 'seen' }, 'POST', key);
    expect((await decide(refunds[1], 'approve', asker)).status).toBe(403);
    await depot.comesTo(order, { payments: { refunded: sar('20.00') } });
    expect((await decide(refunds[1], 'approve', second)).body).toMatchObject({ approved_by: 'F' });
    expect((await decide(refunds[2], 'cancel', second)).body).toMatchObject({ state: 'failed' });
    expect((await decide(refunds[1], 'approve', second)).status).toBe(409);
    await depot.comesTo(order, { refunded: sar('40.00'), refundable: sar('60.00') }, '/payments');
  });
});

describe('a return', () => {
  const step = async (depot, { id }, name, body = {}) =>
    (await depot.send(`/returns/${id}/${name}`, body)).body;

  it.concurrent(
    'of three, of which two arrive, restocks two, and flags what Salla refunded beyond them',
    async () => {
      const depot = await Depot.ofSalla(world);
      // 270.00 with its shipping and tax.
      const order = await depot.sells(3, {
        discount: 1,
        lines: [{ id: 1, quantity: 3, product: { ...DATES, halalas: 6_993 } }],
      });
      await depot.ships(order);
      const opened = await depot.orders(order, 'returns');
      expect(await step(depot, opened, 'receive', { location: JEDDAH })).toMatchObject({
        status: 409,
        allowed: ['approve', 'reject', 'withdraw'],
      });
      await step(depot, opened, 'approve');
      expect(
        await step(depot, opened, 'receive', { location: JEDDAH, lines: units({ 1: 4 }) }),
      ).toMatchObject({ code: 'exceeds_shipped' });
      await step(depot, opened, 'receive', { location: JEDDAH, lines: units({ 1: 2 }) });
      expect(await step(depot, opened, 'inspect', { lines: [{ id: '1', restock: 2 }] })).toMatchObject({
        refund_due: sar('180.00'),
      });
      await depot.reaches(ITEM, { on_hand: 12 }, JEDDAH);

      const { payments } = depot.store;
      payments.refund(payments.transactionsOf(order)[0], 27_000);
      const [{ detail }] = await depot.flags(order, 'refund_exceeds_return');
      expect(detail).toMatch(/90\.00/);
      expect(await step(depot, opened, 'settle', { resolution: 'refund' })).toMatchObject({
        state: 'completed',
        refund_id: null,
      });
      expect(await depot.level(ITEM, RIYADH)).toMatchObject({ on_hand: 7 });
    },
  );

  it.concurrent(
    'one unit at a time ends fully refunded, and a unit that is written off is not restocked',
    async () => {
      const depot = await Depot.ofChannel(world.sanad);
      depot.startProvider();
      const order = await depot.place({
        lines: [{ item: 'dates', quantity: 3, unit_price: sar('40.00') }],
        discount: sar('20.00'),
      });
      expect((await depot.tells(order, 'returns')).status).toBe(409);
      await depot.scans(await depot.ships(order), 'delivered');
      await depot.comesTo(order, { status: 'delivered', states: { payment: 'captured' } });
      const amounts = [];
      for (const verdict of ['restock', 'write_off', 'restock']) {
        const opened = await depot.orders(order, 'returns', { lines: units({ 1: 1 }) }, newKey());
        await step(depot, opened, 'approve');
        await step(depot, opened, 'receive', { location: 'main' });
        await step(depot, opened, 'inspect', { lines: [{ id: '1', [verdict]: 1 }] });
        const { refund_id } = await step(depot, opened, 'settle', { resolution: 'refund' });
        amounts.push((await depot.get(`/refunds/${refund_id}`)).amount.amount);
      }
      expect(amounts).toEqual(['33.34', '33.33', '33.33']);
      await depot.comesTo(order, {
        status: 'returned',
        states: { payment: 'refunded', return: 'completed' },
      });
      await depot.reaches('dates', { on_hand: 9, reserved: 0 });
      expect((await depot.tells(order, 'returns')).status).toBe(409);
      await depot.flags(order);
    },
  );

  it.concurrent('that is replaced ships again at no charge', async () => {
    const depot = await Depot.ofChannel(world.sanad);
    const order = await depot.place(COD);
    await depot.scans(await depot.ships(order), 'delivered');
    await depot.comesTo(order, { status: 'delivered' });
    const opened = await depot.orders(order, 'returns', { lines: units({ 1: 1 }) });
    await step(depot, opened, 'approve');
    await step(depot, opened, 'receive', { location: 'main' });
    await step(depot, opened, 'inspect', { lines: [{ id: '1', write_off: 1 }] });
    await step(depot, opened, 'settle', { resolution: 'replace' });
    expect((await depot.gets(order, 'release')).fulfillment).toMatchObject({
      lines: units({ 1: 1 }),
      collect: null,
    });
    await depot.reaches('dates', { on_hand: 8, reserved: 1 });
    expect((await depot.tells(order, 'reships')).body.code).toBe('needs_override');
    await depot.ships(order);
    await depot.reaches('dates', { on_hand: 7, reserved: 0 });
    await depot.comesTo(order, {
      status: 'delivered',
      payments: { captured: sar('100.00'), refunded: sar('0.00') },
    });
  });

  it.concurrent(
    'of an undelivered cash parcel restocks and refunds nothing, and its reship collects the cash',
    async () => {
      const depot = await Depot.ofChannel(world.sanad);
      const order = await depot.place(COD);
      await depot.scans(await depot.ships(order), 'returning');
      const { returns } = await depot.stands(order, {
        status: 'returning',
        returns: [{ undelivered: true, state: 'approved' }],
      });
      expect(await step(depot, returns[0], 'receive', { location: 'main' })).toMatchObject({
        state: 'completed',
        refund_due: sar('0.00'),
      });
      await depot.reaches('dates', { on_hand: 10, reserved: 0 });
      await depot.comesTo(order, {
        status: 'returned',
        amount_to_collect: sar('0.00'),
        payments: { refunded: sar('0.00'), cod: null },
      });

      await depot.orders(order, 'reships', { address: NEW_ADDRESS.address });
      expect((await depot.gets(order, 'release')).fulfillment).toMatchObject({
        ship_to: { city: 'Jeddah' },
        collect: sar('100.00'),
      });
      await depot.scans(await depot.ships(order), 'delivered');
      await depot.comesTo(order, { status: 'delivered', payments: { captured: sar('100.00') } });
      await depot.reaches('dates', { on_hand: 8, reserved: 0 });
    },
  );
});
