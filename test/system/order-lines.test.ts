import { Depot, units } from '../support/depot';
import { Channel, sar } from '../support/placement';
import { DATES, QUICK, RIYADH, until } from '../support/relocation';
import { World } from '../support/salla';

let world;
beforeAll(async () => {
  world = await World.start({ env: QUICK });
});

const EBOOK = { id: 74, sku: 'BOOK', name: 'كتاب', halalas: 2_000, type: 'digital' };
const SAFFRON = { id: 75, sku: 'SAFFRON', name: 'زعفران', halalas: 9_000 };

const lineIdsIn = ({ fulfillment }) => fulfillment.lines.map(({ id }) => id);

const mixedLines = [
  { id: 1, product: DATES, quantity: 2 },
  { id: 2, product: EBOOK, quantity: 1 },
];

const ordersKnows = (depot, items) =>
  until(async () =>
    expect(
      await depot.sanad.sql('orders', 'SELECT item FROM intangible_items WHERE store_id = $1', [depot.id]),
    ).toEqual(items.map((item) => ({ item }))),
  );

describe('a digital line', () => {
  it.concurrent('is left out of the fulfillment, and the order ships with its goods', async () => {
    const depot = await Depot.ofSalla(world, { automation: { status: true } });
    const order = await depot.sells(0, { lines: mixedLines });
    expect(lineIdsIn(await depot.gets(order, 'release'))).toEqual(['1']);
    await depot.ships(order);
    await depot.comesTo(order, {
      states: { fulfillment: 'fulfilled' },
      milestones: { shipped: true },
      lines: [{ requires_shipping: true }, { requires_shipping: false }],
      handling: { holds: [] },
    });
    await depot.reaches(String(DATES.id), { on_hand: 8, reserved: 0 }, RIYADH);
    await depot.flags(order);
  });

  it.concurrent('sends no fulfillment when it is the only line, or the only one left', async () => {
    const depot = await Depot.ofSalla(world);
    const alone = await depot.sells(0, { lines: [{ id: 9, product: EBOOK, quantity: 1 }] });
    expect((await depot.tells(alone, 'fulfill')).body.detail).toBe('Nothing is left to ship');

    const mixed = await depot.sells(0, { lines: mixedLines });
    await depot.says(await depot.gets(mixed, 'release'), 'accepted');
    await depot.orders(mixed, 'cancel', { lines: units({ 1: 2 }) });
    await depot.says(await depot.gets(mixed, 'stop'), 'stopped');
    await depot.comesTo(mixed, { lines: [{ id: '2' }], handling: { request: { state: 'accepted' } } });
    expect(mixed.status).not.toBe('canceled');
    expect(await depot.waiting(RIYADH)).toEqual([]);
  });

  it.concurrent("is known from the catalog when the order's webhook was lost", async () => {
    const depot = await Depot.ofSalla(world);
    await depot.does(
      `/stock/items/${EBOOK.id}`,
      { kind: 'intangible', sku: EBOOK.sku, name: EBOOK.name },
      'PUT',
    );
    await ordersKnows(depot, ['74']);
    const printed = { id: 76, sku: EBOOK.sku, name: 'كتاب مطبوع', halalas: 3_000 };
    const lines = [...mixedLines, { id: 3, product: printed, quantity: 1 }];
    depot.store.sendWebhook = () => undefined;
    const order = depot.store.place({ paymentMethod: 'mada', lines });
    await depot.does(`/orders/${order.id}/refresh`, {});
    expect(lineIdsIn(await depot.gets(order, 'release'))).toEqual(['1', '3']);
  });

  it.concurrent("is left out of another channel's order, until the item is goods again", async () => {
    const depot = await Depot.ofChannel(world.sanad);
    const lines = ['dates', 'wrapping'].map((item) => ({ item, quantity: 1, unit_price: sar('10.00') }));
    await depot.does('/stock/items/wrapping', { kind: 'intangible' }, 'PUT');
    await ordersKnows(depot, ['wrapping']);
    const first = await depot.does('/orders', { currency: 'SAR', lines, payment: { method: 'cod' } });
    expect(lineIdsIn(await depot.gets(first, 'release'))).toEqual(['1']);
    await depot.ships(first);
    await depot.comesTo(first, { milestones: { shipped: true } });

    await depot.does('/stock/items/wrapping', { kind: 'goods' }, 'PUT');
    await depot.does('/stock/movements', { item: 'wrapping', location: 'main', delta: 5, reason: 'receipt' });
    await ordersKnows(depot, []);
    const second = await depot.does('/orders', { currency: 'SAR', lines, payment: { method: 'cod' } });
    expect(lineIdsIn(await depot.gets(second, 'release'))).toEqual(['1', '2']);
  });

  it.concurrent('holds nothing up when it turns out to be digital after it was sent', async () => {
    const depot = await Depot.ofSalla(world);
    const order = await depot.sells(0, { lines: [mixedLines[0], { id: 2, product: SAFFRON, quantity: 1 }] });
    const command = await depot.gets(order, 'release');
    await depot.does(`/stock/items/${SAFFRON.id}`, { kind: 'intangible' }, 'PUT');
    await ordersKnows(depot, ['75']);
    await depot.says(
      command,
      ['short_picked', { lines: units({ 2: 1 }) }],
      ['shipped', { lines: units({ 1: 2 }), tracking_number: 'T-1', carrier: 'Own' }],
    );
    await depot.comesTo(order, {
      milestones: { shipped: true },
      handling: { holds: [], fulfillments: [{ state: 'shipped' }] },
    });
  });
});

it.concurrent(
  'takes an order with a weighed line, reserves its whole lines and names the fraction',
  async () => {
    const depot = await Depot.ofSalla(world);
    const lines = [
      { id: 1, product: SAFFRON, quantity: 0.5 },
      { id: 2, product: DATES, quantity: 2 },
    ];
    const order = await depot.sells(0, { lines });
    await depot.comesTo(order, {
      flags: [],
      subtotal: sar('135.00'),
      tax: sar('24.00'),
      lines: [
        { quantity: null, fractional_quantity: '0.5', unit_price: sar('90.00'), tax: sar('6.75') },
        { quantity: 2, fractional_quantity: null },
      ],
    });
    await depot.reaches(String(DATES.id), { reserved: 2 }, RIYADH);
    const [{ detail }] = await depot.flags(order, 'fractional_quantity');
    expect(detail).toContain('0.5 of "زعفران"');
    await depot.stands(order, { not_released: expect.stringMatching(/fractional quantity/) });

    // The dates are 90 of the 135 in goods, so they take two thirds of the total of 184.
    const refund = await depot.tells(order, 'refunds?preview=true', { lines: units({ 2: 2 }) });
    expect(refund.body.amount).toEqual(sar('122.67'));

    await depot.orders(order, 'fulfill');
    expect(lineIdsIn(await depot.gets(order, 'release'))).toEqual(['2']);
    depot.store.change(order, { status: 'delivered' });
    await depot.flags(order);
  },
);

it.concurrent('confirms an order when only the last of 101 locations has stock', async () => {
  const locations = ['main', ...Array.from({ length: 100 }, (_none, at) => `shelf-${at + 1}`)];
  const channel = await Channel.with(world.sanad, { locations });
  await channel.does('/stock/movements', {
    item: 'honey',
    location: 'shelf-100',
    delta: 1,
    reason: 'receipt',
  });
  const lines = [{ item: 'honey', quantity: 1, unit_price: sar('10.00') }];
  const order = await channel.does('/orders', { currency: 'SAR', lines, payment: { method: 'cod' } });
  await channel.comesTo(order, { states: { commercial: 'confirmed' }, branch_id: 'shelf-100' });
});
