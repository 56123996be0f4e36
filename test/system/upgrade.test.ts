// The released build books orders in a real data folder, some of them wrongly. Today's build then opens that folder.
import { minorOf } from '@sanad/money';
import { BUILD_LIMIT_MS, buildCommit, eventually, RELEASES, sized } from '@sanad/testing';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Depot, units } from '../support/depot';
import { Channel, sar } from '../support/placement';
import { DATES, RIYADH } from '../support/relocation';
import { daysAgo, World } from '../support/salla';
import { MAIN, scratchFolder } from '../support/sanad';
import {
  booksCatchUp,
  booksOf,
  drained,
  Merchant,
  reconcile,
  snapshotOf,
  sweepOrders,
  sweepPayments,
} from '../support/upgrade';

const STAGE_LIMIT_MS = 400_000;
const WHY = { reason: 'Asked for by the customer' };
const CASH = { paymentMethod: 'cod' };
const ITEM = String(DATES.id);

/** Each unit is 200.10 with its tax. An order's shipping is 28.75. */
const perfume = (id, quantity = 1) => ({
  id,
  quantity,
  product: { id: 7_000 + id, sku: `PERFUME-${id}`, name: 'عطر', halalas: 17_400, unlimited: true },
});

/** 184.00 with shipping and tax. */
const threeDates = () => [{ id: 1, quantity: 3, product: DATES }];

let world, sanad;

/**
 * Each case has a store of its own. Its `book` runs on the released build, asserts what that build made of it, and
 * returns `{ shop }`. A wrong case adds `verify`, which runs on today's build. `checked` lists the orders whose
 * history and transactions the upgrade has reason to read, and `reread` those whose details are in doubt.
 */
const cases = [];
const bookedWrongly = (name, book) => cases.push({ name, book, wasRight: false });
const bookedRightly = (name, book) => cases.push({ name, book, wasRight: true });

/** The kinds of an order's open discrepancies. */
const hasDiscrepancies = (shop, order, ...kinds) =>
  eventually(async () => {
    const open = (await shop.all('/discrepancies')).filter(({ order_id }) => order_id === String(order.id));
    expect(open.map(({ kind }) => kind).sort()).toEqual(kinds);
  });

async function expectReversal(shop, order, kind, amount) {
  const { entries } = await shop.get(`/orders/${order.id}/payments`);
  const wrong = entries.find((entry) => entry.kind === kind && entry.amount?.amount === amount);
  expect(entries).toContainEqual(expect.objectContaining({ kind: 'reversal', concerns: wrong.id }));
}

/** 428.95 is paid, a line of 200.10 is removed, and `halalas` are refunded in Salla's dashboard. */
async function removeLineAndRefund(shop, halalas, paymentMethod = 'mada') {
  const order = await shop.sell([perfume(1), perfume(2)], { paymentMethod });
  await sweepPayments(shop);
  await shop.change(order, { lines: [perfume(1)] }, 'order.products.updated');
  await shop.comesTo(order, { total: sar('228.85') });
  await shop.refundInDashboard(order, halalas);
  return order;
}

const importStatement = (shop, ...lines) => shop.does('/cod/statements', { lines });

const hasOutcomes = (shop, statement, ...outcomes) =>
  eventually(async () =>
    expect((await shop.all(`/cod/statements/${statement.id}/lines`)).map(({ outcome }) => outcome)).toEqual(
      outcomes,
    ),
  );

async function deliverCashOrder(shop) {
  const order = await shop.sell([perfume(1)], { ...CASH, status: 'completed' });
  const parcel = shop.store.shipping.label(order);
  await shop.change(order, { status: 'delivered' });
  await shop.hasPayments(order, { captured: sar('228.85') });
  await eventually(async () => expect(await shop.all('/references', `id=${parcel.number}`)).toHaveLength(1));
  return { order, waybill: parcel.number };
}

async function returnForRefund(shop, order, lineId) {
  const { id } = await shop.orders(order, 'returns', { lines: units({ [lineId]: 1 }) });
  await shop.does(`/returns/${id}/approve`);
  await shop.does(`/returns/${id}/receive`, { location: shop.store ? RIYADH : 'main' });
  await shop.does(`/returns/${id}/inspect`, { lines: [{ id: lineId, restock: 1 }] });
  return shop.does(`/returns/${id}/settle`, { resolution: 'refund' });
}

const LINE_REFUNDED = { captured: sar('428.95'), refunded: sar('200.10'), refundable: sar('228.85') };
const NO_EVIDENCE = { historyShowsRefunds: false, refundedTransactions: 'absent' };

/** With no transaction to go by, the released build lowered the capture, and then took all of it for refunded. */
const ALL_REFUNDED = { state: 'refunded', captured: sar('228.85'), refunded: sar('228.85') };

bookedWrongly('a removed line that was refunded to a card', async () => {
  const shop = await Merchant.connect(world);
  const order = await removeLineAndRefund(shop, 20_010);
  await hasDiscrepancies(shop, order, 'refund_amount_unknown');
  await shop.hasPayments(order, { refunded: sar('0.00'), refundable: sar('0.00') });
  async function verify() {
    await shop.hasPayments(order, LINE_REFUNDED);
    await hasDiscrepancies(shop, order);
  }
  return { shop, verify, checked: [order] };
});

bookedWrongly('a removed line that was refunded by transfer', async () => {
  const shop = await Merchant.connect(world);
  const order = await removeLineAndRefund(shop, 20_010, 'bank');
  await shop.hasPayments(order, ALL_REFUNDED);
  async function verify() {
    await shop.hasPayments(order, LINE_REFUNDED);
    await expectReversal(shop, order, 'refund', '228.85');
    await hasDiscrepancies(shop, order);
  }
  return { shop, verify, checked: [order] };
});

bookedWrongly('a removed line that was partly refunded and is partly owed', async () => {
  const shop = await Merchant.connect(world);
  const order = await removeLineAndRefund(shop, 5_000);
  await shop.hasPayments(order, { refunded: sar('150.10') });
  async function verify() {
    await shop.hasPayments(order, { captured: sar('428.95'), refunded: sar('50.00') });
    await expectReversal(shop, order, 'refund', '150.10');
    await hasDiscrepancies(shop, order, 'refund_due');
    expect(await shop.all('/discrepancies')).toMatchObject([{ detail: expect.stringContaining('150.10') }]);
  }
  return { shop, verify, checked: [order] };
});

for (const [name, paymentMethod, options] of [
  ['Salla shows no amount for it', 'bank', { readings: NO_EVIDENCE }],
  ['the store has no token', 'mada', { hasToken: false }],
])
  bookedWrongly(`a removed line that was refunded, where ${name}`, async () => {
    const shop = await Merchant.connect(world, options);
    const order = await removeLineAndRefund(shop, 20_010, paymentMethod);
    await shop.hasPayments(order, ALL_REFUNDED);
    async function verify() {
      await hasDiscrepancies(shop, order, 'refund_unconfirmed');
      await shop.hasPayments(order, { refunded: sar('228.85'), refundable: sar('0.00') });
      expect((await shop.tells(order, 'refunds', { amount: sar('200.10') })).status).toBe(409);

      const paid = { reference: 'D-1', via: 'salla_dashboard' };
      await shop.orders(order, 'refunds', { amount: sar('200.10'), paid });
      await shop.hasPayments(order, LINE_REFUNDED);
      await hasDiscrepancies(shop, order);
    }
    return { shop, verify, checked: shop.hasToken ? [order] : [] };
  });

bookedWrongly('a partial refund that Salla does not confirm, with more left to refund', async () => {
  const shop = await Merchant.connect(world, { readings: NO_EVIDENCE });
  const order = await removeLineAndRefund(shop, 15_010);
  await shop.hasPayments(order, { refunded: sar('50.00') });
  async function verify() {
    await hasDiscrepancies(shop, order, 'refund_unconfirmed');
    // By the journal, 150.10 of the line is still owed. Sending that would pay it twice.
    await shop.orders(order, 'refunds', { amount: sar('150.10') });
    await shop.hasPayments(order, {
      operations: [{ state: 'failed', detail: expect.stringContaining('does not confirm') }],
    });
    expect(shop.store.payments.transactionsOf(order)[0].refunds).toHaveLength(1);

    const paid = { reference: 'D-1', via: 'salla_dashboard' };
    await shop.orders(order, 'refunds', { amount: sar('150.10'), paid });
    await shop.hasPayments(order, { refunded: sar('150.10') });
    await hasDiscrepancies(shop, order, 'refund_due');
  }
  return { shop, verify, checked: [order] };
});

bookedWrongly('a partial refund whose reply was lost', async () => {
  const shop = await Merchant.connect(world);
  const order = await shop.sell([perfume(1)]);
  world.hooks.set(shop.id, ({ method }) => (method === 'PUT' ? 'reply_lost' : undefined));
  await shop.orders(order, 'refunds', { amount: sar('30.00') });
  await shop.hasPayments(order, { refunded: sar('0.00'), operations: [{ state: 'unknown' }] });
  await hasDiscrepancies(shop, order, 'payment_outcome_unknown');
  async function verify() {
    await shop.hasPayments(order, {
      refunded: sar('30.00'),
      refunding: sar('0.00'),
      operations: [{ state: 'succeeded' }],
    });
    await hasDiscrepancies(shop, order);
  }
  return { shop, verify, checked: [order] };
});

bookedWrongly('a cash order with a deposit', async () => {
  const shop = await Merchant.connect(world);
  const order = await shop.sell([perfume(1)], { ...CASH, paidByHand: 5_000 });
  await shop.comesTo(order, { amount_to_collect: sar('228.85') });
  async function verify() {
    await shop.comesTo(order, { amount_to_collect: sar('178.85'), payments: { captured: sar('50.00') } });
    await hasDiscrepancies(shop, order);
  }
  return { shop, verify };
});

bookedWrongly('a cash order whose method Salla calls `waiting`', async () => {
  const shop = await Merchant.connect(world);
  const order = await shop.sell([perfume(1)], { ...CASH, showsWaiting: true });
  await shop.comesTo(order, { payment_method: 'waiting', amount_to_collect: sar('0.00') });
  async function verify() {
    await shop.comesTo(order, { payment_method: 'cod', amount_to_collect: sar('228.85') });
    await hasDiscrepancies(shop, order);
  }
  return { shop, verify };
});

for (const isCancelled of [false, true])
  bookedWrongly(
    `a transfer that the store never checked${isCancelled ? ', and then cancelled' : ''}`,
    async () => {
      const shop = await Merchant.connect(world);
      const order = await shop.sell([perfume(1)], { paymentMethod: 'bank', status: 'under_review' });
      if (isCancelled) await shop.change(order, { status: 'canceled' }, 'order.cancelled');
      await shop.hasPayments(order, { captured: sar('228.85') });
      async function verify() {
        await shop.hasPayments(order, { captured: sar('0.00'), refundable: sar('0.00') });
        await expectReversal(shop, order, 'capture', '228.85');
        await hasDiscrepancies(shop, order);
      }
      return { shop, verify, checked: isCancelled ? [order] : [] };
    },
  );

bookedWrongly('a delivered AED order whose transaction is in SAR', async () => {
  const shop = await Merchant.connect(world);
  const order = await shop.sell([perfume(1)], {
    status: 'delivered',
    currency: { code: 'AED', sarPerUnit: 1.021 },
  });
  await sweepPayments(shop);
  await hasDiscrepancies(shop, order, 'payment_set_aside', 'total_mismatch');
  async function verify() {
    const total = { amount: '228.85', currency: 'AED' };
    await shop.hasPayments(order, { captured: total, refundable: total });
    await hasDiscrepancies(shop, order);
    await shop.orders(order, 'refunds', { amount: total });
    await shop.hasPayments(order, { refunded: total });
    expect(shop.store.payments.transactionsOf(order)[0].refunds).toMatchObject([{ halalas: 23_366 }]);
  }
  return { shop, verify, reread: [order] };
});

bookedWrongly('the tax on a line of three units', async () => {
  const shop = await Merchant.connect(world);
  const order = await shop.sell([perfume(1, 3)], { status: 'delivered' });
  await shop.comesTo(order, { lines: [{ tax: sar('26.10') }] });
  return { shop, verify: () => shop.comesTo(order, { lines: [{ tax: sar('78.30') }] }) };
});

bookedWrongly('a delivered order with gift wrap as an option', async () => {
  const shop = await Merchant.connect(world);
  const order = await shop.sell([perfume(1)], {
    status: 'delivered',
    options: [{ id: 9, name: 'تغليف', halalas: 2_000 }],
  });
  expect(await shop.comesTo(order, { total: sar('251.85') })).not.toHaveProperty('options');
  async function verify() {
    await shop.comesTo(order, { options: [{ name: 'تغليف', total: sar('23.00') }] });
    const refund = await shop.orders(order, 'refunds', {
      lines: units({ 1: 1 }),
      paid: { reference: 'T-1' },
    });
    expect(refund.amount).toEqual(sar('228.85'));
  }
  return { shop, verify, reread: [order] };
});

bookedWrongly('a credit note with an Arabic label', async () => {
  const shop = await Merchant.connect(world, { issuesInvoices: true });
  const order = await shop.sell([perfume(1)], { ...CASH, status: 'shipped' });
  await shop.change(order, { status: 'restored' });
  const { invoices } = await shop.comesTo(order, { invoices: [{ number: '1001' }, { number: '1002' }] });
  expect(invoices[1]).not.toHaveProperty('kind');
  const corrected = [{ kind: 'invoice' }, { kind: 'credit_note', credited_invoice: '1001' }];
  return { shop, verify: () => shop.comesTo(order, { invoices: corrected }) };
});

bookedWrongly('a refused cash parcel that was scanned as delivered back at the store', async () => {
  const shop = await Merchant.connect(world);
  const order = await shop.sell(threeDates(), CASH);
  const parcel = shop.store.shipping.label(order);
  await eventually(() => shop.scans(parcel.id, 'picked_up'));
  await shop.change(order, { status: 'shipped' });
  await shop.scans(parcel.id, 'returning');
  shop.store.shipping.move(parcel, 'return_to_origin');
  await shop.stands(order, { returns: [{ state: 'approved' }] });
  await shop.scans(parcel.id, 'delivered');
  await shop.stands(order, { returns: [{ state: 'withdrawn' }] });
  await shop.hasPayments(order, { captured: sar('184.00') });
  async function verify() {
    await shop.hasPayments(order, { captured: sar('0.00') });
    await expectReversal(shop, order, 'capture', '184.00');
    const { returns } = await shop.stands(order, {
      returns: [{ state: 'withdrawn' }, { state: 'approved' }],
    });
    await shop.does(`/returns/${returns[1].id}/receive`, { location: RIYADH });
    await shop.reaches(ITEM, { on_hand: 10, reserved: 0 }, RIYADH);
    await shop.comesTo(order, { status: 'returned', amount_to_collect: sar('0.00') });
  }
  return { shop, verify };
});

for (const isCancelled of [false, true])
  bookedWrongly(
    `a cash order that was delivered by mistake and put back${isCancelled ? ', then cancelled' : ''}`,
    async () => {
      const shop = await Merchant.connect(world, { readings: { cancelledOrder: 'restocks' } });
      const order = await shop.sell(threeDates(), CASH);
      for (const status of ['delivered', 'in_progress', ...(isCancelled ? ['canceled'] : [])])
        // Or else the simulator makes up a shipment for as long as the order is delivered.
        await shop.change(order, { status, statusIsByApp: true });
      await shop.comesTo(order, { milestones: { delivered: true }, payments: { captured: sar('184.00') } });
      await shop.reaches(ITEM, { on_hand: 7, reserved: 0 }, RIYADH);
      async function verify() {
        await shop.comesTo(order, {
          status: isCancelled ? 'cancelled' : 'in_progress',
          amount_to_collect: sar(isCancelled ? '0.00' : '184.00'),
          payments: { captured: sar('0.00') },
        });
        await expectReversal(shop, order, 'capture', '184.00');
        await shop.reaches(ITEM, { on_hand: 10, reserved: isCancelled ? 0 : 3 }, RIYADH);
        await hasDiscrepancies(shop, order);
      }
      return { shop, verify, checked: isCancelled ? [order] : [] };
    },
  );

bookedWrongly('an unshipped order whose units were taken for gone as it turned dormant', async () => {
  const shop = await Merchant.connect(world);
  const placedAt = Date.now() - 31 * 86_400_000;
  const order = await shop.sell(threeDates(), { placedAt, updatedAt: placedAt, namesBranch: true });
  // Salla had deducted it before its first read.
  shop.store.stock.set(DATES, Number(RIYADH), 10);
  await shop.comesTo(order, { activity: 'dormant' });
  await shop.reaches(ITEM, { on_hand: 10, reserved: 0 }, RIYADH);
  return { shop, verify: () => shop.reaches(ITEM, { on_hand: 13, reserved: 3, available: 10 }, RIYADH) };
});

bookedWrongly('a cash order that was put back while its shipment stays delivered in Salla', async () => {
  const shop = await Merchant.connect(world);
  const order = await shop.sell(threeDates(), CASH);
  shop.store.shipping.move(shop.store.shipping.label(order), 'delivered');
  await shop.change(order, { status: 'delivered' });
  await shop.change(order, { status: 'in_progress' });
  await shop.hasPayments(order, { captured: sar('184.00') });
  async function verify() {
    await shop.comesTo(order, { amount_to_collect: sar('184.00'), payments: { captured: sar('0.00') } });
    await hasDiscrepancies(shop, order, 'shipment_conflict');
  }
  return { shop, verify, reread: [order] };
});

bookedWrongly('a card payment that was reversed by hand', async () => {
  const shop = await Merchant.connect(world);
  const order = await shop.sell([perfume(1)], { status: 'delivered' });
  await sweepPayments(shop);
  const [capture] = (await shop.hasPayments(order, { captured: sar('228.85') })).entries;
  await shop.does(`/orders/${order.id}/payments/${capture.id}/reversal`, WHY);
  await shop.hasPayments(order, { captured: sar('0.00') });
  await shop.flags(order);
  async function verify() {
    await hasDiscrepancies(shop, order, 'payment_reversed');
    await shop.does(`/orders/${order.id}/payments/${capture.id}/restore`, WHY);
    await shop.hasPayments(order, { captured: sar('228.85') });
    await hasDiscrepancies(shop, order);
  }
  return { shop, verify };
});

bookedWrongly('cash that was seen being collected on an order from before the connection', async () => {
  let watched, old;
  const shop = await Merchant.connect(world, {
    before(store) {
      watched = store.addPast(daysAgo(2), { ...CASH, status: 'shipped', lines: [perfume(1)] });
      old = store.addPast(daysAgo(20), { ...CASH, status: 'delivered', lines: [perfume(2), perfume(3)] });
    },
  });
  await world.backfill(shop.store);
  await shop.comesTo(old, { complete: true, payments: { cod: { state: 'collected' } } });
  await shop.comesTo(watched, { complete: true, payments: { cod: { state: 'due' } } });
  await shop.change(watched, { status: 'delivered' });
  await shop.hasPayments(watched, { captured: sar('228.85') });
  const ordersOwed = async () =>
    (await shop.get('/cod/carriers')).data.filter(({ collected }) => collected.orders > 0);
  expect(await ordersOwed()).toEqual([]);
  async function verify() {
    expect(await ordersOwed()).toMatchObject([{ collected: { orders: 1, amount: sar('228.85') } }]);
  }
  return { shop, verify };
});

bookedWrongly('a second instalment of the same amount', async () => {
  const shop = await Merchant.connect(world);
  const { order, waybill } = await deliverCashOrder(shop);
  const instalment = { waybill, amount: '100.00' };
  await hasOutcomes(shop, await importStatement(shop, instalment), 'short');
  const second = await importStatement(shop, instalment, { waybill: 'WB-0404', amount: '5.00' });
  await hasOutcomes(shop, second, 'repeated', 'unknown');
  await shop.hasPayments(order, { cod: { remitted: sar('100.00') } });
  async function verify() {
    await shop.hasPayments(order, { cod: { remitted: sar('200.00') } });
    await hasOutcomes(shop, second, 'short', 'unknown');
  }
  return { shop, verify };
});

bookedWrongly("a return that was settled at 0.00, because of another line's refund", async () => {
  const shop = await Depot.ofChannel(sanad);
  const stopProvider = shop.startProvider();
  const lines = ['77.60', '217.35'].map((price) => ({ item: 'dates', quantity: 1, unit_price: sar(price) }));
  const order = await shop.place({ lines });
  await shop.scans(await shop.ships(order), 'delivered');
  await shop.comesTo(order, { status: 'delivered', states: { payment: 'captured' } });
  await shop.orders(order, 'refunds', { lines: units({ 2: 1 }) });
  await shop.comesTo(order, { payments: { refunded: sar('217.35') } });
  expect(await returnForRefund(shop, order, '1')).toMatchObject({ state: 'completed', refund_id: null });
  await shop.flags(order);
  await stopProvider();
  async function verify() {
    await hasDiscrepancies(shop, order, 'refund_due');
    expect(await shop.all('/discrepancies')).toMatchObject([{ detail: expect.stringContaining('77.60') }]);
    expect(await shop.all('/payment-providers/default/commands')).toEqual([]);
    await shop.orders(order, 'refunds', { lines: units({ 1: 1 }), paid: { reference: 'T-1' } });
    await hasDiscrepancies(shop, order);
  }
  return { shop, verify };
});

bookedWrongly('an order whose payment provider has never answered', async () => {
  // However slow the run, the unpaid order must not time out.
  const shop = await Channel.with(sanad, { policy: { max_age_seconds: 3_600 } });
  const [unpaid, paid] = [await shop.place(), await shop.place()];
  const pay = (order) =>
    shop.does(`/orders/${order.id}/payments`, {
      amount: sar('100.00'),
      reference: `POS-${order.id}`,
      method: 'mada',
    });
  for (const order of [unpaid, paid]) await hasDiscrepancies(shop, order, 'payment_outcome_unknown');
  await pay(paid);
  await shop.finds('payment_outcome_unknown', 'payment_outcome_unknown');
  async function verify() {
    await hasDiscrepancies(shop, paid);
    await hasDiscrepancies(shop, unpaid, 'payment_provider_missing');
    await pay(unpaid);
    for (const order of [unpaid, paid]) await shop.ends(order, 'confirmed');
    await hasDiscrepancies(shop, unpaid);
  }
  return { shop, verify };
});

bookedWrongly("settings with no version, and an ERP's key that reads a provider's commands", async () => {
  const shop = await Merchant.connect(world);
  const settings = {
    '/relocation-policy': { retries: 2, excluded: [RIYADH] },
    '/command-policy': { refund_approval_above: sar('50.00') },
    '/shipping/policy': { courier_id: '7' },
    '/deadlines': { hold: 864_000 },
    '/status-map': { open: ['77'] },
  };
  for (const [path, body] of Object.entries(settings)) await shop.does(path, body, 'PUT');
  await shop.does('/carriers/smsa', { preset: 'smsa', secret: 'a-secret-of-the-carrier' }, 'PUT');
  const [adapter, erp] = [await shop.keyFor('Adapter', 'integrator'), await shop.keyFor('ERP', 'integrator')];
  const reads = async (headers) =>
    (await sanad.api(`/v1/stores/${shop.id}/payment-providers/acme/commands`, { headers })).status;
  expect([await reads(adapter), await reads(erp)]).toEqual([200, 200]);
  async function verify() {
    expect([await reads(adapter), await reads(erp)]).toEqual([200, 403]);
    for (const [path, body] of Object.entries(settings)) {
      const read = await shop.get(path);
      expect([read, await shop.does(path, read, 'PUT')]).toMatchObject([body, read]);
    }
    const [carrier] = await shop.all('/carriers');
    expect(await shop.does('/carriers/smsa', carrier, 'PUT')).toEqual(carrier);
  }
  return { shop, verify };
});

bookedRightly('a backfilled history with invoices', async () => {
  const statuses = ['delivered', 'completed', 'canceled', 'restored'];
  const shop = await Merchant.connect(world, {
    issuesInvoices: true,
    before(store) {
      for (const days of [20, 200])
        for (const paymentMethod of ['mada', 'cod', 'bank'])
          for (const status of statuses)
            store.addPast(daysAgo(days), { paymentMethod, status, lines: [perfume(store.orders.size + 1)] });
    },
  });
  await world.backfill(shop.store);
  await world.mirrors(shop.store);
  await sweepPayments(shop);
  const invoices = (await shop.all('/orders')).flatMap((order) => order.invoices ?? []);
  expect(invoices).toHaveLength(shop.store.payments.invoices.length);
  return { shop };
});

bookedRightly('card, transfer and cash orders at each stage', async () => {
  const shop = await Merchant.connect(world, { issuesInvoices: true });
  const paths = [
    ['mada', 'payment_pending'],
    ['mada', 'payment_pending', 'canceled'],
    ['mada', 'under_review'],
    ['apple_pay', 'in_progress', 'shipped', 'delivered'],
    ['bank', 'payment_pending', 'in_progress'],
    ['bank', 'in_progress', 'delivered'],
    ['cod', 'in_progress'],
    ['cod', 'in_progress', 'shipped'],
    ['cod', 'in_progress', 'canceled'],
  ];
  await Promise.all(
    paths.map(async ([paymentMethod, first, ...later], at) => {
      const order = await shop.sell([perfume(at + 1)], { paymentMethod, status: first });
      for (const status of later) await shop.change(order, { status });
    }),
  );
  expect(await world.differences(shop.store)).toEqual([]);
  return { shop };
});

bookedRightly('cash that was remitted, and then listed again', async () => {
  const shop = await Merchant.connect(world);
  const { order, waybill } = await deliverCashOrder(shop);
  const line = { waybill, amount: '228.85' };
  await hasOutcomes(shop, await importStatement(shop, line), 'matched');
  await hasOutcomes(shop, await importStatement(shop, line, line), 'repeated', 'repeated');
  await shop.hasPayments(order, { cod: { state: 'remitted', remitted: sar('228.85') } });
  return { shop };
});

bookedRightly("refunds sent by Sanad, and a whole refund in Salla's dashboard", async () => {
  const shop = await Merchant.connect(world);
  const [part, whole, inDashboard] = await Promise.all(
    [1, 2, 3].map((id) => shop.sell([perfume(id)], { status: 'delivered' })),
  );
  await sweepPayments(shop);
  await shop.orders(part, 'refunds', { amount: sar('30.00') });
  await shop.orders(whole, 'refunds', { amount: sar('228.85') });
  await shop.refundInDashboard(inDashboard, 22_885);
  await shop.hasPayments(part, { refunded: sar('30.00') });
  for (const order of [whole, inDashboard]) await shop.hasPayments(order, { refunded: sar('228.85') });
  return { shop, checked: [part, whole, inDashboard] };
});

bookedRightly('orders fulfilled through a warehouse, one with a settled return', async () => {
  const shop = await Merchant.connect(world);
  await shop.switchedOn({}, {});
  const [returned, cash, waiting] = await Promise.all([shop.sells(1), shop.sells(1, CASH), shop.sells(1)]);
  for (const order of [returned, cash]) {
    await shop.scans(await shop.ships(order), 'delivered');
    await shop.comesTo(order, { status: 'delivered', states: { payment: 'captured' } });
  }
  await returnForRefund(shop, returned, '1');
  await shop.hasPayments(returned, { state: 'refunded' });
  await shop.says(await shop.gets(waiting, 'release'), 'picking');
  return { shop, checked: [returned] };
});

bookedRightly("another channel's orders", async () => {
  const shop = await Depot.ofChannel(sanad);
  const stopProvider = shop.startProvider();
  const [returned, cash, waiting] = [
    await shop.place(),
    await shop.place({ payment: { method: 'cod' } }),
    await shop.place(),
  ];
  for (const order of [returned, cash]) {
    await shop.scans(await shop.ships(order), 'delivered');
    await shop.comesTo(order, { status: 'delivered', states: { payment: 'captured' } });
  }
  await returnForRefund(shop, returned, '1');
  await shop.comesTo(returned, { payments: { refunded: sar('50.00') } });
  await shop.comesTo(waiting, { states: { payment: 'captured' } });
  await shop.says(await shop.gets(waiting, 'release'), 'picking');
  await stopProvider();
  return { shop };
});

bookedWrongly('a service that only inventory knew not to be goods', async () => {
  const shop = await Depot.ofChannel(sanad);
  await shop.does('/stock/items/wrapping', { kind: 'intangible' }, 'PUT');
  const verify = async () => {
    const lines = ['dates', 'wrapping'].map((item) => ({ item, quantity: 1, unit_price: sar('10.00') }));
    const order = await shop.place({ lines, payment: { method: 'cod' } });
    expect((await shop.gets(order, 'release')).fulfillment.lines).toMatchObject([{ item: 'dates' }]);
  };
  return { shop, verify };
});

/** A store with no token keeps its checks until it has one. */
const CHECKS =
  'salla_facts WHERE store_id IN (SELECT id FROM store_copies WHERE readable) AND check_at IS NOT NULL';
const DUE_CHECKS = `${CHECKS} AND check_at <= now()`;

const booked = () => cases.filter(({ shop }) => shop);
const inEveryStore = (act) => Promise.all(booked().map(({ shop }) => act(shop)));

/** Lets the rechecks, the sweeps and a full reconciliation finish, and then notes each store's state under `stage`. */
async function finishStage(stage, ...queues) {
  await drained(sanad, ...queues);
  await inEveryStore(sweepPayments);
  await drained(sanad, ...queues);
  await inEveryStore(reconcile);
  await drained(sanad, ...queues);
  await Promise.all(booked().map(async (entry) => (entry[stage] = await snapshotOf(entry.shop))));
}

const backupFile = join(scratchFolder(), 'sanad.tar');
const calls = {};
let releasedMain, stillToCheck;

/** Starts today's build, and notes the calls that it makes to Salla until its work is done. */
async function runStage(stage, ...queues) {
  const firstCall = world.calls.length;
  await sanad.start();
  await drained(sanad, 'orders_to_upgrade');
  await inEveryStore(booksCatchUp);
  await finishStage(stage, ...queues);
  await Promise.all(booked().map(async (entry) => Object.assign(entry[stage], await booksOf(entry.shop))));
  calls[stage] = world.calls.slice(firstCall);
}

beforeAll(async () => (releasedMain = await buildCommit(RELEASES[1])), BUILD_LIMIT_MS);

beforeAll(async () => {
  world = await World.start({
    main: releasedMain,
    pageCacheSeconds: 1,
    env: { DATABASE_URL: '', SANAD_ENCRYPTION_KEY: '', SANAD_PROVIDER_TIMEOUT_SECONDS: '1' },
  });
  ({ sanad } = world);
  sanad.databaseUrl = (owner) => sanad.running.privateDatabaseUrl.replace('/postgres?', `/sanad_${owner}?`);
  // A case that fails here fails its own test, and leaves the others to run.
  await Promise.all(
    cases.map(async (entry) => Object.assign(entry, await entry.book().catch((error) => ({ error })))),
  );
  await world.simulator.webhooks.settled();
  await inEveryStore((shop) => shop.hasToken && sweepOrders(shop));
  await finishStage('released');
  expect(await sanad.cli('backup', backupFile)).toMatchObject({ code: 0 });
  expect(await sanad.process.stop()).toBe(0);
}, STAGE_LIMIT_MS);

beforeAll(async () => {
  const { data } = sanad;
  Object.assign(sanad, { main: MAIN, data: scratchFolder() });
  expect(await sanad.cli('restore', backupFile)).toMatchObject({ code: 0 });
  await runStage('restored', DUE_CHECKS);
  await sanad.process.stop();

  sanad.data = data;
  // A check that leaves a doubt is repeated a minute later, which only the long run waits for.
  await runStage('upgraded', sized(DUE_CHECKS, CHECKS));
  stillToCheck = await sanad.sql('orders', `SELECT store_id, order_id FROM ${CHECKS}`);
  await sanad.process.stop();
  await runStage('restarted', DUE_CHECKS);
}, STAGE_LIMIT_MS);

/** A case's results, or the error that it met on the released build. */
function resultsOf(entry) {
  if (entry.error) throw entry.error;
  return entry;
}

/** Compares every case at once, so that a failure names each one that differs. */
function expectEachCase(actualOf, expectedOf) {
  const byName = (valueOf) => Object.fromEntries(booked().map((entry) => [entry.name, valueOf(entry)]));
  expect(byName(actualOf)).toEqual(byName(expectedOf));
}

const versionsOf = (records) => Object.fromEntries(records.map(({ id, version }) => [id, version]));
const idsOf = (orders = []) => orders.map(({ id }) => String(id)).sort();

/** The order that a call is about, if it is of that kind. Sweeps also read an order's date, but only a full read asks for items. */
const HISTORY = ({ path }) => /^\/orders\/(\d+)\/histories$/.exec(path)?.[1];
const TRANSACTIONS = ({ path, query }) => (path === '/transactions' ? query.order_id : undefined);
const DETAILS = ({ path, query }) => (path === '/orders/items' ? query.order_id : undefined);

const idsCalled = (stage, shop, orderOf) =>
  calls[stage]
    .filter(({ storeId }) => storeId === shop.id)
    .flatMap((call) => orderOf(call) ?? [])
    .sort();

/** By case: each document's type, gross and VAT. */
const DOCUMENTS = {
  "refunds sent by Sanad, and a whole refund in Salla's dashboard": [
    ...['credit_note 228.85 29.85', 'credit_note 228.85 29.85', 'credit_note 30.00 3.91'],
    ...Array(3).fill('invoice 228.85 29.85'),
  ],
  'a removed line that was refunded to a card': ['invoice 228.85 29.85'],
};

describe('an upgrade from format 1', () => {
  it.each(cases.filter(({ wasRight }) => wasRight))('leaves alone $name', (entry) => {
    const { shop, released, upgraded } = resultsOf(entry);
    expect(stillToCheck.filter(({ store_id }) => store_id === shop.id)).toEqual([]);
    expect(upgraded.orders).toMatchObject(released.orders);
    expect(versionsOf(upgraded.shipments)).toEqual(versionsOf(released.shipments));
    for (const part of ['events', 'journal', 'stock', 'discrepancies'])
      expect(upgraded[part]).toEqual(released[part]);
  });

  it('gives every order and line all the fields of the schema', () => {
    const { schemas } = JSON.parse(readFileSync('contracts/openapi.json', 'utf8')).components;
    const missing = (value, schema) => Object.keys(schema.properties).filter((field) => !(field in value));
    expectEachCase(
      ({ upgraded }) =>
        upgraded.orders.flatMap((each) => [
          ...missing(each, schemas.Order),
          ...each.lines.flatMap((line) => missing(line, schemas.OrderLine)),
        ]),
      () => [],
    );
  });

  it("books each order's money as its journal has it", () => {
    const sumOf = (entries, id, type) =>
      entries.reduce(
        (sum, entry) => (entry.order_id === id && entry.type === type ? sum + minorOf(entry.amount) : sum),
        0,
      );
    for (const stage of ['upgraded', 'restored'])
      expectEachCase(
        ({ [stage]: { orders, settlements } }) =>
          orders.map(({ id }) => [sumOf(settlements, id, 'payment'), sumOf(settlements, id, 'refund')]),
        ({ [stage]: { orders } }) =>
          orders.map(({ payments }) => [minorOf(payments?.captured), minorOf(payments?.refunded)]),
      );
  });

  it.each(cases.filter(({ name }) => name in DOCUMENTS))('books the history of $name', (entry) => {
    const documents = resultsOf(entry).upgraded.documents.map(
      ({ type, gross, vat }) => `${type} ${gross.amount} ${vat.amount}`,
    );
    expect(documents.sort()).toEqual(DOCUMENTS[entry.name]);
  });

  it('keeps every journal entry as it was', () => {
    expectEachCase(
      ({ released, upgraded }) =>
        upgraded.journal.filter(({ id }) => released.journal.some((old) => old.id === id)),
      ({ released }) => released.journal,
    );
  });

  it('still serves the old events, and continues each order with no gap in its versions', () => {
    for (const { released, upgraded } of booked()) {
      expect(upgraded.events.slice(0, released.events.length)).toMatchObject(released.events);
      for (const { id, version } of upgraded.orders) {
        const events = upgraded.events.filter(
          ({ type, data }) => type.startsWith('order.') && data.order_id === id,
        );
        expect(events.map(({ data }) => data.aggregate_version)).toEqual(
          Array.from({ length: version }, (_, at) => at + 1),
        );
      }
    }
  });

  it('sends no refund, nor any other write, to Salla', () => {
    expect(
      Object.values(calls)
        .flat()
        .filter(({ method }) => method !== 'GET'),
    ).toEqual([]);
  });

  it.each([
    ['history', HISTORY],
    ['transactions', TRANSACTIONS],
  ])('reads the %s only of orders with a doubt', (_name, orderOf) => {
    expectEachCase(
      ({ shop }) => [...new Set(idsCalled('upgraded', shop, orderOf))],
      ({ checked }) => idsOf(checked),
    );
    // At once, again after a read of its details, and a minute later if the doubt is still there.
    for (const { shop, checked = [] } of booked())
      expect(idsCalled('upgraded', shop, orderOf).length).toBeLessThanOrEqual(3 * checked.length);
  });

  it('reads the details only of orders that are open or have a doubt, and once for each reason', () => {
    function unexplainedReads({ shop, upgraded, reread }) {
      const open = upgraded.orders.filter(({ activity }) => ['open', 'shipped'].includes(activity));
      const reasons = [...idsOf(open), ...idsOf(reread)];
      const reads = idsCalled('upgraded', shop, DETAILS);
      const countOf = (id, ids) => ids.filter((other) => other === id).length;
      return reads.filter((id) => countOf(id, reads) > countOf(id, reasons));
    }
    expectEachCase(unexplainedReads, () => []);
  });

  it('leaves no dead letters', async () => {
    const { services } = (await sanad.api('/v1/status')).body;
    expect(services).toContainEqual(expect.objectContaining({ name: 'orders', dead_letters: 0 }));
    expect(services.filter(({ dead_letters }) => dead_letters > 0)).toEqual([]);
  });

  it('changes nothing and reads no order again at the next start', () => {
    expectEachCase(
      ({ restarted }) => restarted,
      ({ upgraded }) => upgraded,
    );
    for (const { shop } of booked()) {
      const isPlanned = (id) =>
        stillToCheck.some(({ store_id, order_id }) => store_id === shop.id && order_id === id);
      expect(idsCalled('restarted', shop, HISTORY).filter((id) => !isPlanned(id))).toEqual([]);
      expect(idsCalled('restarted', shop, DETAILS)).toEqual([]);
    }
  });

  it("comes to the same orders from the released build's backup", () => {
    const moneyOf = ({ orders }) =>
      orders.map(({ id, status, payments, amount_to_collect }) => ({
        id,
        status,
        payments,
        amount_to_collect,
      }));
    expectEachCase(
      ({ restored }) => moneyOf(restored),
      ({ upgraded }) => moneyOf(upgraded),
    );
    for (const { released, restored } of booked())
      expect(restored.journal).toEqual(expect.arrayContaining(released.journal));
  });
});

// These come last, since some go on to act as a person would.
describe('an upgrade from format 1 corrects or flags', () => {
  it.concurrent.each(cases.filter(({ wasRight }) => !wasRight))('$name', (entry) =>
    resultsOf(entry).verify(),
  );
});
