import { eventually } from '@sanad/testing';
import { Depot } from './depot';
import { Books } from './reconciling';
import { DATES, RIYADH } from './relocation';
import { TIMEOUT_MS } from './salla';

/** Salla's times are in whole seconds, so this keeps two events from tying. */
const secondAfter = (millis) =>
  eventually(() => expect(Date.now()).toBeGreaterThanOrEqual((Math.floor(millis / 1000) + 1) * 1000));

/** A simulated Salla store, through routes that the released build and today's both have. */
export class Merchant extends Depot {
  /** It has 10 of dates in Riyadh. `before` adds what it had before it was connected. */
  static async connect(world, { before = undefined, hasToken = true, ...options } = {}) {
    const store = world.addStore(options);
    store.stock.set(DATES, Number(RIYADH), 10);
    before?.(store);
    const shop = Object.assign(new Merchant(world.sanad, store.id), { world, store, hasToken });
    if (hasToken) {
      await world.connect(store);
      await shop.reaches(String(DATES.id), {}, RIYADH);
    } else {
      const body = { id: store.id, name: 'A' };
      expect((await world.sanad.api('/v1/stores', { method: 'POST', body })).status).toBe(201);
    }
    await secondAfter(Date.now());
    return shop;
  }

  async sell(lines, changes = {}) {
    const order = this.store.place({ paymentMethod: 'mada', status: 'in_progress', lines, ...changes });
    await this.comesTo(order, { complete: true });
    return order;
  }

  /** Resolves once Sanad has the order's new status. */
  async change(order, changes, ...events) {
    await secondAfter(order.updatedAt);
    this.store.change(order, changes, ...events);
    await this.comesTo(order, { salla_status: { slug: order.status } });
  }

  async refundInDashboard(order, halalas) {
    await secondAfter(order.updatedAt);
    const { payments } = this.store;
    const [transaction] = payments.transactionsOf(order);
    if (transaction) payments.refund(transaction, halalas);
    else payments.refundByHand(order, halalas);
  }

  hasPayments(order, expected) {
    return this.comesTo(order, expected, '/payments');
  }
}

/** Makes a store's periodic job due now, and waits for it. One that is under way may have passed the news already. */
async function runNow({ sanad, id }, service, table, storeColumn, dueColumn) {
  const ofStore = `WHERE ${storeColumn} = $1`;
  const due = `SELECT FROM ${table} ${ofStore} AND ${dueColumn} <= now()`;
  const idle = () => eventually(async () => expect(await sanad.sql(service, due, [id])).toEqual([]));
  await idle();
  await sanad.sql(service, `UPDATE ${table} SET ${dueColumn} = now() ${ofStore}`, [id]);
  await idle();
}

export const sweepPayments = (shop) => runNow(shop, 'orders', 'payment_sweeps', 'store_id', 'due_at');

/** Until the sweeps are well past the last change, so that the one at the next start reads no order in the upgrade's place. */
export async function sweepOrders(shop) {
  const lastChange = Math.max(0, ...[...shop.store.orders.values()].map(({ updatedAt }) => updatedAt));
  const isPast = `SELECT FROM store_copies WHERE id = $1 AND swept_through > $2::timestamptz + interval '2 seconds'`;
  await eventually(async () => {
    await runNow(shop, 'backfill', 'store_copies', 'id', 'sweep_due_at');
    expect(await shop.sanad.sql('backfill', isPast, [shop.id, new Date(lastChange)])).toHaveLength(1);
  }, TIMEOUT_MS);
}

/** By service: the tables that queue its background work, each with the rows that are waiting. */
const QUEUES = {
  orders: [
    'salla_facts WHERE review_at <= now()',
    'orders WHERE due_at <= now()',
    'placements WHERE due_at <= now()',
    'remote_writes WHERE due_at <= now()',
    'payment_sweeps WHERE due_at <= now()',
    'cod_lines WHERE outcome IS NULL',
  ],
  shipments: ['shipments WHERE due_at <= now()', 'reads WHERE due_at <= now()'],
  backfill: [
    'reads',
    'store_copies WHERE unavailable IS NULL AND sweep_due_at <= now()',
    `backfills WHERE state = 'running'`,
  ],
};

/** Waits until no background work is due and no message is in flight. `ordersQueues` are more queues of that service. */
export function drained(sanad, ...ordersQueues) {
  async function expectEmptyQueues() {
    for (const [service, queues] of Object.entries({
      ...QUEUES,
      orders: [...QUEUES.orders, ...ordersQueues],
    })) {
      const query = queues.map((queue, at) => `SELECT ${at} AS at FROM ${queue}`).join(' UNION ');
      expect((await sanad.sql(service, query)).map(({ at }) => `${service}: ${queues[at]}`)).toEqual([]);
    }
  }
  return eventually(async () => {
    // Twice, since work can move to a queue that has just been looked at.
    for (let pass = 0; pass < 2; pass++) {
      await expectEmptyQueues();
      const { services } = (await sanad.api('/v1/status')).body;
      expect(services.filter(({ outbox, consumer }) => outbox?.pending > 0 || consumer?.lag > 0)).toEqual([]);
    }
  }, TIMEOUT_MS);
}

export async function reconcile({ sanad, id }) {
  expect(await new Books(sanad, id).run()).toMatchObject({ state: 'completed' });
}

/** What a store holds, for comparing one run with the next. */
export async function snapshotOf(shop) {
  const journal = 'SELECT *, entry::text FROM journal WHERE store_id = $1 ORDER BY order_id, seq';
  const discrepancies = await shop.all('/discrepancies');
  return {
    orders: await shop.all('/orders'),
    shipments: await shop.all('/shipments'),
    stock: (await shop.all('/stock')).map(({ item, location, on_hand, reserved }) => ({
      item,
      location,
      on_hand,
      reserved,
    })),
    events: (await shop.all('/events')).filter(({ type }) => !/^(document|settlement)\./.test(type)),
    journal: await shop.sanad.sql('orders', journal, [shop.id]),
    discrepancies: discrepancies.map(({ kind, order_id }) => `${kind} ${order_id}`).sort(),
  };
}

export const booksCatchUp = (shop) =>
  eventually(
    async () => expect(await shop.get('/books/review')).toMatchObject({ is_caught_up: true }),
    TIMEOUT_MS,
  );

export async function booksOf(shop) {
  await booksCatchUp(shop);
  return { documents: await shop.all('/books/documents'), settlements: await shop.all('/books/settlements') };
}
