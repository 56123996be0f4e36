import { orderCommands } from '@sanad/contracts';
import { eventually } from '@sanad/testing';
import { Client } from 'pg';
import { tally } from '../support/crashes';
import { Channel, sar } from '../support/placement';
import { Sanad } from '../support/sanad';
import { basket, newKey, Shop } from '../support/stock';

let sanad;
beforeAll(async () => {
  sanad = await new Sanad('embedded', { SANAD_PROVIDER_TIMEOUT_SECONDS: '600' }).start();
});

const stepsOf = ({ steps }) =>
  steps.map(({ kind, state }) => (state === 'succeeded' ? kind : `${kind} ${state}`));
const COD = { payment: { method: 'cod' } };
const WHY = { reason: 'asked by phone' };

async function served(options = {}) {
  const shop = await Channel.with(sanad, options);
  shop.startProvider();
  return shop;
}

describe('an order from another channel', () => {
  it.concurrent.each([
    ['reserve_then_authorize', 'pending_inventory', ['reserve', 'authorize', 'allocate', 'capture']],
    ['authorize_then_reserve', 'awaiting_payment', ['authorize', 'reserve', 'allocate', 'capture']],
    ['both_at_once', 'pending_inventory', ['reserve', 'authorize', 'allocate', 'capture']],
  ])(
    'is confirmed and captured under %s, and its events tell of each step',
    async (sequence, status, steps) => {
      const shop = await served({ policy: { sequence } });
      const order = await shop.place({ customer: { name: 'نورة' }, shipping: sar('11.5') });
      expect(order).toMatchObject({
        status,
        states: { commercial: 'pending' },
        total: sar('111.50'),
        tax: sar('14.54'),
      });
      expect(stepsOf(await shop.ends(order, 'confirmed'))).toEqual(steps);
      await shop.comesTo(order, {
        branch_id: 'main',
        states: { commercial: 'confirmed', payment: 'captured' },
      });
      expect(await shop.level('dates')).toMatchObject({ reserved: 2 });

      const events = (await shop.events('order.')).map(({ data }) => data);
      expect(events.map(({ aggregate_version }) => aggregate_version)).toEqual(events.map((_, at) => at + 1));
      expect(events.flatMap(({ journal }) => journal ?? []).map(({ kind }) => kind)).toEqual([
        'authorization',
        'capture',
      ]);
      expect(JSON.stringify(events)).not.toContain('نورة');
    },
  );

  it.concurrent('takes over a hold from before checkout, which no second order can', async () => {
    const shop = await served({ units: 2 });
    const { id: reservation_id } = await shop.does('/reservations', { lines: basket({ dates: 2 }) });
    // With the same content and no key, the second would be a repeat of the first.
    const [first, second] = [
      await shop.place({ reservation_id }),
      await shop.place({ reservation_id, channel: 'phone' }),
    ];
    expect(stepsOf(await shop.ends(first, 'confirmed'))).toEqual([
      'claim',
      'authorize',
      'allocate',
      'capture',
    ]);
    expect(await shop.ends(second, 'cancelled')).toMatchObject({ stop: { reason: 'reservation_taken' } });
    expect(await shop.level('dates')).toMatchObject({ reserved: 2 });
  });

  it.concurrent('reserves afresh if that hold is gone, and refuses one of other lines', async () => {
    const shop = await served();
    const holdOf = async (dates) => (await shop.does('/reservations', { lines: basket({ dates }) })).id;
    const gone = await holdOf(2);
    await shop.does(`/reservations/${gone}/release`, WHY);
    const order = await shop.place({ reservation_id: gone, ...COD });
    expect(stepsOf(await shop.ends(order, 'confirmed'))).toEqual(['claim failed', 'reserve', 'allocate']);
    await shop.comesTo(await shop.place({ reservation_id: await holdOf(1) }), {
      stop_reason: 'reservation_differs',
    });
  });

  it.concurrent('goes to the first location that can fill it, and is never oversold', async () => {
    const shop = await Channel.with(sanad, {
      units: 4,
      locations: ['main', 'north', 'south'],
      policy: { priority: ['north'], excluded: ['south'] },
    });
    for (const location of ['north', 'south']) await shop.move('dates', 3, 'receipt', { location });
    const orders = [];
    for (let count = 0; count < 4; count++) orders.push(await shop.place(COD));
    await shop.comesTo(orders[3], { status: 'cancelled', stop_reason: 'insufficient_stock' });
    for (const [at, branch_id] of ['north', 'main', 'main'].entries())
      await shop.comesTo(orders[at], { branch_id, status: 'in_progress', amount_to_collect: sar('100.00') });
  });

  it.concurrent(
    'gives its stock back if the payment is declined, and voids the payment if the stock is short',
    async () => {
      const shop = await served({ units: 2, policy: { sequence: 'both_at_once' } });
      const declined = await shop.place({ payment: { method: 'mada', token: 'declined' } });
      await shop.ends(declined, 'cancelled');
      await shop.comesTo(declined, { stop_reason: 'payment_declined', states: { payment: 'failed' } });
      await shop.move('dates', -1, 'damage');
      const short = await shop.place();
      expect(stepsOf(await shop.ends(short, 'cancelled'))).toEqual(['reserve failed', 'authorize', 'void']);
      await shop.comesTo(short, { states: { payment: 'voided' } });
      expect(await shop.level('dates')).toMatchObject({ reserved: 0 });
      const metrics = (await sanad.metrics())
        .split('\n')
        .filter((line) => line.includes(shop.id))
        .join('\n');
      expect(metrics).toMatch(/sanad_stock_hold_seconds_count.*outcome="released"/);
      expect(metrics).toMatch(/sanad_payment_operation_seconds_count.*kind="void"/);
    },
  );

  it.concurrent(
    'voids an approval that comes after its cancel, and shows a void that fails until it is tried again',
    async () => {
      const shop = await Channel.with(sanad);
      const order = await shop.place();
      const authorize = await shop.commandFor(order, 'payment.authorize');
      await shop.orders(order, 'cancel', WHY);
      await shop.reports(authorize, { reference: 'A-1' });
      const undo = await shop.commandFor(order, 'payment.void');
      expect(undo.operation.concerns).toBe('A-1');
      await shop.reports(undo, { outcome: 'declined', detail: 'try later' });
      const stuck = await shop.comesTo(
        order,
        { waiting: [{ step: 'void', on: 'person' }], next_actions: ['resume'] },
        '/placement',
      );
      expect(stepsOf(stuck)).toEqual(['reserve', 'authorize', 'release', 'void declined']);
      await shop.finds('payment_step_failed');
      await shop.does(`/orders/${order.id}/resume`, WHY);
      await shop.answers(order, 'payment.void');
      await shop.ends(order, 'cancelled');
      await shop.finds();
      expect((await shop.tells(order, 'cancel', WHY)).body).toMatchObject({
        status: 409,
        code: 'not_allowed',
      });
      expect(await shop.all(`/orders/${order.id}/audit`)).toContainEqual(
        expect.objectContaining({ action: 'order.cancel', ...WHY }),
      );
    },
  );

  it.concurrent('reserves again if its hold expires during the payment', async () => {
    const shop = await Channel.with(sanad, { policy: { hold_seconds: 1 } });
    const order = await shop.place();
    const authorize = await shop.commandFor(order, 'payment.authorize');
    await eventually(async () =>
      expect(await shop.get(`/reservations/${order.id}`)).toMatchObject({ state: 'expired' }),
    );
    await shop.reports(authorize);
    expect((await shop.comesTo(order, { phase: 'confirmed' }, '/placement')).reservation_id).not.toBe(
      order.id,
    );
    expect(await shop.level('dates')).toMatchObject({ reserved: 2 });
  });

  it.concurrent(
    'captures on shipping if the store did when it was placed, whatever it does now',
    async () => {
      const shop = await served({ policy: { capture_on: 'shipping' } });
      const order = await shop.place();
      await shop.does('/placement-policy', { capture_on: null }, 'PUT');
      await shop.comesTo(
        order,
        { policy_version: 1, waiting: [{ step: 'ship', on: 'warehouse' }] },
        '/placement',
      );
      await shop.comesTo(order, { states: { commercial: 'confirmed', payment: 'authorized' } });
      await shop.does(`/reservations/${order.id}/ship`);
      await shop.comesTo(order, { status: 'shipped', states: { payment: 'captured' } });
      expect((await shop.tells(order, 'cancel', WHY)).status).toBe(409);
    },
  );

  it.concurrent('is refunded if it is cancelled after its capture', async () => {
    const shop = await served();
    const order = await shop.place();
    await shop.ends(order, 'confirmed');
    expect(await shop.orders(order, 'cancel', WHY)).toMatchObject({
      status: 'on_hold',
      requests: [{ state: 'accepted' }],
    });
    expect(stepsOf(await shop.ends(order, 'cancelled')).slice(-2)).toEqual(['release', 'refund']);
    await shop.comesTo(order, { states: { payment: 'refunded' } });
  });

  it.concurrent('waits for its bank transfer, which may come in parts and counts once', async () => {
    const shop = await Channel.with(sanad);
    const order = await shop.place({ payment: { method: 'bank' } });
    await shop.comesTo(order, { waiting: [{ step: 'pay', on: 'customer' }] }, '/placement');
    const pays = (amount, reference) =>
      shop.send(`/orders/${order.id}/payments`, { amount: sar(amount), reference });
    for (let times = 0; times < 2; times++)
      expect((await pays('40', 'T-1')).body).toMatchObject({
        state: 'partially_captured',
        captured: sar('40.00'),
      });
    expect((await pays('41', 'T-1')).status).toBe(422);
    await shop.comesTo(order, { status: 'awaiting_payment' });
    await pays('60', 'T-2');
    await shop.ends(order, 'confirmed');
    await shop.orders(order, 'cancel', WHY);
    await shop.finds('refund_due');
    const refund = { amount: sar('100'), ...WHY };
    expect((await shop.tells(order, 'refunds', refund)).body.code).toBe('cannot_send');
    await shop.orders(order, 'refunds', { ...refund, paid: { reference: 'R-1' } });
    await shop.finds();
  });

  it.concurrent(
    'goes on hold if its transfer is taken back, and is no sale if only part was paid',
    async () => {
      const shop = await Channel.with(sanad);
      const order = await shop.place({ payment: { method: 'bank' } });
      const pays = (amount, reference) =>
        shop.does(`/orders/${order.id}/payments`, { amount: sar(amount), reference });
      await pays('30', 'T-1');
      const { entries } = await pays('70', 'T-2');
      await shop.ends(order, 'confirmed');
      await shop.does(`/orders/${order.id}/payments/${entries[1].id}/reversal`, WHY);
      await shop.comesTo(order, { status: 'on_hold', stop_reason: 'payment_reversed' });
      await shop.orders(order, 'refunds', {
        amount: sar('30'),
        paid: { reference: 'R-1' },
        ...WHY,
      });
      await shop.does(`/orders/${order.id}/resume`, WHY);
      expect(await shop.all('/books/orders')).toMatchObject([{ is_sale: false }]);
      await pays('70', 'T-3');
      await shop.comesTo(order, { status: 'awaiting_payment' });
      const impossible = { amount: sar('1'), reference: 'T-4', paid_at: '2026-02-31T10:00:00Z' };
      expect((await shop.send(`/orders/${order.id}/payments`, impossible)).body.detail).toBe(
        'paid_at is not a real time',
      );
    },
  );

  it.concurrent(
    'is not charged for a part that has shipped after the rest was released, until a person says so',
    async () => {
      const shop = await Channel.with(sanad, { policy: { capture_on: 'shipping' } });
      const order = await shop.place();
      await shop.answers(order, 'payment.authorize');
      await shop.comesTo(order, { status: 'in_progress' });
      await shop.command(
        ['ship', { id: order.id, lines: basket({ dates: 1 }) }, order.id],
        ['release', { id: order.id, ...WHY }, order.id],
      );
      await shop.finds('partly_shipped');
      expect(await shop.all('/payment-providers/default/commands')).toEqual([]);
      await shop.does(`/orders/${order.id}/resume`, WHY);
      await shop.answers(order, 'payment.capture');
      await shop.finds();
      const [, capture] = (await shop.get(`/orders/${order.id}/payments`)).entries;
      expect((await shop.send(`/orders/${order.id}/payments/${capture.id}/reversal`, WHY)).body.code).toBe(
        'not_allowed',
      );
    },
  );

  it.concurrent('has its cash collected once that is recorded', async () => {
    const shop = await Channel.with(sanad);
    const order = await shop.place(COD);
    await shop.does(`/orders/${order.id}/payments`, {
      amount: sar('100'),
      method: 'cod',
      reference: 'driver-7',
      paid_at: '2026-01-01T10:00:00Z',
    });
    expect(await shop.all('/cod', 'state=overdue')).toMatchObject([
      { order_id: order.id, outstanding: sar('100.00') },
    ]);
  });

  it.concurrent('is confirmed at once if it has nothing to ship', async () => {
    const shop = await served({ policy: { capture_on: 'shipping' } });
    await shop.does('/stock/items/course', { kind: 'intangible' }, 'PUT');
    const order = await shop.place({ lines: [{ item: 'course', quantity: 1, unit_price: sar('9') }] });
    await shop.comesTo(order, { status: 'delivered', states: { commercial: 'closed', payment: 'captured' } });
  });
});

describe('an order that is placed as paid', () => {
  const PAID = { payment: { method: 'mada', paid: { reference: 'POS-7' } } };
  const LAST_YEAR = new Date(Date.now() - 365 * 86_400_000).toISOString();

  it.concurrent('keeps its own time, is not timed out by it, and asks no provider', async () => {
    const shop = await served();
    const order = await shop.place({ ...PAID, placed_at: LAST_YEAR });
    expect(order).toMatchObject({ placed_at: LAST_YEAR, historical: true, states: { payment: 'captured' } });
    expect(stepsOf(await shop.ends(order, 'confirmed'))).toEqual(['reserve', 'allocate']);
    expect(await shop.level('dates')).toMatchObject({ reserved: 2 });
    const again = await shop.does(`/orders/${order.id}/payments`, { amount: sar('100'), reference: 'POS-7' });
    expect(again.entries).toMatchObject([
      { kind: 'capture', amount: sar('100.00'), method: 'mada', reference: 'POS-7', occurred_at: LAST_YEAR },
    ]);
    await shop.finds();
  });

  it.concurrent(
    'goes to the warehouse by itself only if it was placed after the switch went on',
    async () => {
      const shop = await Channel.with(sanad);
      await shop.does('', { automation: { fulfillment: true } }, 'PATCH');
      await eventually(async () => {
        const probe = await shop.place(COD);
        await shop.ends(probe, 'confirmed');
        expect((await shop.get(`/orders/${probe.id}`)).handling).not.toBeNull();
      });
      const fulfillmentsOf = async ({ id }) => (await shop.get(`/orders/${id}`)).handling?.fulfillments ?? [];
      const recent = await shop.place({ ...PAID, placed_at: new Date().toISOString() });
      const old = await shop.place({ ...PAID, placed_at: LAST_YEAR });
      for (const order of [recent, old]) await shop.ends(order, 'confirmed');
      expect([await fulfillmentsOf(recent), await fulfillmentsOf(old)]).toEqual([[expect.anything()], []]);
      await shop.orders(old, 'fulfill');
      expect(await fulfillmentsOf(old)).toHaveLength(1);
    },
  );

  it.concurrent.each([
    ['by a person', 1_000],
    ['for lack of stock', 1],
  ])('is owed a refund if it is cancelled %s', async (_, units) => {
    const shop = await Channel.with(sanad, { units });
    const order = await shop.place(PAID);
    if (units > 1) await shop.ends(order, 'confirmed').then(() => shop.orders(order, 'cancel', WHY));
    await shop.finds('refund_due');
    await shop.orders(order, 'refunds', { amount: sar('100'), paid: { reference: 'R-1' }, ...WHY });
    await shop.ends(order, 'cancelled');
    await shop.finds();
    expect(await shop.level('dates')).toMatchObject({ reserved: 0 });
  });

  it.concurrent('goes on hold if that payment is reversed, and is still not charged', async () => {
    const shop = await served();
    const order = await shop.place(PAID);
    await shop.ends(order, 'confirmed');
    const { entries } = await shop.get(`/orders/${order.id}/payments`);
    const after = await shop.does(`/orders/${order.id}/payments/${entries[0].id}/reversal`, WHY);
    expect(after.operations).toEqual([]);
    await shop.comesTo(order, { status: 'on_hold', stop_reason: 'payment_reversed' });
  });

  it.concurrent('has no entry if it is free', async () => {
    const shop = await Channel.with(sanad);
    const order = await shop.place({ ...PAID, discount: sar('100') });
    await shop.ends(order, 'confirmed');
    expect((await shop.get(`/orders/${order.id}/payments`)).entries).toEqual([]);
  });

  it.concurrent('needs the permission to record payments', async () => {
    const shop = await Channel.with(sanad);
    const { secret } = await shop.does('/keys', { name: 'Shop', role: 'integrator' });
    const headers = { authorization: `Bearer ${secret}` };
    expect((await shop.asks(PAID, headers)).body).toMatchObject({
      status: 403,
      detail: expect.stringContaining('payments.record'),
    });
    expect((await shop.asks({}, headers)).status).toBe(201);
  });
});

describe('one key', () => {
  it.concurrent('makes one order of fifty creates at once, and refuses other content', async () => {
    const shop = await Channel.with(sanad);
    const key = { 'idempotency-key': 'basket-1' };
    const replies = await Promise.all(
      Array.from({ length: 50 }, () =>
        eventually(async () => {
          const reply = await shop.asks(COD, key);
          expect(reply.status).toBe(201);
          return reply.body.id;
        }),
      ),
    );
    expect((await shop.all('/orders')).map(({ id }) => id)).toEqual([...new Set(replies)]);
    await shop.reaches('dates', { reserved: 2 });
    expect((await shop.asks({}, key)).body).toMatchObject({ status: 422, code: 'idempotency_key_reused' });
  });

  it('cannot be completed by an owner that has lost its lease', async () => {
    const shop = await Channel.with(sanad);
    await shop.place(COD);
    const stall = new Client(sanad.databaseUrl('orders'));
    await stall.connect();
    await stall.query(`SELECT pg_advisory_lock(hashtextextended('sanad.intake ' || $1, 0))`, [shop.id]);
    const fence = async () =>
      (await stall.query(`SELECT fence FROM idempotency WHERE key = 'stalled'`)).rows[0].fence;
    const first = shop.asks(COD, { 'idempotency-key': 'stalled' });
    const firstFence = await eventually(fence);
    await stall.query(`UPDATE idempotency SET lease_until = now() WHERE key = 'stalled'`);
    const second = shop.asks(COD, { 'idempotency-key': 'stalled' });
    await eventually(async () => expect(await fence()).not.toBe(firstFence));
    await stall.end();
    expect([(await first).body.code, (await second).status]).toEqual(['request_in_progress', 201]);
    expect(await shop.all('/orders')).toHaveLength(2);
  });
});

describe('refunds through a provider', () => {
  it.concurrent('never exceed the capture, however many come at once', async () => {
    const shop = await served();
    const order = await shop.place();
    await shop.ends(order, 'confirmed');
    const refunds = (amount, count) =>
      Promise.all(
        Array.from({ length: count }, () =>
          shop.tells(order, 'refunds', { amount: sar(amount), ...WHY }, newKey()),
        ),
      );
    expect(tally((await refunds('60', 2)).map(({ status }) => status))).toEqual({ 201: 1, 409: 1 });
    expect(tally((await refunds('3', 30)).map(({ status }) => status))).toEqual({ 201: 13, 409: 17 });
    await shop.comesTo(
      order,
      { refunded: sar('99.00'), refundable: sar('1.00'), state: 'partially_refunded' },
      '/payments',
    );
  });

  it.concurrent(
    'of three units that cost 100 are 33.34, 33.33 and 33.33, and leave the order refunded',
    async () => {
      const shop = await served();
      const order = await shop.place({
        lines: [{ item: 'dates', quantity: 3, unit_price: sar('40') }],
        discount: sar('20'),
      });
      await shop.comesTo(order, { states: { payment: 'captured' } });
      const args = ['refund', order.id, '--line', '1=1', '--reason', 'came back'];
      expect((await shop.cli(...args)).stdout).toContain(
        'a refund of SAR 33.34: goods 34.79, discount 5.80, tax 4.35',
      );
      const first = JSON.parse((await shop.cli(...args, '--yes', '--json')).stdout);
      const next = async () =>
        (await shop.orders(order, 'refunds', { lines: [{ id: '1', quantity: 1 }], ...WHY }, newKey())).amount;
      expect([first.state, first.amount, await next(), await next()]).toEqual([
        'succeeded',
        sar('33.34'),
        sar('33.33'),
        sar('33.33'),
      ]);
      await shop.comesTo(order, { states: { payment: 'refunded' } });
      expect(await shop.level('dates')).toMatchObject({ on_hand: 1_000 });
    },
  );
});

describe('bad input', () => {
  let shop;
  beforeAll(async () => (shop = await Channel.with(sanad)));
  const priced = (unit_price, quantity = 1) => ({ lines: [{ item: 'dates', quantity, unit_price }] });

  it.each([
    [priced(sar('1.005')), 'lines.0.unit_price has more decimals than the 2 of SAR'],
    [priced({ amount: '1.00', currency: 'USD' }), 'lines.0.unit_price is in USD, and the order is in SAR'],
    [priced(sar(1.5)), 'lines.0.unit_price.amount must be a decimal'],
    [priced(sar('-1')), 'lines.0.unit_price.amount must be a decimal'],
    [priced(sar('999999999999'), 1_000_000), 'too large a total'],
    [{ currency: 'ABC', ...priced({ amount: '1', currency: 'ABC' }) }, 'not in an ISO 4217 currency'],
    [{ discount: sar('100.01') }, 'discount is more than the lines are worth'],
    [{ payment: { method: 'mada', token: '4111 1111 1111 1111' } }, 'Sanad holds no card data'],
    [{ payment: { method: 'cod', token: 't' } }, 'takes no provider or token'],
    [{ payment: { method: 'cod', paid: { reference: 'R' } } }, 'payment.paid is not for cash on delivery'],
    [{ payment: { method: 'mada', provider: 'p', paid: { reference: 'R' } } }, 'takes no provider or token'],
    [{ payment: { method: 'mada', token: 't', paid: { reference: 'R' } } }, 'takes no provider or token'],
    [{ payment: { method: 'mada', paid: {} } }, 'payment.paid.reference'],
    [
      { payment: { method: 'mada', paid: { reference: 'R', paid_at: '2999-01-01T00:00:00Z' } } },
      'payment.paid.paid_at is in the future',
    ],
    [{ placed_at: '2999-01-01T00:00:00Z' }, 'placed_at is in the future'],
    [{ placed_at: '1970-01-01T00:00:00Z' }, 'placed_at is before the year 2000'],
    [{ placed_at: '2026-03-01 09:00' }, 'placed_at must be an RFC 3339 time'],
    [{ payment: [] }, 'payment must be an object'],
    [{ lines: [] }, 'lines should not be empty'],
  ])('refuses the order %j', async (more, cause) => {
    expect((await shop.asks(more)).body).toMatchObject({
      status: 422,
      detail: expect.stringContaining(cause),
    });
    expect(await shop.all('/orders')).toEqual([]);
  });

  it("promises none of Salla's stock, and nothing in a store that is not there or has no location", async () => {
    const codeIn = async ({ id }) =>
      (await new Channel(sanad, id).asks({ lines: [{ item: '9001', quantity: 1, unit_price: sar('1') }] }))
        .body.code;
    const shops = [
      await Shop.open(sanad, { stock_owner: 'salla' }),
      { id: '404' },
      await Shop.open(sanad, { locations: [] }),
    ];
    expect(await Promise.all(shops.map(codeIn))).toEqual([
      'stock_owned_by_salla',
      'not_found',
      'no_location',
    ]);
  });

  it("records a provider's message that is wrong, raises a finding, and moves no money", async () => {
    const context = await served();
    const order = await context.place();
    await context.ends(order, 'confirmed');
    const blank = {
      provider: 'default',
      kind: 'refund',
      outcome: 'succeeded',
      reference: null,
      concerns: null,
      expires_at: null,
      detail: null,
    };
    const says = (operation_id, amount) => ({
      type: 'payment.report',
      order_id: order.id,
      acknowledgement: null,
      payment: { ...blank, operation_id, amount },
    });
    await context.publish(orderCommands, [
      says('a', sar('150.00')),
      says('b', { amount: '10.00', currency: 'USD' }),
      says('c', sar('1.234')),
    ]);
    const setAside = [
      { set_aside: null },
      { set_aside: null },
      { set_aside: expect.stringContaining('more than') },
      { set_aside: expect.stringContaining('USD') },
    ];
    const { entries } = await context.comesTo(
      order,
      { state: 'captured', refunded: sar('0.00'), entries: setAside },
      '/payments',
    );
    await context.finds('payment_set_aside');
    await eventually(async () =>
      expect(JSON.stringify(await sanad.all('/v1/services/orders/dead-letters'))).toContain('more decimals'),
    );

    for (const { id } of entries.slice(2))
      await context.does(`/orders/${order.id}/payments/${id}/reversal`, WHY);
    await context.finds();
    await context.comesTo(order, { refundable: sar('100.00') }, '/payments');
    for (const amount of [sar('1.234'), { amount: '1', currency: 'USD' }, sar('0')])
      expect((await context.tells(order, 'refunds', { amount, ...WHY })).status).toBe(422);
    for (const change of ['UPDATE journal SET kind = kind', 'DELETE FROM journal'])
      await expect(sanad.sql('orders', change)).rejects.toThrow('journal is append-only');
  });
});
