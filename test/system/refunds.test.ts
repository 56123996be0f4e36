import { CATALOGUE, MAIN_BRANCH } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { units } from '../support/depot';
import { Merchant, WHY } from '../support/merchant';
import { sar } from '../support/placement';
import { World } from '../support/salla';

let world;
beforeAll(async () => {
  world = await World.start({ env: { SANAD_PAYMENT_SWEEP_SECONDS: '3' } });
});
afterEach(() => world.uninstallStores());

const [DATES, COFFEE] = CATALOGUE;
const RIYADH = String(MAIN_BRANCH);
const line = (id, product, halalas, quantity = 1) => ({ id, product: { ...product, halalas }, quantity });

/** 230.00 with its shipping and tax. */
const TWO_THIRTY = [line(1, DATES, 17_500)];

const isMatched = (shop, order) =>
  eventually(async () =>
    expect((await shop.get(`/orders/${order.id}/payments`)).entries.map(({ source }) => source)).toContain(
      'salla_transaction',
    ),
  );

it.concurrent('shows what a removed line is still owed, until all of it is refunded', async () => {
  const shop = await Merchant.connected(world, { readings: { refundedTransactions: 'absent' } });
  const order = await shop.sells({ lines: [line(1, DATES, 17_400), line(2, COFFEE, 17_400)] });
  shop.store.change(
    order,
    { lines: order.lines.slice(0, 1), updatedAt: order.updatedAt + 1_000 },
    'order.products.updated',
  );
  await shop.flags(order, 'refund_due');
  shop.store.payments.refund(order.transactions[0], 5_000);
  await shop.comesTo(order, { payments: { captured: sar('428.95'), refunded: sar('50.00') } });
  await eventually(async () =>
    expect(await shop.all('/discrepancies', 'kind=refund_due&state=open')).toMatchObject([
      { detail: expect.stringContaining('SAR 150.10 is still owed') },
    ]),
  );
  expect((await shop.get(`/orders/${order.id}/payments`)).refund_due).toEqual(sar('150.10'));
  await shop.outcome(await shop.refunds(order, '150.10'), { state: 'succeeded' });
  await shop.flags(order);
  await shop.comesTo(order, {
    states: { payment: 'partially_refunded' },
    payments: { refunded: sar('200.10') },
  });
});

it.concurrent.each(['sar_per_unit', 'units_per_sar'])(
  'refunds an AED order in SAR, with its rate as %s',
  async (exchangeRateIs) => {
    const shop = await Merchant.connected(world, { readings: { exchangeRateIs } });
    const order = await shop.sells({ currency: { code: 'AED', sarPerUnit: 1.021 }, lines: TWO_THIRTY });
    const aed = (amount) => ({ amount, currency: 'AED' });
    await isMatched(shop, order);
    await shop.comesTo(order, { flags: [], payments: { captured: aed('230.00') } });
    for (const amount of ['100', '130'])
      await shop.outcome(await shop.tells(order, 'refunds', { amount: aed(amount), ...WHY }), {
        state: 'succeeded',
      });
    await world.simulator.webhooks.settled();
    await world.sanad.settled();
    await shop.comesTo(order, { state: 'refunded', refunded: aed('230.00') }, '/payments');
    expect(shop.paidBack(order)).toEqual([10_210, 13_273]);
    await shop.flags(order);
  },
);

it.concurrent(
  'refuses a Tabby refund before sending it, and records one that was made at Tabby',
  async () => {
    const shop = await Merchant.connected(world);
    const order = await shop.sells({ paymentMethod: 'tabby_installment' });
    expect(await shop.refunds(order, '40')).toMatchObject({
      status: 409,
      body: { code: 'cannot_send', detail: expect.stringContaining("Tabby's dashboard") },
    });
    await shop.orders(order, 'refunds', { amount: sar('40'), paid: { reference: 'TABBY-1' } });
    shop.store.payments.refund(order.transactions[0], 4_000);
    await world.simulator.webhooks.settled();
    await world.sanad.settled();
    await shop.comesTo(order, { refunded: sar('40.00'), refundable: sar('60.00') }, '/payments');
    expect(shop.puts).toEqual([]);
  },
);

describe('a refund of an order that a wallet and a card paid', () => {
  const refundsAll = async (shop, order) => {
    const { body } = await shop.tells(order, 'refunds', { lines: units({ 1: 1 }), ...WHY });
    await shop.outcome(
      { body },
      {
        state: 'succeeded',
        amount: sar('180.00'),
        other_parts: [{ state: 'to_record', amount: sar('50.00') }],
      },
    );
    await shop.flags(order, 'refund_to_record');
    await shop.comesTo(order, { refunded: sar('180.00'), refundable: sar('0.00') }, '/payments');
    expect(shop.paidBack(order)).toEqual([18_000]);
  };

  it.concurrent("goes to the card, and leaves the wallet's part to record", async () => {
    const shop = await Merchant.connected(world);
    const order = await shop.sells({ lines: TWO_THIRTY, paidByHand: 5_000 });
    await isMatched(shop, order);
    await refundsAll(shop, order);
    await shop.orders(order, 'refunds', { amount: sar('50'), paid: { reference: 'TRF-1' } });
    await shop.comesTo(order, { state: 'refunded', refunded: sar('230.00') }, '/payments');
    await shop.flags(order);
  });

  it.concurrent("is split as it is sent, and completed by a refund in Salla's dashboard", async () => {
    const shop = await Merchant.connected(world);
    // The sweep finds no transaction, so the refund is asked for before Sanad knows of one.
    world.hooks.set(shop.id, ({ path, query }) =>
      path === '/transactions' && !query.order_id ? 'server_error' : undefined,
    );
    const order = await shop.sells({ lines: TWO_THIRTY, paidByHand: 5_000 });
    await refundsAll(shop, order);
    shop.store.payments.refundByHand(order, 5_000);
    await shop.comesTo(
      order,
      { state: 'refunded', refunded: sar('230.00'), refunding: sar('0.00') },
      '/payments',
    );
    await shop.flags(order);
  });
});

it.concurrent(
  "refuses to reverse a card payment that Salla reports, and can restore a transfer's",
  async () => {
    const shop = await Merchant.connected(world);
    const [card, transfer] = [await shop.sells(), await shop.sells({ paymentMethod: 'bank' })];
    const entryPath = async ({ id }) =>
      `/orders/${id}/payments/${(await shop.get(`/orders/${id}/payments`)).entries[0].id}`;
    expect(await shop.send(`${await entryPath(card)}/reversal`, WHY)).toMatchObject({
      status: 409,
      body: { code: 'not_allowed' },
    });
    const path = await entryPath(transfer);
    expect(await shop.does(`${path}/reversal`, WHY)).toMatchObject({ state: 'pending' });
    await shop.flags(transfer, 'payment_reversed');
    for (let times = 0; times < 2; times++)
      expect(await shop.does(`${path}/restore`, WHY)).toMatchObject({
        state: 'captured',
        captured: sar('100.00'),
      });
    await shop.flags(transfer);
  },
);

it.concurrent('links a credit note to its invoice, whatever its label', async () => {
  const shop = await Merchant.connected(world, { issuesInvoices: true });
  const order = await shop.sells({ status: 'completed' });
  shop.store.change(order, { status: 'restored' });
  await shop.comesTo(order, {
    invoices: [
      { kind: 'invoice', number: '1001', credited_invoice: null },
      { kind: 'credit_note', type: 'فاتورة مرتجع مبيعات', credited_invoice: '1001' },
    ],
  });
});

describe('a return', () => {
  async function comesBack(shop, order, quantities) {
    const { id } = await shop.orders(order, 'returns', { lines: units(quantities) });
    const step = (name, body = {}) => shop.send(`/returns/${id}/${name}`, body);
    await step('approve');
    await step('receive', { location: RIYADH });
    return step;
  }

  it.concurrent('is not settled or corrected from a read that is out of date', async () => {
    const shop = await Merchant.connected(world);
    const order = await shop.sells({ status: 'delivered', lines: [line(1, DATES, 6_748)] });
    const step = await comesBack(shop, order, { 1: 1 });
    const { order_version: expected_version } = (
      await step('inspect', { lines: [{ id: '1', write_off: 1 }] })
    ).body;
    await step('inspect', { lines: [{ id: '1', restock: 1, write_off: 0 }] });
    const replies = [
      await step('inspect', { lines: [{ id: '1', restock: 0 }], expected_version }),
      await step('settle', { resolution: 'refund', expected_version }),
    ];
    expect(replies.map(({ body }) => body.code)).toEqual(['stale_version', 'stale_version']);
  });

  it.concurrent('is refunded in full after a refund for another line', async () => {
    const shop = await Merchant.connected(world);
    // Lines of 77.60 and 217.35, whose shares of the shipping are 7.56 and 21.19.
    const lines = [line(1, DATES, 6_748), line(2, COFFEE, 18_900)];
    const order = await shop.sells({ status: 'delivered', lines });
    await shop.outcome(await shop.tells(order, 'refunds', { lines: units({ 2: 1 }), ...WHY }), {
      state: 'succeeded',
    });
    const step = await comesBack(shop, order, { 1: 1 });
    await step('inspect', { lines: [{ id: '1', restock: 1 }] });
    const { refund_id } = (await step('settle', { resolution: 'refund' })).body;
    await shop.outcome({ body: { id: refund_id } }, { state: 'succeeded', amount: sar('85.16') });
  });

  it.concurrent('is not settled until a person says whether an earlier refund was for it', async () => {
    const shop = await Merchant.connected(world);
    const order = await shop.sells({ status: 'delivered', lines: [line(1, DATES, 8_750, 2)] });
    await shop.outcome(await shop.refunds(order, '20'), { state: 'succeeded' });
    const step = await comesBack(shop, order, { 1: 1 });
    expect((await step('inspect', { lines: [{ id: '1', restock: 1 }] })).body).toMatchObject({
      refund_due: sar('115.00'),
      earlier_refunds: sar('20.00'),
    });
    expect(await step('settle', { resolution: 'refund' })).toMatchObject({
      status: 409,
      body: { code: 'earlier_refund_unclear' },
    });
    const { refund_id } = (await step('settle', { resolution: 'refund', already_refunded: sar('0') })).body;
    await shop.outcome({ body: { id: refund_id } }, { state: 'succeeded', amount: sar('115.00') });
    await shop.flags(order);
  });

  it.concurrent('can be corrected until it is settled, and its stock follows', async () => {
    const shop = await Merchant.connected(world, {
      before: (store) => store.stock.set(DATES, MAIN_BRANCH, 10),
    });
    await shop.reaches('9001', { on_hand: 10 }, RIYADH);
    const afterStockRead = Date.now() + 2_000;
    const order = await shop.sells({
      status: 'delivered',
      lines: [line(1, DATES, 8_750, 2)],
      placedAt: afterStockRead,
      updatedAt: afterStockRead,
    });
    const step = await comesBack(shop, order, { 1: 2 });
    for (const [name, body, on_hand] of [
      ['inspect', { lines: [{ id: '1', restock: 2 }] }, 10],
      ['receive', { location: RIYADH, lines: units({ 1: 1 }) }, 9],
      ['inspect', { lines: [{ id: '1', write_off: 1 }] }, 8],
      ['inspect', { lines: [{ id: '1', restock: 1 }] }, 9],
    ]) {
      expect((await step(name, body)).status).toBe(200);
      await shop.reaches('9001', { on_hand }, RIYADH);
    }
    expect((await step('settle', { resolution: 'none' })).body).toMatchObject({
      received: units({ 1: 1 }),
      restocked: units({ 1: 1 }),
    });
    expect((await step('receive', { location: RIYADH })).status).toBe(409);
    await shop.reconciles();
  });
});
