import { eventually } from '@sanad/testing';
import { Depot, units } from '../support/depot';
import { Merchant, WHY } from '../support/merchant';
import { outsideServer } from '../support/outside-server';
import { Channel, sar } from '../support/placement';
import { DATES, JEDDAH, Mover, QUICK, RIYADH, truthOf } from '../support/relocation';
import { World } from '../support/salla';
import { basket, newKey, Shop } from '../support/stock';

let world;
beforeAll(async () => {
  world = await World.start({ pageCacheSeconds: 1, env: { ...QUICK, SANAD_WEBHOOK_NETWORKS: '127.0.0.1' } });
});

const statusesOf = (replies) => replies.map(({ status }) => status).sort();
const atOnce = (send) => Promise.all([send(), send(), send(), send()]);
const isReplayed = ({ headers }) => headers.get('idempotent-replayed') === 'true';

const repeatOf = (id) => ({
  status: 409,
  body: {
    code: 'repeated_request',
    first: { id },
    detail: expect.stringMatching(new RegExp(`${id}.*Idempotency-Key`)),
  },
});

describe('a refund', () => {
  it.concurrent('is paid once when it is sent twice, and again only under a new key', async () => {
    const shop = await Merchant.connected(world);
    const order = await shop.sells();
    const first = await shop.refunds(order, '25');
    expect(await shop.refunds(order, '25')).toMatchObject(repeatOf(first.body.id));
    await shop.outcome(first, { state: 'succeeded' });
    const respelled = { amount: sar('25.00'), actor: 'A colleague', ...WHY };
    expect(await shop.tells(order, 'refunds', respelled)).toMatchObject(repeatOf(first.body.id));
    expect(shop.paidBack(order)).toEqual([2_500]);

    await shop.outcome(await shop.tells(order, 'refunds', respelled, newKey()), { state: 'succeeded' });
    await shop.outcome(await shop.refunds(order, '10'), { state: 'succeeded' });
    expect(shop.paidBack(order)).toEqual([2_500, 2_500, 1_000]);
  });

  it.concurrent('is asked once by requests that race, and again once withdrawn or a day old', async () => {
    const shop = await Merchant.connected(world);
    await shop.does('/command-policy', { refund_approval_above: sar('1') }, 'PUT');
    const order = await shop.sells();
    const replies = await atOnce(() => shop.refunds(order, '25'));
    expect(statusesOf(replies)).toEqual([201, 409, 409, 409]);

    await shop.does(`/refunds/${replies.find(({ status }) => status === 201).body.id}/cancel`, WHY);
    const second = await shop.tells(order, 'refunds', { amount: sar('25'), ...WHY }, newKey());
    expect(await shop.refunds(order, '25')).toMatchObject(repeatOf(second.body.id));
    await shop.does(`/refunds/${second.body.id}/cancel`, WHY);
    expect((await shop.refunds(order, '25')).status).toBe(201);

    const age = `UPDATE recent_writes SET written_at = written_at - interval '25 hours' WHERE store_id = $1`;
    await world.sanad.sql('orders', age, [shop.id]);
    expect((await shop.refunds(order, '25')).status).toBe(201);
  });

  it.concurrent('is paid once when its command is run twice, and twice with --again', async () => {
    const shop = await Merchant.connected(world);
    const order = await shop.sells();
    const run = (...more) => shop.cli('refund', order.id, '--amount', '25', '--reason', 'late', ...more);
    expect((await run('--yes')).code).toBe(0);
    const [{ id }] = await shop.all('/refunds');
    expect(await run('--yes')).toMatchObject({ code: 1, stderr: expect.stringMatching(`${id}[^]*--again`) });
    expect(shop.paidBack(order)).toEqual([2_500]);
    expect((await run('--yes', '--again')).code).toBe(0);
    expect(shop.paidBack(order)).toEqual([2_500, 2_500]);
  });
});

describe('a movement', () => {
  const GRN = { reference: 'GRN-1' };

  it.concurrent('is booked once for its reference, item, location, reason and quantity', async () => {
    const shop = await Shop.open(world.sanad, { locations: ['main', 'north'] });
    const replies = await atOnce(() => shop.move('dates', 10, 'receipt', GRN));
    replies.push(await shop.move('dates', 10, 'receipt', GRN));
    expect(await shop.level('dates')).toMatchObject({ on_hand: 10 });
    expect(replies).toMatchObject(Array(5).fill({ status: 201, body: { seq: 1, delta: 10 } }));
    expect(replies.filter(isReplayed)).toHaveLength(4);

    const others = [
      await shop.move('honey', 10, 'receipt', GRN),
      await shop.move('dates', 10, 'receipt', { ...GRN, location: 'north' }),
      await shop.move('dates', 10, 'adjustment', GRN),
      await shop.move('dates', 4, 'receipt', GRN),
      await shop.move('dates', -1, 'sale'),
      await shop.move('dates', -1, 'sale'),
    ];
    expect(others.filter(isReplayed)).toEqual([]);
    const receipt = { item: 'dates', location: 'main', delta: 10, reason: 'receipt', ...GRN };
    await shop.does('/stock/movements', receipt, 'POST', newKey());
    expect(await shop.level('dates')).toMatchObject({ on_hand: 32 });
  });

  it.concurrent(
    'is refused and never merged if it is a sale, and is made again once it was taken back',
    async () => {
      const shop = await (await Shop.open(world.sanad, { locations: ['main', 'north'] })).stock({ dates: 9 });
      const sells = () => shop.move('dates', -1, 'sale', { reference: 'till-3' });
      expect([await sells(), await sells()]).toMatchObject([
        { status: 201 },
        { status: 409, body: { code: 'repeated_request', first: { id: '2' } } },
      ]);
      for (const reason of ['block', 'unblock', 'block', 'block'])
        await shop.move('dates', 2, reason, { reference: 'QC-7' });
      for (const [from, to] of [
        ['main', 'north'],
        ['north', 'main'],
        ['main', 'north'],
        ['main', 'north'],
      ])
        await shop.does('/stock/transfers', { item: 'dates', from, to, quantity: 1, reference: 'T-1' });
      expect(await shop.level('dates')).toMatchObject({ on_hand: 7, blocked: 2 });
    },
  );

  it.concurrent(
    'is recognized when it took the last units, or its reference is like an order’s',
    async () => {
      const shop = await (await Shop.open(world.sanad, { locations: ['main', 'north'] })).stock({ dates: 5 });
      for (const [delta, reason, reference] of [
        [2, 'block', 'QC-1'],
        [2, 'unblock', 'QC-1'],
        [-2, 'loss', 'order:77'],
      ]) {
        const first = await shop.move('dates', delta, reason, { reference });
        expect((await shop.move('dates', delta, reason, { reference })).body.seq).toBe(first.body.seq);
      }
      const transfer = { item: 'dates', from: 'main', to: 'north', quantity: 3, reference: 'TR-1' };
      const first = await shop.does('/stock/transfers', transfer);
      expect(await shop.does('/stock/transfers', transfer)).toEqual(first);
      await shop.does('/stock/transfers', { ...transfer, from: 'north', to: 'main' });
      expect(await shop.level('dates')).toMatchObject({ on_hand: 3, blocked: 0 });
    },
  );

  it.concurrent('counts a return once when it follows its restock, or is sent twice', async () => {
    const depot = await Depot.ofChannel(world.sanad);
    const lines = [{ item: 'dates', quantity: 8, unit_price: sar('10.00') }];
    const order = await depot.place({ lines, payment: { method: 'cod' } });
    await depot.ships(order);
    const { id } = await depot.orders(order, 'returns', { lines: units({ 1: 2 }), undelivered: true });
    await depot.does(`/returns/${id}/receive`, { location: 'main' });
    await depot.reaches('dates', { on_hand: 4 });

    const takeBack = (quantity) => depot.move('dates', quantity, 'return', { order_id: order.id });
    expect(await takeBack(2)).toMatchObject({ status: 201, body: { reason: 'return', delta: 0 } });
    expect(await depot.level('dates')).toMatchObject({ on_hand: 4 });
    expect(statusesOf(await atOnce(() => takeBack(1)))).toEqual([201, 409, 409, 409]);
    expect(await depot.level('dates')).toMatchObject({ on_hand: 5 });
  });
});

describe('an order', () => {
  const TERMS = { channel: 'noon', reference: 'N-1', payment: { method: 'cod' } };

  it.concurrent('is placed once for its channel and reference', async () => {
    const depot = await Depot.ofChannel(world.sanad);
    const replies = await atOnce(() => depot.asks(TERMS));
    const [order, ...others] = await depot.all('/orders');
    expect(others).toEqual([]);
    await depot.gets(order, 'release');
    replies.push(await depot.asks(TERMS));
    expect(replies).toMatchObject(Array(5).fill({ status: 201, body: { id: order.id } }));
    expect(replies.filter(isReplayed)).toHaveLength(4);
    expect(await depot.asks({ ...TERMS, shipping: sar('5') })).toMatchObject(repeatOf(order.id));
    expect(await depot.waiting('main')).toHaveLength(1);

    await depot.place({ ...TERMS, channel: 'amazon' });
    await depot.asks(TERMS, newKey());
    expect(await depot.all('/orders')).toHaveLength(3);
  });

  it.concurrent('may take the reference of a cancelled one, unless it is that order again', async () => {
    const channel = await Channel.with(world.sanad);
    const paidWith = (token) => channel.place({ ...TERMS, payment: { method: 'mada', token } });
    const declined = await paidWith('first-card');
    await channel.answers(declined, 'payment.authorize', { outcome: 'declined' });
    await channel.comesTo(declined, { status: 'cancelled' });
    expect(await paidWith('first-card')).toMatchObject({ id: declined.id, status: 'cancelled' });
    const second = await paidWith('second-card');
    expect([second.id === declined.id, (await paidWith('second-card')).id]).toEqual([false, second.id]);
  });

  it.concurrent(
    'is placed once for its payment or reservation, and every time if it has neither',
    async () => {
      const channel = await Channel.with(world.sanad);
      const paid = { payment: { method: 'mada', paid: { reference: 'MKT-1' } } };
      const first = await channel.place(paid);
      expect((await channel.place(paid)).id).toBe(first.id);
      await channel.place({ ...paid, shipping: sar('5') });
      const { id: reservation_id } = await channel.does('/reservations', { lines: basket({ dates: 2 }) });
      expect((await channel.place({ reservation_id })).id).toBe((await channel.place({ reservation_id })).id);
      await Promise.all([channel.place(), channel.place()]);
      expect(await channel.all('/orders')).toHaveLength(5);
    },
  );

  it.concurrent('takes each command once, even at its new version', async () => {
    const depot = await Depot.ofChannel(world.sanad);
    const lines = [{ item: 'dates', quantity: 6, unit_price: sar('10.00') }];
    const order = await depot.place({ lines, payment: { method: 'cod' } });
    await depot.comesTo(order, { states: { commercial: 'confirmed' } });
    const handling = () => depot.get(`/orders/${order.id}/handling`);
    const twice = async (command, list, terms = {}) => {
      await depot.orders(order, command, terms);
      const [{ id }] = (await handling())[list];
      expect(await depot.tells(order, command, terms)).toMatchObject(repeatOf(id));
      return id;
    };
    await twice('hold', 'holds');
    await depot.says(await depot.gets(order, 'stop'), 'stopped');
    const item = { lines: units({ 1: 1 }) };
    await twice('cancel', 'requests', item);
    await depot.comesTo(order, { lines: [{ quantity: 5 }] });
    await depot.orders(order, 'release');
    await depot.ships(order);
    await depot.orders(order, 'hold');
    await depot.orders(order, 'release');

    const reship = { ...item, collect: sar('0') };
    await depot.does(
      `/orders/${order.id}/reships/${await twice('reships', 'reships', reship)}/withdraw`,
      WHY,
    );
    await depot.orders(order, 'reships', reship);
    await depot.does(`/returns/${await twice('returns', 'returns', item)}/withdraw`, WHY);
    await depot.orders(order, 'returns', item);
    const open = (...more) => depot.cli('returns', 'open', order.id, '--line=1=1', '--reason=asked', ...more);
    await world.sanad.settled();
    expect(await open()).toMatchObject({ code: 1, stderr: expect.stringContaining('--again') });
    expect(await open('--again')).toMatchObject({ code: 0, stderr: '' });
  });
});

describe('a webhook', () => {
  it.concurrent('is added once, and keeps its last secret through a repeated rotation', async () => {
    const shop = await Shop.open(world.sanad);
    const url = await outsideServer(() => ({}));
    const { id } = await shop.does('/webhooks', { url });
    expect(await shop.send('/webhooks', { url })).toMatchObject(repeatOf(id));
    await shop.does('/webhooks', { url, types: ['stock.*'] });
    await shop.does(`/webhooks/${id}/secret`);
    expect(await shop.send(`/webhooks/${id}/secret`)).toMatchObject(repeatOf(id));
    await shop.does(`/webhooks/${id}/secret`, {}, 'POST', newKey());
  });
});

describe('a relocation of part of a line', () => {
  const ONE = { items: units({ 1: 1 }) };

  it.concurrent('moves once, and again after it has been moved back', async () => {
    const [mover, order] = await Mover.with(world, [[[DATES, 3]]]);
    const first = await mover.start(order, ONE);
    expect(await mover.ask(order, ONE)).toMatchObject(repeatOf(first.id));
    await mover.outcome(first);
    expect(await mover.ask(order, ONE)).toMatchObject(repeatOf(first.id));
    expect(truthOf(order)).toEqual([`1×1 at ${JEDDAH}`, `1×2 at ${RIYADH}`]);

    await mover.relocate(order, { ...ONE, source: JEDDAH, destination: RIYADH });
    await mover.relocate(order, ONE);
    await mover.relocate(order, { ...ONE, operation_key: 'second' });
    expect(truthOf(order)).toEqual([`1×1 at ${RIYADH}`, `1×2 at ${JEDDAH}`]);
  });

  it.concurrent(
    "moves once when its command is run twice, though the order's branch has changed",
    async () => {
      const [mover, order] = await Mover.with(world, [[[DATES, 3]]]);
      const run = () => mover.cli('relocate', order.id, '--to', JEDDAH, '--item=1=2', '--reason=closer');
      expect((await run()).code).toBe(0);
      await eventually(async () =>
        expect((await mover.get(`/orders/${order.id}`)).allocation).toHaveLength(2),
      );
      expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining('--again') });
      expect([mover.sent(order).length, (await mover.all('/relocations')).length]).toEqual([1, 1]);
    },
  );
});
