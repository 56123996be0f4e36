import { CATALOGUE, MAIN_BRANCH } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { Depot, units } from '../support/depot';
import { HUNDRED, Merchant, WHY } from '../support/merchant';
import { sar } from '../support/placement';
import { daysAgo, World } from '../support/salla';

let world;
beforeAll(async () => {
  world = await World.start();
});

const HOUR_MS = 3_600_000;
const [DATES] = CATALOGUE;
const RIYADH = String(MAIN_BRANCH);
const hoursAgo = (hours) => Date.now() - hours * HOUR_MS;

const NOT_COLLECTED = { payments: { captured: sar('0.00') }, states: { payment: 'pending' } };
const cashIs = (state, amount = '100.00') => ({ payments: { cod: { state, amount: sar(amount) } } });

/** A cash order of 100.00 whose parcel left a few hours ago. */
async function onItsWay(shop, changes = {}) {
  const order = await shop.sells({
    paymentMethod: 'cod',
    status: 'completed',
    namesBranch: true,
    ...changes,
  });
  const parcel = await shop.ships(order, { createdAt: hoursAgo(9) });
  await shop.scans(parcel, 'picked_up', hoursAgo(8));
  return { order, parcel };
}

const returnOf = async (shop, order) =>
  (await shop.comesTo(order, { handling: { returns: [{ undelivered: true }] } })).handling.returns[0];

describe('a refused parcel that is scanned as delivered', () => {
  it.concurrent.each(['before', 'after'])(
    'back at the store, %s it is received, captures nothing',
    async (when) => {
      const shop = await Merchant.connected(world);
      const { order, parcel } = await onItsWay(shop);
      await shop.scans(parcel, 'returning', hoursAgo(4));
      shop.store.shipping.move(parcel, 'return_to_origin');
      await eventually(async () =>
        expect((await shop.get(`/shipments/${parcel.id}`)).salla_status).toBe('return_to_origin'),
      );
      const { id } = await returnOf(shop, order);
      const receives = () => shop.does(`/returns/${id}/receive`, { location: RIYADH });
      if (when === 'after') await receives();
      await shop.scans(parcel, 'delivered', hoursAgo(1));
      await world.sanad.settled();
      if (when === 'before') await receives();
      await shop.comesTo(order, { ...NOT_COLLECTED, status: 'returned', amount_to_collect: sar('0.00') });
      expect((await shop.get(`/orders/${order.id}/payments`)).entries).toEqual([]);
      await shop.flags(order);
    },
  );

  it.concurrent('after another attempt waits for a person, who can uphold it', async () => {
    const shop = await Merchant.connected(world);
    const { order, parcel } = await onItsWay(shop);
    await shop.scans(parcel, 'returning', hoursAgo(4));
    await returnOf(shop, order);
    await shop.scans(parcel, 'out_for_delivery', hoursAgo(2));
    await shop.scans(parcel, 'delivered', hoursAgo(1));
    await shop.flags(order, 'observation_quarantined');
    await shop.comesTo(order, NOT_COLLECTED);
    const { observations } = await shop.get(`/shipments/${parcel.id}/evidence`);
    const { id } = observations.find(({ type }) => type === 'delivered');
    await shop.does(`/shipments/${parcel.id}/observations/${id}/review`, {
      verdict: 'uphold',
      actor: 'agent',
      ...WHY,
    });
    await shop.comesTo(order, { ...cashIs('collected'), handling: { returns: [{ state: 'withdrawn' }] } });
    await shop.flags(order);
  });

  it.concurrent('before its returning scan arrives has its capture reversed', async () => {
    const shop = await Merchant.connected(world);
    const { order, parcel } = await onItsWay(shop);
    await shop.scans(parcel, 'delivered', hoursAgo(1));
    await shop.comesTo(order, cashIs('collected'));
    await shop.scans(parcel, 'returning', hoursAgo(4));
    await shop.comesTo(order, NOT_COLLECTED);
    await returnOf(shop, order);
    expect((await shop.get(`/orders/${order.id}/payments`)).entries.map(({ kind }) => kind)).toEqual([
      'capture',
      'reversal',
    ]);
  });
});

describe("Salla's status `delivered`", () => {
  it.concurrent.each([
    ['with no parcel', true, []],
    ['and its parcel with it', false, ['shipment_conflict']],
  ])(
    'that is set by mistake %s is undone, with its cash and its stock',
    async (_, statusIsByApp, findings) => {
      const shop = await Merchant.connected(world, {
        before: (store) => store.stock.set(DATES, MAIN_BRANCH, 10),
      });
      await shop.reaches('9001', { on_hand: 10 }, RIYADH);
      const order = await shop.sells({
        paymentMethod: 'cod',
        namesBranch: true,
        statusIsByApp,
        // After the second in which the stock was read.
        ...{ placedAt: Date.now() + 2_000, updatedAt: Date.now() + 2_000 },
        lines: [{ id: 1, product: { ...DATES, halalas: 10_000 }, quantity: 3 }],
        discount: 2_500,
      });
      const sets = (status) => shop.store.change(order, { status, updatedAt: order.updatedAt + 1_000 });
      sets('delivered');
      await shop.comesTo(order, cashIs('collected', '345.00'));
      await shop.reaches('9001', { on_hand: 7, reserved: 0 }, RIYADH);

      sets('in_progress');
      await shop.comesTo(order, {
        ...cashIs('due', '345.00'),
        status: 'in_progress',
        milestones: { paid: false, shipped: false },
      });
      await shop.reaches('9001', { on_hand: 10, reserved: 3 }, RIYADH);
      await shop.flags(order, ...findings);

      await shop.orders(order, 'cancel', statusIsByApp ? {} : { override: 'customer_request' });
      await shop.comesTo(order, { ...NOT_COLLECTED, status: 'cancelled' });
      await shop.reaches('9001', { on_hand: 10, available: 10 }, RIYADH);
      await shop.reconciles();
    },
  );

  it.concurrent(
    'for a parcel that is coming back books nothing, until a person records the cash',
    async () => {
      const shop = await Merchant.connected(world);
      const { order, parcel } = await onItsWay(shop);
      await shop.scans(parcel, 'returning', hoursAgo(4));
      shop.store.change(order, { status: 'delivered' });
      await shop.flags(order, 'delivery_conflict');
      await shop.comesTo(order, NOT_COLLECTED);
      await shop.does(`/orders/${order.id}/payments`, {
        amount: sar('100'),
        method: 'cod',
        reference: 'POD-1',
      });
      await shop.comesTo(order, cashIs('collected'));
      await shop.flags(order);
    },
  );

  it.concurrent('for the first of two parcels waits for the second', async () => {
    const shop = await Merchant.connected(world);
    const lines = [{ ...HUNDRED[0], quantity: 2, product: { ...HUNDRED[0].product, halalas: 3_098 } }];
    const order = await shop.sells({ paymentMethod: 'cod', status: 'completed', lines });
    const contents = [{ line: lines[0], branch: MAIN_BRANCH, quantity: 1 }];
    const [first, second] = [await shop.ships(order, { contents }), await shop.ships(order, { contents })];
    shop.store.shipping.move(first, 'delivered');
    await eventually(async () => expect((await shop.get(`/shipments/${first.id}`)).status).toBe('delivered'));
    shop.store.change(order, { status: 'delivered' });
    await shop.flags(order, 'delivery_conflict');
    await shop.comesTo(order, NOT_COLLECTED);
    shop.store.shipping.move(second, 'delivered');
    await shop.comesTo(order, cashIs('collected'));
    await shop.flags(order);
  });
});

it.concurrent(
  "follows the parcel that the warehouse sent with the cash, and not the order's other one",
  async () => {
    const depot = await Depot.ofChannel(world.sanad);
    const sendsTwo = async () => {
      const order = await depot.place({ payment: { method: 'cod' } });
      const command = await depot.gets(order, 'release');
      for (const parcel_id of ['P1', 'P2'])
        await depot.says(command, [
          'shipped',
          { parcel_id, lines: units({ 1: 1 }), tracking_number: `${parcel_id}-${order.id}` },
        ]);
      const shipments = await eventually(async () => {
        const ids = (await depot.get(`/fulfillments/${command.fulfillment.id}`)).parcels.map(
          ({ shipment_id }) => shipment_id,
        );
        expect(ids).toEqual([expect.any(String), expect.any(String)]);
        return ids;
      });
      return [order, ...shipments];
    };
    const [paid, withCash, without] = await sendsTwo();
    await depot.scans(withCash, 'delivered');
    await depot.scans(without, 'returning');
    await depot.comesTo(paid, { ...cashIs('collected'), handling: { returns: [{ undelivered: true }] } });

    const [unpaid, refused, delivered] = await sendsTwo();
    await depot.scans(delivered, 'delivered');
    await depot.scans(refused, 'returning');
    await depot.comesTo(unpaid, { ...NOT_COLLECTED, handling: { returns: [{ undelivered: true }] } });
  },
);

describe('a statement', () => {
  it.concurrent(
    'remits nothing for a row that was not delivered, and disputes a delivery until it is paid',
    async () => {
      const shop = await Merchant.connected(world);
      const [returned, disputed] = [await onItsWay(shop), await onItsWay(shop)];
      shop.store.change(disputed.order, { status: 'delivered' });
      await shop.comesTo(disputed.order, cashIs('collected'));
      const rows = `AWB,Status,COD amount\n${returned.parcel.number},Returned,100\n${disputed.parcel.number},مرتجع,100\n`;
      const { stdout } = await shop.cli('cod', 'import', shop.file('march.csv', rows), '--json');
      expect(JSON.parse(stdout).outcomes).toEqual({ not_delivered: { lines: 2, amount: '200.00' } });
      expect((await shop.get(`/orders/${returned.order.id}/payments`)).entries).toEqual([]);
      await shop.comesTo(disputed.order, NOT_COLLECTED);
      await shop.flags(disputed.order, 'delivery_conflict');

      await shop.importsStatement([{ waybill: disputed.parcel.number, amount: '100' }]);
      await shop.comesTo(disputed.order, cashIs('remitted'));
      await shop.flags(disputed.order);
    },
  );

  it.concurrent("captures nothing for a parcel that is coming back, or for a return's waybill", async () => {
    const shop = await Merchant.connected(world);
    const [refused, other] = [await onItsWay(shop), await onItsWay(shop)];
    await shop.scans(refused.parcel, 'returning', hoursAgo(4));
    await returnOf(shop, refused.order);
    const back = await shop.ships(other.order, { type: 'return' });
    const lines = await shop.importsStatement(
      [refused.parcel, back].map(({ number }) => ({ waybill: number, amount: '100' })),
    );
    expect(lines.map(({ outcome }) => outcome)).toEqual(['over', 'wrong_parcel']);
    for (const { order } of [refused, other]) await shop.comesTo(order, NOT_COLLECTED);
    await shop.flags(refused.order, 'delivery_conflict');
  });

  it.concurrent(
    'counts a second instalment of the same amount, but not a longer copy of the first statement',
    async () => {
      const shop = await Merchant.connected(world);
      const parcels = [await onItsWay(shop), await onItsWay(shop), await onItsWay(shop)];
      const [half, whole, later] = parcels.map(({ parcel }, at) => ({
        waybill: parcel.number,
        amount: at === 0 ? '50' : '100',
      }));
      const outcomesOf = async (...lines) =>
        (await shop.importsStatement(lines)).map(({ outcome }) => outcome);
      expect(await outcomesOf(half, half, whole)).toEqual(['short', 'repeated', 'matched']);
      expect(await outcomesOf(half, whole, later)).toEqual(['repeated', 'repeated', 'matched']);
      expect(await outcomesOf(half, later)).toEqual(['matched', 'repeated']);
      expect(await outcomesOf(half)).toEqual(['repeated']);
      await shop.comesTo(parcels[0].order, {
        payments: { cod: { state: 'remitted', remitted: sar('100.00') } },
      });
    },
  );

  it.concurrent('counts a second payout with the very same lines once it has a reference', async () => {
    const shop = await Merchant.connected(world);
    const { parcel, order } = await onItsWay(shop);
    const lines = [{ waybill: parcel.number, amount: '50' }];
    await shop.importsStatement(lines);
    const isRepeat = async (reference) =>
      (await shop.does('/cod/statements', { lines, reference })).is_repeat;
    expect([await isRepeat(undefined), await isRepeat('PAY-2'), await isRepeat('pay 2')]).toEqual([
      true,
      false,
      true,
    ]);
    await shop.comesTo(order, { payments: { cod: { state: 'remitted', remitted: sar('100.00') } } });
  });
});

it.concurrent(
  'opens a return for an older order whose parcel turns back, unless the order is closed',
  async () => {
    const past = {};
    const shop = await Merchant.connected(world, {
      before(store) {
        for (const status of ['shipped', 'restored']) {
          const order = store.addPast(daysAgo(3), {
            paymentMethod: 'cod',
            status,
            lines: HUNDRED,
            updatedAt: daysAgo(2),
          });
          past[status] = { order, parcel: store.shipping.label(order, { status: 'shipped' }) };
        }
      },
    });
    await world.backfill(shop.store, { details: 'all' });
    for (const { order, parcel } of Object.values(past)) {
      await eventually(() => shop.get(`/shipments/${parcel.id}`));
      await shop.scans(parcel, 'returning', hoursAgo(1));
      await shop.comesTo(order, { historical: true, complete: true, states: { shipping: 'exception' } });
    }
    expect(await shop.all('/returns')).toMatchObject([
      { order_id: String(past.shipped.order.id), undelivered: true },
    ]);
  },
);

it.concurrent(
  'claims the cash that it saw being collected on an older order, and its totals equal their rows',
  async () => {
    const past = {};
    const shop = await Merchant.connected(world, {
      before(store) {
        for (const status of ['shipped', 'delivered']) {
          const changes = { paymentMethod: 'cod', status, lines: HUNDRED, updatedAt: daysAgo(2) };
          past[status] = store.addPast(daysAgo(3), changes);
          store.shipping.label(past[status], { status });
        }
      },
    });
    await world.backfill(shop.store, { details: 'all' });
    await shop.comesTo(past.shipped, { ...cashIs('due'), historical: true });
    await shop.comesTo(past.delivered, cashIs('collected'));
    shop.store.change(past.shipped, { status: 'delivered' });
    await shop.comesTo(past.shipped, cashIs('collected'));
    const { order, parcel } = await onItsWay(shop);
    shop.store.change(order, { status: 'delivered' });
    await shop.comesTo(order, cashIs('collected'));
    const { id } = await shop.importsStatement([{ waybill: parcel.number, amount: '85' }]);

    const outstandingIn = async (query) =>
      (await shop.all('/cod', query)).map(({ outstanding }) => outstanding.amount).sort();
    expect((await shop.get('/cod/carriers')).data).toMatchObject([
      { collected: { orders: 2, amount: sar('115.00') } },
    ]);
    expect(await outstandingIn('state=collected')).toEqual(['100.00', '15.00']);
    expect(await outstandingIn('')).toEqual(['0.00', '100.00', '15.00']);
    expect(await outstandingIn('state=has_remittance')).toEqual(['15.00']);
    const [{ carrier }] = (await shop.get('/cod/carriers')).data;
    expect(await outstandingIn(`state=collected&carrier=${carrier}`)).toEqual(['100.00', '15.00']);
    expect(await outstandingIn('state=collected&carrier=none')).toEqual([]);
    expect(await shop.all('/cod', 'state=before_connection')).toMatchObject([
      { order_id: String(past.delivered.id), before_connection: true },
    ]);
    expect(await shop.all(`/cod/statements/${id}/missing`)).toMatchObject([
      { order_id: String(past.shipped.id) },
    ]);
  },
);
