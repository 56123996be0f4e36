// A customer, a carrier and a bank each keep their own money. Sanad sees only what Salla, the scans and the statements say.
import { toMoney } from '@sanad/money';
import { CATALOGUE, Random, refundedOf, totalsOf } from '@sanad/salla-simulator';
import { eventually, sized } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { Merchant, WHY } from '../support/merchant';
import { TIMEOUT_MS, World } from '../support/salla';
import { newKey } from '../support/stock';
import { drawReadings } from '../torture/readings';

const SEEDS = Array.from({ length: sized(4, 40) }, (_, at) => at + 1);
const ORDERS_FOR_EACH_SEED = 20;
const MINUTE_MS = 60_000;

const MONEY_READINGS = [
  ...['refundedTransactions', 'paidAmountFallsAfterRefund', 'historyShowsRefunds'],
  ...['detailsHavePayments', 'cashShowsAsPaid'],
];

/** These say that the journal may be wrong. Others, such as `refund_due`, excuse nothing. */
const DOUBTS = [
  ...['delivery_conflict', 'delivery_unconfirmed', 'observation_quarantined'],
  ...['refund_amount_unknown', 'refund_unconfirmed', 'payment_outcome_unknown', 'payment_conflict'],
];

const sar = (minor) => toMoney({ minor, currency: 'SAR' });
const minorOf = (money) => Number((money?.amount ?? '0').replace('.', ''));

let world;
beforeAll(async () => {
  world = await World.start({ env: { SANAD_PAYMENT_SWEEP_SECONDS: '4', SANAD_SALLA_TIMEOUT_SECONDS: '7' } });
  Object.assign(world.simulator.webhooks.mishaps, { repeated: 0.3, delayed: 0.3 });
});

/** One order, and where its money really is. */
class Sale {
  purses = { customer: 0, carrier: 0, bank: 0 };
  moved = { paid: 0, refundedByHand: 0, remitted: 0 };
  steps = [];
  order;
  parcel;
  clock = Date.now() - 60 * MINUTE_MS;

  constructor(
    public shop,
    public random,
    public faults,
  ) {}

  get total() {
    return totalsOf(this.order).total;
  }

  get refunded() {
    return (this.order.transactions ?? []).reduce(
      (sum, charged) => sum + refundedOf(charged),
      this.moved.refundedByHand,
    );
  }

  move(from, to, minor) {
    this.purses[from] -= minor;
    this.purses[to] += minor;
    this.moved[from === 'customer' ? 'paid' : to === 'customer' ? 'refundedByHand' : 'remitted'] += minor;
  }

  async maybe(chance, name, step) {
    if (!this.random.chance(chance)) return false;
    this.steps.push(name);
    await step();
    // Sometimes Sanad sees each step, and sometimes several at once.
    await setTimeout(this.random.pick([0, 0, 300]));
    return true;
  }

  change(changes, ...events) {
    this.shop.store.change(this.order, { ...changes, updatedAt: this.order.updatedAt + 1_000 }, ...events);
  }

  async play() {
    const way = this.random.pick([
      'card',
      'card',
      'wallet',
      'tabby',
      'bank',
      'cash',
      'cash',
      'cash',
      'deposit',
      'waiting',
    ]);
    this.steps.push(way);
    if (!(await this.place(way))) return;
    await this.maybe(0.3, 'line removed', () =>
      this.change({ lines: this.order.lines.slice(1) }, 'order.products.updated'),
    );
    await this.maybe(0.25, 'delivered by mistake', async () => {
      this.change({ status: 'delivered' });
      await setTimeout(this.random.pick([0, 500]));
      this.change({ status: 'in_progress' });
    });
    await this.refunds(0.2);
    if (!(await this.maybe(0.15, 'cancelled', () => this.change({ status: 'canceled' }, 'order.cancelled'))))
      await this.ship();
    await this.refunds(0.4);
  }

  /** False if the order ends unpaid. */
  async place(way) {
    const isCash = ['cash', 'deposit', 'waiting'].includes(way);
    this.order = await this.shop.sells({
      paymentMethod: isCash ? 'cod' : ({ tabby: 'tabby_installment', bank: 'bank' }[way] ?? 'mada'),
      status: way === 'bank' ? 'under_review' : 'in_progress',
      paidByHand: way === 'wallet' || way === 'deposit' ? 3_000 : undefined,
      showsWaiting: way === 'waiting',
      statusIsByApp: true,
      lines: CATALOGUE.slice(0, 2).map((product, at) => ({
        id: at + 1,
        product,
        quantity: 1 + this.random.below(3),
      })),
    });
    if (way === 'bank') {
      if (await this.maybe(0.4, 'false receipt', () => this.change({ status: 'canceled' }))) return false;
      this.change({ status: 'in_progress' });
    }
    this.move('customer', 'bank', isCash ? (this.order.paidByHand ?? 0) : this.total);
    return true;
  }

  async ship() {
    const { shop, order, random } = this;
    this.parcel = await shop.ships(order, { createdAt: this.clock });
    this.change({ status: 'shipped' });
    const scans = ['picked_up'];
    const isRefused = await this.maybe(0.4, 'refused', () => scans.push('returning'));
    const isDelivered =
      !isRefused || (await this.maybe(0.25, 'second attempt', () => scans.push('out_for_delivery')));
    if (isDelivered || (await this.maybe(0.7, 'scanned back at the store', () => undefined)))
      scans.push('delivered');
    const timed = scans.map((type) => [type, (this.clock += 10 * MINUTE_MS)]);
    const jumbled = [...timed, random.pick(timed)]
      .map((scan) => [random.below(9), scan])
      .sort(([a], [b]) => a - b);
    for (const [, [type, at]] of jumbled) await shop.scans(this.parcel, type, at);
    if (random.chance(0.7))
      shop.store.shipping.move(this.parcel, isDelivered ? 'delivered' : 'return_to_origin');
    await this.maybe(isDelivered ? 0.8 : 0.3, 'marked delivered', () => this.change({ status: 'delivered' }));
    if (order.paymentMethod !== 'cod') return;

    const cash = Math.max(0, this.total - (order.paidByHand ?? 0));
    if (isDelivered) this.move('customer', 'carrier', cash);
    const remits = async (minor, name) => {
      const line = { waybill: this.parcel.number, amount: sar(minor).amount, delivered: isDelivered };
      // A carrier's statements differ in their other rows.
      const lines = [line, { waybill: `${name}-${order.reference}`, amount: '1' }];
      if (isDelivered) this.move('carrier', 'bank', minor);
      for (let times = 0; times <= random.below(2); times++) await shop.importsStatement(lines);
    };
    const first = isDelivered && random.chance(0.4) ? Math.floor(cash / 2) : cash;
    if ((await this.maybe(0.7, 'statement', () => remits(first, 'A'))) && first < cash)
      await this.maybe(0.7, 'second instalment', () => remits(cash - first, 'B'));
  }

  async refunds(chance) {
    const { shop, order, random } = this;
    const [charged] = order.transactions ?? [];
    const draw = (most) => Math.min(most, random.pick([1_000, 1_000, 2_500, most]));
    await this.maybe(chance, 'refund in Salla', () => {
      const room = charged ? charged.halalas - refundedOf(charged) : this.moved.paid - this.refunded;
      if (room > 0 && charged) shop.store.payments.refund(charged, draw(room));
      else if (room > 0) {
        const minor = draw(room);
        shop.store.payments.refundByHand(order, minor);
        this.move('bank', 'customer', minor);
      }
    });
    await this.maybe(chance, 'refund in Sanad', async () => {
      if (charged)
        this.faults.set(
          `/transactions/${charged.id}`,
          [undefined, undefined, 'reply_lost', 'server_error'][random.below(4)],
        );
      const { status, body } = await shop.tells(
        order,
        'refunds',
        { amount: sar(draw(this.total)), ...WHY },
        newKey(),
      );
      if (status !== 201)
        return expect(['exceeds_captured', 'cannot_send', 'refunds_in_doubt']).toContain(body.code);
      const { other_parts } = await shop.outcome({ body }, { state: expect.not.stringMatching(/^pending$/) });
      for (const { amount } of other_parts.filter(({ state }) => state === 'to_record')) {
        await shop.orders(order, 'refunds', { amount, paid: { reference: `TRF-${this.steps.length}` } });
        this.move('bank', 'customer', minorOf(amount));
      }
    });
  }

  /** Whether Sanad's journal is the truth. If it is not, a discrepancy must say so. */
  async isBookedRightly() {
    const { shop, order, moved, purses, refunded } = this;
    const [journal, findings] = [
      await shop.get(`/orders/${order.id}/payments`),
      await shop.findingsOn(order),
    ];
    const booked = {
      paid: minorOf(journal.captured),
      refunded: minorOf(journal.refunded),
      withCarrier:
        journal.cod?.state === 'collected' ? minorOf(journal.cod.amount) - minorOf(journal.cod.remitted) : 0,
    };
    const truth = { paid: moved.paid, refunded, withCarrier: purses.carrier };
    const about = {
      steps: this.steps.join(', '),
      findings,
      readings: MONEY_READINGS.map((name) => shop.store.readings[name]).join(),
    };
    // Whatever is in doubt, no money is booked that never moved.
    expect({ ...about, isInvented: booked.paid > truth.paid || booked.refunded > truth.refunded }).toEqual({
      ...about,
      isInvented: false,
    });
    if (findings.some((kind) => DOUBTS.includes(kind))) return false;
    expect({ ...about, ...booked }).toEqual({ ...about, ...truth });
    const owed = moved.paid - refunded - (order.status === 'canceled' ? 0 : this.total);
    expect({ ...about, isOwed: findings.includes('refund_due') }).toEqual({ ...about, isOwed: owed > 0 });
    return true;
  }
}

it(
  'books the money that really moved, or names the order in a discrepancy',
  async () => {
    const [all, steps] = [[], new Set()];
    const playSeed = async (seed) => {
      const drawn = drawReadings(new Random(`${seed} readings`));
      // The first seed has the simulator's defaults.
      const readings = Object.fromEntries(
        (seed === 1 ? [] : MONEY_READINGS).map((name) => [name, drawn[name]]),
      );
      const shop = await Merchant.connected(world, { readings });
      const faults = new Map();
      world.hooks.set(shop.id, ({ method, path }) => (method === 'PUT' ? faults.get(path) : undefined));
      const sales = Array.from(
        { length: ORDERS_FOR_EACH_SEED },
        (_, at) => new Sale(shop, new Random(`${seed} ${at}`), faults),
      );
      await Promise.all(sales.map((sale) => sale.play()));
      await world.simulator.webhooks.settled();
      await world.idle(shop.store);
      for (const sale of sales) {
        all.push(await eventually(() => sale.isBookedRightly(), 30_000));
        for (const step of sale.steps) steps.add(step);
      }
      await shop.store.uninstall();
    };
    for (let at = 0; at < SEEDS.length; at += 4) await Promise.all(SEEDS.slice(at, at + 4).map(playSeed));
    expect(steps.size).toBe(19);
    // A discrepancy on every order would pass the checks above.
    expect(all.filter(Boolean).length / all.length).toBeGreaterThan(0.65);
  },
  3 * TIMEOUT_MS,
);
