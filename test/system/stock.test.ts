import { inventoryCommands } from '@sanad/contracts';
import { Random } from '@sanad/salla-simulator';
import { eventually, sized } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { launch, Sanad, send } from '../support/sanad';
import { basket, Shop } from '../support/stock';

let sanad;
beforeAll(async () => (sanad = await new Sanad().start()));

const stocked = async (quantities, options = {}) => (await Shop.open(sanad, options)).stock(quantities);
const faultOf = ({ status, body }) => `${status} ${body.errors?.[0].field ?? body.code}`;
const tally = (replies) =>
  replies.reduce((all, { status }) => ({ ...all, [status]: (all[status] ?? 0) + 1 }), {});

describe('the door', () => {
  it('books each kind of movement, and tells of them in order', async () => {
    const shop = await stocked({ tea: 20 }, { locations: ['main', 'annex'] });
    for (const [delta, reason] of [
      [-2, 'sale'],
      [1, 'return'],
      [-3, 'damage'],
      [4, 'block'],
      [1, 'unblock'],
      [-1, 'write_off'],
    ])
      expect((await shop.move('tea', delta, reason, { actor: 'Huda', reference: 'note 7' })).status).toBe(
        201,
      );
    await shop.does('/stock/transfers', { item: 'tea', from: 'main', to: 'annex', quantity: 5 });

    expect(await shop.all('/stock')).toMatchObject([
      { item: 'tea', location: 'annex', on_hand: 5, available: 5 },
      { item: 'tea', location: 'main', on_hand: 10, reserved: 0, blocked: 2, available: 8 },
    ]);
    const movements = (
      await sanad.all(`/v1/stores/${shop.id}/stock/movements`, 'item=tea&location=main&limit=3')
    ).reverse();
    expect(movements.map(({ quantity_after }) => quantity_after)).toEqual([20, 18, 19, 16, 16, 16, 15, 10]);
    expect(movements[3]).toMatchObject({
      seq: 4,
      delta: -3,
      reason: 'damage',
      actor: 'Huda',
      reference: 'note 7',
    });
    const events = (await shop.events('stock.')).filter(({ subject }) => subject === `${shop.id}:main:tea`);
    expect(events.map(({ data }) => data.aggregate_version)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect(events.flatMap(({ data }) => data.movements)).toEqual(movements);
    await shop.reconciles();
  });

  it('refuses an oversell and bad input by name, and changes nothing', async () => {
    const shop = await stocked({ tea: 5 }, { locations: ['main', 'annex'] });
    await shop.does('/reservations', { lines: basket({ tea: 3 }) });
    const reserve = (line) =>
      shop.send('/reservations', { lines: [...basket({ tea: 1 }), { ...basket({ tea: 1 })[0], ...line }] });
    const replies = await Promise.all([
      shop.move('tea', -3, 'damage'),
      shop.move('tea', 3, 'block'),
      shop.move('nothing', -1, 'sale'),
      shop.send('/stock/transfers', { item: 'tea', from: 'main', to: 'annex', quantity: 3 }),
      shop.move('tea', 1, 'unblock'),
      ...[0, -1, 1.5, 1e7, '3'].map((delta) => shop.move('tea', delta)),
      shop.move('tea', 1, 'receipt', { location: 'moon' }),
      shop.move('tea', 1, 'magic'),
      shop.move('a\0b', 1),
      ...[0, -1, 0.5, 1e12].map((quantity) => reserve({ quantity })),
      reserve({ location: 'moon' }),
      shop.send('/reservations', { lines: [] }),
      shop.send('/reservations', { lines: [[]] }),
      new Shop(sanad, '404').move('tea', 1),
    ]);
    expect(replies.map(faultOf)).toEqual([
      ...Array(4).fill('409 insufficient_stock'),
      '409 not_blocked',
      ...Array(5).fill('422 delta'),
      ...['422 location', '422 reason', '422 item'],
      ...Array(4).fill('422 lines.1.quantity'),
      ...['422 lines.1.location', '422 lines', '422 lines', '404 not_found'],
    ]);
    expect(replies[0].body.shortages).toEqual([{ item: 'tea', location: 'main', wanted: 3, available: 2 }]);
    expect(await shop.all('/stock')).toMatchObject([{ on_hand: 5, reserved: 3, available: 2 }]);
  });

  it("leaves Salla's items to Salla, naming the setting, until the ledger owns them", async () => {
    const shop = await stocked({ tea: 1 }, { stock_owner: 'salla' });
    for (const reply of [
      await shop.move('91', 1),
      await shop.send('/reservations', { lines: basket({ '91:7': 1 }) }),
    ])
      expect([reply.status, reply.body.detail]).toEqual([409, expect.stringContaining('stock_owner')]);
    await shop.does('', { stock_owner: 'ledger' }, 'PATCH');
    expect((await shop.move('91', 1)).status).toBe(201);
  });

  it('writes once for each Idempotency-Key, within a batch and after it', async () => {
    const shop = await stocked({ tea: 10 });
    const reserve = (quantity, key) =>
      shop.send('/reservations', { lines: basket({ tea: quantity }) }, 'POST', { 'idempotency-key': key });
    const replies = [
      ...(await Promise.all(Array.from({ length: 20 }, () => reserve(2, 'a')))),
      await reserve(2, 'a'),
    ];
    expect(new Set(replies.map(({ status, text }) => status + text)).size).toBe(1);
    expect(replies.filter(({ headers }) => headers.has('idempotent-replayed'))).toHaveLength(20);
    expect(faultOf(await reserve(3, 'a'))).toBe('422 idempotency_key_reused');
    expect(faultOf(await reserve(9, 'b'))).toBe('409 insufficient_stock');
    await shop.move('tea', 1);
    expect((await reserve(9, 'b')).status).toBe(201);
    expect(await shop.level('tea')).toMatchObject({ reserved: 11 });
  });

  it('sells under a versioned policy', async () => {
    const shop = await stocked({ tea: 10, mint: 10 });
    const rules = [
      { item: 'mint', safety_stock: 0 },
      { item: 'new', location: 'main', adjustment: 8 },
    ];
    expect(await shop.does('/stock/policy', { safety_stock: 3, rules }, 'PUT')).toMatchObject({
      version: 1,
      review_units: 200,
    });
    expect((await shop.all('/stock')).map(({ available }) => available)).toEqual([10, 7]);
    expect(faultOf(await shop.send('/reservations', { lines: basket({ tea: 8 }) }))).toBe(
      '409 insufficient_stock',
    );
    const { id, policy_version } = await shop.does('/reservations', { lines: basket({ tea: 7, new: 5 }) });
    expect([policy_version, await shop.findings()]).toEqual([1, []]);
    expect(faultOf(await shop.send(`/reservations/${id}/ship`))).toBe('409 insufficient_stock');

    await shop.does('/stock/policy', { safety_stock: null, rules: null }, 'PUT');
    expect(await shop.level('tea')).toMatchObject({ available: 3, safety_stock: 0 });
    expect(await shop.findings()).toMatchObject([
      { kind: 'stock_shortage', detail: expect.stringContaining(id) },
    ]);
    expect(await shop.get('/stock/policy?version=1')).toMatchObject({ safety_stock: 3, rules });
    await shop.reconciles();
  });

  it('says what there was at a past moment, and who held it', async () => {
    const shop = await stocked({ tea: 10 });
    const { id } = await shop.does('/reservations', { lines: basket({ tea: 4 }), order_id: 'o1' });
    const then = new Date().toISOString();
    await setTimeout(5);
    await shop.does(`/reservations/${id}/ship`);
    expect(await shop.all('/stock', `as_of=${then}`)).toMatchObject([
      { on_hand: 10, reserved: 4, available: 6 },
    ]);
    expect(await shop.all('/stock', 'as_of=2020-01-01')).toMatchObject([{ on_hand: 0 }]);
    const holds = (query) => shop.all('/stock/holds', `item=tea&location=main${query}`);
    expect(await holds(`&as_of=${then}`)).toMatchObject([
      { reference: `reservation:${id}`, order_id: 'o1', quantity: 4 },
    ]);
    expect(await holds('')).toEqual([]);
  });
});

describe('reservations', () => {
  const BUYERS = sized(240, 1_000);

  it(`sells 100 units to exactly 100 of ${BUYERS} buyers on two instances`, async () => {
    const other = await new Sanad('embedded', { DATABASE_URL: sanad.env.DATABASE_URL }).start();
    const shop = await stocked({ tea: 100 });
    const shops = [shop, new Shop(other, shop.id)];
    const replies = await Promise.all(
      Array.from({ length: BUYERS }, (_, buyer) => {
        const headers = buyer % 4 < 2 ? { 'idempotency-key': `buyer ${buyer}` } : {};
        return shops[buyer % 2].send('/reservations', { lines: basket({ tea: 1 }) }, 'POST', headers);
      }),
    );
    expect(tally(replies)).toEqual({ 201: 100, 409: BUYERS - 100 });
    expect(await shop.level('tea')).toMatchObject({ on_hand: 100, reserved: 100, available: 0 });
    expect(await shop.cli('stock', 'reconcile')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Movements: 101. Breaks: 0'),
    });

    await shop.stock({ x: 100, y: 100 });
    const crossed = await Promise.all(
      Array.from({ length: 100 }, (_, n) =>
        shops[n % 2].send('/reservations', { lines: basket(n % 2 ? { x: 1, y: 1 } : { y: 1, x: 1 }) }),
      ),
    );
    expect(tally(crossed)).toEqual({ 201: 100 });
    await other.process.stop();
  });

  it('holds all lines or none, and goes step by step', async () => {
    const shop = await stocked({ tea: 100, mint: 1 });
    expect(faultOf(await shop.send('/reservations', { lines: basket({ tea: 5, mint: 2 }) }))).toBe(
      '409 insufficient_stock',
    );
    expect(await shop.level('tea')).toMatchObject({ reserved: 0 });

    const { id } = await shop.does('/reservations', { lines: basket({ tea: 5 }) });
    const step = (name, tea) => shop.send(`/reservations/${id}/${name}`, { lines: basket({ tea }) });
    expect((await step('allocate', 5)).body).toMatchObject({
      expires_at: null,
      lines: [{ allocated: 5, picked: 0 }],
    });
    expect((await step('pick', 4)).body.lines).toMatchObject([{ picked: 4, shipped: 0 }]);
    expect(await shop.level('tea')).toMatchObject({ on_hand: 100, reserved: 5 });
    for (const total of [3, 3, 1]) await step('ship', total);
    expect(faultOf(await step('ship', 6))).toBe('409 exceeds_reservation');
    expect(
      faultOf(await shop.send(`/reservations/${id}`, { revision: 2, lines: basket({ tea: 2 }) }, 'PUT')),
    ).toBe('409 already_shipped');
    for (const reason of ['cancelled', 'again']) await shop.does(`/reservations/${id}/release`, { reason });
    expect(await shop.level('tea')).toMatchObject({ on_hand: 97, reserved: 0 });
    expect(await shop.get(`/reservations/${id}`)).toMatchObject({ state: 'released', reason: 'cancelled' });

    expect([await step('ship', 4), await step('return', 4)].map(faultOf)).toEqual([
      '409 reservation_closed',
      '409 exceeds_reservation',
    ]);
    for (const total of [2, 2]) await step('return', total);
    expect(await shop.level('tea')).toMatchObject({ on_hand: 99 });
  });

  it('expires by itself, unless it is extended', async () => {
    const shop = await stocked({ tea: 10 });
    const [kept, lapsed] = await Promise.all(
      [3, 4].map((tea) => shop.does('/reservations', { lines: basket({ tea }), ttl_seconds: 2 })),
    );
    await shop.does(`/reservations/${kept.id}/extend`, { ttl_seconds: 600, actor: 'checkout' });
    await shop.reaches('tea', { reserved: 3 });
    expect(await shop.get(`/reservations/${kept.id}`)).toMatchObject({
      state: 'held',
      extended_by: 'checkout',
    });
    expect((await shop.send(`/reservations/${lapsed.id}/extend`)).body.detail).toContain('is expired');
  });

  it("moves a bundle's components, and nothing for a service", async () => {
    const shop = await stocked({ tea: 10, cup: 10 });
    await shop.does('/stock/items/wrap', { kind: 'intangible' }, 'PUT');
    const components = [
      { item: 'tea', quantity: 2 },
      { item: 'cup', quantity: 1 },
      { item: 'wrap', quantity: 1 },
    ];
    await shop.does('/stock/items/gift', { kind: 'bundle', components }, 'PUT');
    await shop.does('/reservations', { lines: basket({ gift: 3, tea: 1, wrap: 9 }) });
    expect((await shop.all('/stock')).map(({ item, reserved }) => [item, reserved])).toEqual([
      ['cup', 3],
      ['tea', 7],
    ]);
    expect(faultOf(await shop.move('gift', 1))).toBe('422 item');
  });

  it('obeys commands that come twice and out of order, and answers each', async () => {
    const shop = await stocked({ x: 10, y: 10 });
    await shop.command(
      ['reserve', { id: 'edited', revision: 2, lines: basket({ x: 1, y: 3 }) }, 'o1'],
      ['reserve', { id: 'edited', lines: basket({ x: 2 }) }, 'o1'],
    );
    await shop.reaches('y', { reserved: 3 });
    await shop.command(
      ['release', { id: 'overtaken', reason: 'cancelled' }],
      ['reserve', { id: 'overtaken', lines: basket({ x: 5 }) }],
      ['reserve', { id: 'greedy', lines: basket({ x: 1, y: 8 }) }],
      ['reserve', { id: 'bad', lines: basket({ x: -1 }) }],
      ['ship', { id: 'edited', lines: basket({ y: 1 }) }, 'o1'],
    );
    // Kafka keeps the order of each key only.
    const events = (await shop.events('reservation.')).sort((a, b) => a.subject.localeCompare(b.subject));
    expect(
      events.map(({ subject, type, data }) => [subject, type, data.aggregate_version ?? data.refusal.code]),
    ).toEqual([
      ['bad', 'reservation.refused', 'invalid_request'],
      ['greedy', 'reservation.refused', 'insufficient_stock'],
      ['o1', 'reservation.held', 1],
      ['o1', 'reservation.changed', 2],
      ['overtaken', 'reservation.released', 1],
      ['overtaken', 'reservation.refused', 'reservation_closed'],
    ]);
    expect(await shop.all('/stock')).toMatchObject([
      { on_hand: 10, reserved: 1 },
      { on_hand: 9, reserved: 2 },
    ]);
    expect((await shop.all('/stock/movements', 'item=y'))[0]).toMatchObject({
      reason: 'sale',
      actor: '/erp',
    });
  });

  it('keeps the books through seeded requests that race, reconciled while they go on', async () => {
    const shop = await stocked({ x: 30, y: 30 }, { locations: ['main', 'annex'] });
    const random = new Random(4);
    const lines = () => basket({ [random.pick(['x', 'y'])]: 1 + random.below(4) });
    const reservation = () => `/reservations/r${random.below(sized(25, 300))}`;
    let units = 60;
    const requests = [
      () => shop.send(reservation(), { revision: 1 + random.below(3), lines: lines() }, 'PUT'),
      () => shop.send(`${reservation()}/${random.pick(['allocate', 'pick', 'ship', 'return'])}`),
      () => shop.send(`${reservation()}/${random.pick(['extend', 'ship', 'release'])}`, { reason: 'why' }),
      () => shop.send('/stock/transfers', { item: 'x', from: 'main', to: 'annex', quantity: 1 }),
      async () => {
        const reply = await shop.move(random.pick(['x', 'y']), random.pick([4, -2]), 'adjustment');
        units += reply.body.delta ?? 0;
        return reply;
      },
    ];
    const client = async () => {
      for (let left = sized(40, 600); left > 0; left--)
        expect((await random.pick(requests)()).status).toBeLessThan(500);
    };
    await Promise.all([
      ...Array.from({ length: 8 }, client),
      shop.reconciles().then(() => shop.reconciles()),
    ]);

    const baskets = await Promise.all(
      Array.from({ length: sized(25, 300) }, (_, n) => shop.get(`/reservations/r${n}`)),
    );
    const away = baskets
      .flatMap((basket) => basket.lines ?? [])
      .reduce((sum, line) => sum + line.shipped - line.returned, 0);
    const levels = await shop.all('/stock');
    expect(away).toBeGreaterThan(0);
    expect(levels.reduce((sum, { on_hand }) => sum + on_hand, 0)).toBe(units - away);
    expect(levels.filter(({ short }) => short > 0)).toEqual([]);
    await shop.reconciles();
  });
});

describe("Salla's orders", () => {
  /** Each word is stamped a second after the last, and sent twice. */
  function orderIn(shop, id = '2001') {
    const placed = Date.now();
    let stamp = placed;
    return async (quantities, stage = 'in_progress', event = 'order.updated') => {
      const lines = Object.entries(quantities).map(([productId, quantity]) => {
        return { id: productId, productId, sku: '', name: 'x', quantity, unitPriceMinor: 100 };
      });
      const times = {
        placedAt: new Date(placed).toISOString(),
        updatedAt: new Date((stamp += 1000)).toISOString(),
      };
      const order = { storeId: shop.id, id, stage, lines, ...times };
      await Promise.all([1, 2].map(() => sanad.postOrder(order, {}, event)));
      await sanad.settled();
    };
  }

  it('keeps the second order for the last unit, with a shortage that a receipt ends', async () => {
    const shop = await stocked({ 91: 1 });
    await Promise.all([orderIn(shop, '1')({ 91: 1 }), orderIn(shop, '2')({ 91: 1 })]);
    expect(await shop.level('91')).toMatchObject({ on_hand: 1, reserved: 1, short: 1, available: 0 });
    expect(await shop.findings()).toMatchObject([{ detail: '"91" at فرع main is 1 short: 1 for order:2' }]);
    await shop.move('91', 3);
    expect([await shop.level('91'), await shop.findings()]).toMatchObject([
      { reserved: 2, available: 2 },
      [],
    ]);
  });

  it('owes what shipped while the ledger had none, and never goes below zero', async () => {
    const shop = await stocked({ 91: 1 });
    await orderIn(shop)({ 91: 3 }, 'shipped');
    expect(await shop.level('91')).toMatchObject({ on_hand: 0, short: 2 });
    await shop.move('91', 10);
    expect(await shop.level('91')).toMatchObject({ on_hand: 8, short: 0 });
    await shop.reconciles();
  });

  it('follows an edit, a refund, a lost line and a cancellation, and gives back once', async () => {
    const shop = await stocked({ 91: 10, 92: 10 });
    const say = orderIn(shop);
    const reserved = async () => (await shop.all('/stock')).map((level) => [level.reserved, level.available]);
    await say({ 91: 2 });
    await say({ 91: 1, 92: 3 });
    await say({ 91: 1, 92: 3 }, 'in_progress', 'order.refunded');
    expect(await reserved()).toEqual([
      [1, 9],
      [3, 7],
    ]);
    await say({ 92: 3 });
    await say({ 92: 3 }, 'canceled');
    expect(await reserved()).toEqual([
      [0, 10],
      [0, 10],
    ]);
  });

  it('takes shipped units once, and back only by a return of no more than left', async () => {
    const shop = await stocked({ 91: 10 });
    const say = orderIn(shop);
    await say({ 91: 3 }, 'completed', 'order.shipment.created');
    await say({ 91: 3 }, 'completed', 'order.shipment.cancelled');
    expect(await shop.level('91')).toMatchObject({ on_hand: 10, reserved: 3 });
    await say({ 91: 3 }, 'shipped');
    await say({ 91: 3 }, 'delivered', 'order.refunded');
    await say({ 91: 3 }, 'canceled');
    expect(await shop.level('91')).toMatchObject({ on_hand: 7, reserved: 0 });
    const takeBack = (units) => shop.move('91', units, 'return', { order_id: '2001' });
    expect([(await takeBack(2)).status, faultOf(await takeBack(2))]).toEqual([201, '409 exceeds_order']);
    expect(await shop.get('/stock/orders/2001')).toMatchObject({
      lines: [{ item: '91', item_by: 'order', location: 'main', location_by: 'only_location' }],
      totals: [{ shipped: 3, returned: 2 }],
    });
  });
});

describe("a warehouse's work on an order", () => {
  const TWO = { locations: ['main', 'annex'] };
  const units = (location, quantity) => ({ location, quantity });
  const levels = async (shop) =>
    (await shop.all('/stock')).map((it) => `${it.item} ${it.location} ${it.on_hand} ${it.reserved}`);

  /** Speaks for the orders service, about one line. What was said stands until it is said otherwise. */
  function wordsOn(shop, item, ordered, reservation_id = null) {
    const placed_at = new Date().toISOString();
    const blank = { sku: null, name: null, allocation: null, reships: null, restocked: null, returned: 0 };
    const line = {
      ...blank,
      id: '1',
      item,
      location: 'main',
      located_by_filter: false,
      ordered,
      wanted: ordered,
      shipped: 0,
    };
    let version = 0;
    return async (change) => {
      const lines = [Object.assign(line, change)];
      const order = { version: ++version, placed_at, changed_at: placed_at, lines, reservation_id };
      await shop.publish(inventoryCommands, [
        { type: 'order.stock', order_id: 'o1', order, reservation: null, relocation: null },
      ]);
      await sanad.settled();
    };
  }

  async function withBox() {
    const shop = await stocked({ tea: 10 }, TWO);
    await shop.does(
      '/stock/items/box',
      { kind: 'bundle', components: [{ item: 'tea', quantity: 2 }] },
      'PUT',
    );
    return shop;
  }

  it.concurrent(
    "holds a reship among the order's holds, and restocks once what was taken back by hand",
    async () => {
      const shop = await stocked({ 91: 3 }, TWO);
      const say = wordsOn(shop, '91', 3);
      await say({ shipped: 2, reships: [{ location: 'main', wanted: 1, shipped: 0 }] });
      expect(await shop.all('/stock/holds', 'item=91&location=main')).toMatchObject([
        { reference: 'order:o1', quantity: 2, short: 1 },
      ]);
      expect(await shop.findings()).toMatchObject([
        { detail: '"91" at فرع main is 1 short: 1 for order:o1' },
      ]);
      await shop.reconciles();
      expect((await shop.move('91', 1, 'return', { order_id: 'o1' })).status).toBe(201);
      await say({
        shipped: 3,
        reships: [{ location: 'main', wanted: 1, shipped: 1 }],
        returned: 4,
        restocked: [units('annex', 3), units('main', 1)],
      });
      expect([await levels(shop), await shop.findings()]).toEqual([['91 annex 3 0', '91 main 0 0'], []]);
      expect(await shop.get('/stock/orders/o1')).toMatchObject({
        totals: [{ shipped: 3, returned: 3 }],
        reships: [{ shipped: 1, returned: 1 }],
      });
    },
  );

  it.concurrent("keeps a channel order's bundle as it was when the order was reserved", async () => {
    const shop = await withBox();
    await shop.does('/reservations/r', { order_id: 'o1', lines: basket({ box: 3 }) }, 'PUT');
    const say = wordsOn(shop, 'box', 3, 'r');
    await shop.does(
      '/stock/items/box',
      { kind: 'bundle', components: [{ item: 'tea', quantity: 1 }] },
      'PUT',
    );
    await say({ shipped: 1 });
    expect(await levels(shop)).toEqual(['tea main 8 4']);
  });

  it.concurrent("makes a channel order's reservation follow its lines", async () => {
    const shop = await withBox();
    await shop.does('/reservations/r', { order_id: 'o1', lines: basket({ box: 3 }) }, 'PUT');
    await shop.does('/reservations/r/ship', { lines: basket({ box: 1 }) });
    const say = wordsOn(shop, 'box', 3, 'r');
    await say({ wanted: 2, shipped: 1, allocation: [units('main', 1), units('annex', 1), units('main', 1)] });
    expect([await levels(shop), await shop.findings()]).toMatchObject([
      ['tea annex 0 0', 'tea main 8 0'],
      [{ detail: '"tea" at فرع annex is 2 short: 2 for reservation:r' }],
    ]);
    await shop.move('tea', 5, 'receipt', { location: 'annex' });
    await say({ shipped: 2 });
    expect((await shop.move('tea', 1, 'return', { order_id: 'o1' })).status).toBe(201);
    await say({
      returned: 1,
      restocked: [units('main', 1)],
      reships: [{ location: 'annex', wanted: 1, shipped: 0 }],
    });
    await shop.does('/reservations/r/return', { lines: basket({ box: 1 }) });
    expect(await levels(shop)).toEqual(['tea annex 3 2', 'tea main 10 0']);
    const events = await shop.events('reservation.');
    expect(events.map(({ type, data }) => `${type} ${data.reservation.state}`)).toEqual([
      'reservation.held held',
      ...Array(2).fill('reservation.changed held'),
      'reservation.used used',
      ...Array(2).fill('reservation.changed used'),
    ]);
    await shop.reconciles();
  });

  it.concurrent('says which locations could fill some lines', async () => {
    const shop = await withBox();
    await shop.move('tea', 3, 'receipt', { location: 'annex' });
    await wordsOn(shop, 'box', 1)({});
    const env = { ...sanad.env, SANAD_INTERNAL_KEY: 'the-internal-key-of-32-characters' };
    for (const name of ['STORES', 'BACKFILL', 'ORDERS']) env[`SANAD_${name}_URL`] = sanad.url;
    const inventory = launch(['serve', 'inventory', '--bus', 'embedded', '--port', '0'], env);
    const url = await inventory.ready();
    const fillers = async (...lines) => {
      const reply = await send(`${url}/internal/stores/${shop.id}/orders/o1/fillers`, {
        method: 'POST',
        headers: { authorization: `Bearer ${env.SANAD_INTERNAL_KEY}`, 'content-type': 'application/json' },
        body: JSON.stringify({ lines: lines.map(([id, item, quantity]) => ({ id, item, quantity })) }),
      });
      return reply.body.locations?.sort() ?? faultOf(reply);
    };
    expect([
      await fillers(['1', null, 1]),
      await fillers(['1', 'tea', 2]),
      await fillers(['2', 'box', 1], ['3', 'tea', 2]),
      await fillers(['2', 'box', 5]),
      await fillers(['2', null, 1]),
      await fillers(['1', 'tea', 0]),
    ]).toEqual([['annex', 'main'], ['main'], ['main'], [], [], '422 lines.0.quantity']);
    await inventory.stop();
  });
});

describe('reconcile', () => {
  const dump = () =>
    Promise.all(
      ['balances', 'movements'].map((table) =>
        sanad.sql('inventory', `SELECT * FROM ${table} ORDER BY 1, 2, 3, 4`),
      ),
    );

  it.each(['UPDATE movements SET delta = 1', 'DELETE FROM movements', 'TRUNCATE movements'])(
    'has the database refuse %s',
    (statement) => expect(sanad.sql('inventory', statement)).rejects.toThrow('movements is append-only'),
  );

  it('names a direct UPDATE, a broken chain with the right sum and a lost hold, and repairs nothing', async () => {
    const shop = await stocked({ updated: 5, chained: 5, held: 5, sound: 5 });
    await shop.stock({ chained: 2 }).then(() => shop.stock({ chained: 1 }));
    await shop.does('/reservations', { lines: basket({ held: 2 }) });
    const mine = `store_id = '${shop.id}'`;
    await sanad.sql(
      'inventory',
      `UPDATE balances SET on_hand = 9 WHERE ${mine} AND item = 'updated';
       UPDATE reservations SET state = 'released' WHERE ${mine};
       ALTER TABLE movements DISABLE TRIGGER append_only;
       UPDATE movements SET delta = 3 - delta WHERE ${mine} AND item = 'chained' AND seq > 1;
       ALTER TABLE movements ENABLE TRIGGER append_only`,
    );
    const before = await dump();
    const { code, stdout } = await shop.cli('stock', 'reconcile');
    expect([code, ...stdout.split('\n')]).toEqual([
      1,
      'Item chained at main, movement 2: quantity_after is 7, and 5 with a delta of 1 is 6',
      'Item chained at main, movement 3: quantity_after is 8, and 7 with a delta of 2 is 9',
      'Item held at main: held is 2, and its orders and reservations hold 0',
      'Item updated at main: on_hand is 9, and its deltas add up to 5',
      'Balances: 4. Movements: 7. Breaks: 4.',
      '',
    ]);
    expect(await dump()).toEqual(before);
    expect(await shop.findings()).toMatchObject([{ kind: 'ledger_broken' }]);
  });

  it("runs by itself at 02:30 by the store's clock", async () => {
    const shop = await stocked({ tea: 1 });
    const sql = (text) => sanad.sql('inventory', `${text} WHERE store_id = $1`, [shop.id]);
    await sql(`UPDATE store_copies SET reconcile_at = now()`);
    await eventually(async () =>
      expect(await sql('SELECT breaks FROM reconciliations')).toEqual([{ breaks: 0 }]),
    );
    const [{ reconcile_at }] = await sql('SELECT reconcile_at FROM store_copies');
    expect([reconcile_at.toISOString().slice(11), reconcile_at > new Date()]).toEqual([
      '23:30:00.000Z',
      true,
    ]);
  });
});
