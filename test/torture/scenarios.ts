import type { Order } from '@sanad/judge';
import { type Random, type SimulatedOrder, type StatusSlug, totalsOf } from '@sanad/salla-simulator';
import { setTimeout } from 'node:timers/promises';
import { HOT_ITEM, JEDDAH, type Merchant, RIYADH } from './merchant';

/** What one shopper, or one of the store's people, does. `name` is unique in the run. */
type Scenario = (merchant: Merchant, random: Random, name: string) => Promise<void>;

const PAID = { paymentMethod: 'mada' };
const sar = (halalas: number) => ({ amount: (halalas / 100).toFixed(2), currency: 'SAR' });
const aWhile = (random: Random): Promise<void> => setTimeout(random.below(2_000));

async function passes({ store }: Merchant, order: SimulatedOrder, random: Random, ...statuses: StatusSlug[]) {
  for (const status of statuses) {
    await aWhile(random);
    store.change(order, { status });
  }
}

const isKnown = ({ operator }: Merchant, { id }: SimulatedOrder, isSo = (order: Order) => order.complete) =>
  operator.sees(`/orders/${id}`, isSo);

const isCaptured = (order: Order): boolean => order.complete && order.states.payment === 'captured';

async function cancel({ operator, diary }: Merchant, id: string): Promise<void> {
  if (await operator.commands(id, 'cancel', { reason: 'Changed their mind' }))
    diary.accepted.push({ kind: 'cancel', id, orderId: id });
}

export const SCENARIOS = {
  delivery: async (merchant, random) => {
    const order = merchant.sells({ status: 'payment_pending' });
    await passes(merchant, order, random, 'under_review', 'in_progress', 'completed', 'shipped', 'delivered');
  },

  edits: async (merchant, random) => {
    const order = merchant.sells({ paymentMethod: 'cod' });
    for (let edits = 0; edits < 3; edits++) {
      await aWhile(random);
      const lines = order.lines.map((line) => ({ ...line, quantity: line.quantity + 1 }));
      merchant.store.change(order, { lines }, 'order.products.updated');
    }
    await passes(merchant, order, random, 'in_progress');
  },

  endInSalla: async (merchant, random) => {
    const order = merchant.sells();
    await passes(merchant, order, random, 'in_progress');
    if (random.chance(0.6)) await passes(merchant, order, random, 'canceled');
    else merchant.store.delete(order);
  },

  cancel: async (merchant) => {
    const order = merchant.sells({ paymentMethod: 'cod' });
    if (await isKnown(merchant, order)) await cancel(merchant, String(order.id));
  },

  refunds: async (merchant, random) => {
    const order = merchant.sells(PAID);
    const orderId = String(order.id);
    const amounts = [300, 700].slice(random.below(2)).map((least) => sar(least + random.below(300)));
    if (!(await isKnown(merchant, order, isCaptured))) return;
    for (const amount of amounts) {
      const refund = await merchant.operator.commands(orderId, 'refunds', { amount, reason: 'Came late' });
      if (refund) merchant.diary.accepted.push({ kind: 'refund', id: refund.id, orderId });
    }
  },

  refundInSalla: async (merchant, random) => {
    const order = merchant.sells(PAID);
    await aWhile(random);
    const { payments } = merchant.store;
    for (const transaction of payments.transactionsOf(order))
      payments.refund(transaction, totalsOf(order).total);
  },

  relocation: async (merchant, random) => {
    const { store, operator, diary } = merchant;
    const lines = store.stock.products
      .slice(0, 1)
      .map((product) => ({ id: store.orders.size, product, quantity: 3 }));
    const order = merchant.sells({ ...PAID, status: 'in_progress', namesBranch: true, lines });
    const items = random.chance(0.6) ? lines.map(({ id }) => ({ id: String(id), quantity: 1 })) : undefined;
    if (!(await isKnown(merchant, order))) return;
    const move = { source: RIYADH, destination: JEDDAH, items, reason: 'Closer' };
    const relocation = await operator.asks('POST', `/orders/${order.id}/relocations`, move);
    if (relocation) diary.accepted.push({ kind: 'relocation', id: relocation.id, orderId: String(order.id) });
  },

  pickup: async (merchant, random) => {
    const { store, operator, diary } = merchant;
    const order = merchant.sells({ status: 'completed' });
    const parcel = store.shipping.label(order);
    const id = String(parcel.id);
    if (!(await operator.sees(`/shipments/${id}`, () => true))) return;
    const at = new Date(Math.floor(Date.now() / 1000) * 1000).toISOString();
    const scan = { source: 'carrier', type: 'picked_up', occurred_at: at };
    if (await operator.asks('POST', `/shipments/${id}/observations`, scan))
      diary.accepted.push({ kind: 'pickup', id, at, orderId: String(order.id) });
    await aWhile(random);
    store.shipping.move(parcel, 'shipped');
  },

  return: async (merchant, random) => {
    const { operator, diary } = merchant;
    const order = merchant.sells({ ...PAID, namesBranch: true });
    const orderId = String(order.id);
    await passes(merchant, order, random, 'shipped', 'delivered');
    if (!(await isKnown(merchant, order, (held) => isCaptured(held) && held.status === 'delivered'))) return;
    const units = order.lines.slice(0, 1).map(({ id }) => ({ id: String(id), quantity: 1 }));
    const opened = await operator.commands(orderId, 'returns', { lines: units, reason: 'Too sweet' });
    if (!opened) return;
    const { id } = opened;
    diary.accepted.push({ kind: 'return', id, orderId, state: 'requested' });
    for (const [step, body] of Object.entries({
      approve: {},
      receive: { location: RIYADH },
      inspect: { lines: units.map((line) => ({ id: line.id, restock: 1 })) },
      settle: { resolution: 'refund' },
    })) {
      const reply = await operator.asks<{ state: string }>('POST', `/returns/${id}/${step}`, body);
      if (reply) diary.accepted.push({ kind: 'return', id, orderId, state: reply.state });
    }
  },

  orderByPhone: async (merchant, random) => {
    const lines = [{ item: HOT_ITEM, quantity: 1 + random.below(3), unit_price: sar(4_000) }];
    const payment = { method: 'mada', token: random.chance(0.15) ? 'declined' : 'good' };
    const isCancelled = random.chance(0.3);
    const order = await merchant.operator.asks('POST', '/orders', { currency: 'SAR', lines, payment });
    if (!order) return;
    merchant.diary.accepted.push({ kind: 'order', id: order.id, orderId: order.id });
    await aWhile(random);
    if (isCancelled) await cancel(merchant, order.id);
  },

  reservation: async ({ operator, diary }, random) => {
    const lines = [{ item: HOT_ITEM, location: RIYADH, quantity: 1 + random.below(3) }];
    const held = await operator.asks('POST', '/reservations', { lines, ttl_seconds: 3_600 });
    if (!held) return;
    diary.accepted.push({ kind: 'reservation', id: held.id });
    await aWhile(random);
    if (
      random.chance(0.5) &&
      (await operator.asks('POST', `/reservations/${held.id}/release`, { reason: 'Left' }))
    )
      diary.accepted.push({ kind: 'release', id: held.id });
  },

  receipts: async (merchant, random, name) => {
    const { stockOwner, pushed } = merchant.diary.facts;
    await merchant.receives(HOT_ITEM, 1 + random.below(2), name);
    if (stockOwner === 'ledger') await merchant.receives(pushed.item, 1 + random.below(9), `${name} again`);
  },

  backfill: async ({ operator, diary }) => {
    const backfill = await operator.asks('POST', '/backfills', {});
    if (backfill) diary.accepted.push({ kind: 'backfill', id: backfill.id });
  },
} satisfies Record<string, Scenario>;

/** The writes to Salla, and the hot item, get a double share. */
export const DECK: Scenario[] = [
  ...Object.values(SCENARIOS),
  ...[SCENARIOS.refunds, SCENARIOS.refunds, SCENARIOS.relocation, SCENARIOS.pickup, SCENARIOS.orderByPhone],
];
