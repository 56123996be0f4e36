import { minorOf } from '@sanad/money';
import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { postingsOf } from '../journal/postings';
import { vatTotalsOf } from '../vat/vat-totals';
import { BookedOrder, PLACED_AT, sum, vatOf } from './books.test-support';

const RUNS = { seed: 20270102, numRuns: sized(600, 30_000) };
const MONTHS = ['2026-03', '2026-04', '2026-05', '2026-06'];
const RATES = [15, 0];

jest.setTimeout(sized(120_000, 1_200_000));

const unitGross = ({ price, rate }) => price + vatOf(price, rate);

/**
 * What really happens between a merchant and a customer, kept in plain sums and never worked out from the books.
 * Each happening leaves one piece of news, which reaches Sanad in any order.
 */
class Sale {
  change = [];
  clock = Date.parse(PLACED_AT);
  paid = 0;
  refunded = 0;
  /** With VAT. It is for no line, so it comes off all that the customer keeps. */
  goodwill = 0;
  /** For goods, and not yet paid back. */
  owed = 0;
  isCancelled = false;
  documented;

  constructor(
    public lines,
    public shipping,
  ) {
    this.lines = lines.map((line, at) => ({ ...line, id: `line-${at}`, returned: 0, refunded: 0 }));
    this.paid = this.total;
    this.documented = { gross: this.total, vat: this.chargedVat };
  }

  get total() {
    return sum(this.lines, (line) => line.quantity * unitGross(line)) + this.shipping * 1.15;
  }

  get orderLines() {
    return this.lines.flatMap(({ id, price, quantity, rate }) =>
      quantity > 0 ? { id, price, quantity, rate } : [],
    );
  }

  /** With VAT, by rate, before goodwill. Returned units take their share of shipping. */
  get kept() {
    const worth = (unitsOf, rate) =>
      sum(this.lines, (line) => ((rate ?? line.rate) === line.rate ? unitsOf(line) * unitGross(line) : 0));
    const returnedShare = worth((line) => line.returned) / worth((line) => line.quantity);
    const atRate = (rate) =>
      worth((line) => line.quantity - line.returned - line.refunded, rate) +
      (rate === 15 ? this.shipping * 1.15 * (1 - returnedShare) : 0);
    return RATES.map((rate) => (this.isCancelled ? 0 : atRate(rate)));
  }

  get charged() {
    const whole = sum(this.kept, (gross) => gross);
    return this.kept.map((gross) => (whole > this.goodwill ? gross * (1 - this.goodwill / whole) : 0));
  }

  get isDocumented() {
    return this.documented.gross === this.chargedGross;
  }

  get chargedGross() {
    return Math.round(sum(this.charged, (gross) => gross));
  }

  get chargedVat() {
    return Math.round((this.charged[0] * 15) / 115);
  }

  say(days, deliver) {
    this.clock += days * 86_400_000 + 60_000;
    const at = new Date(this.clock).toISOString();
    this.change.push((order) => deliver(order, at));
  }

  /** A line of which units are still with the customer, and paid for. */
  lineAt(pick) {
    const lines = this.lines.filter(({ quantity, returned, refunded }) => quantity > returned + refunded);
    return lines[pick % lines.length];
  }

  edit({ pick, days, isAdded }) {
    const line = this.lineAt(pick);
    // Salla keeps at least one unit on an order. Units that have come back or been refunded stay on it.
    if (!line || line.returned + line.refunded > 0 || sum(this.lines, ({ quantity }) => quantity) === 1)
      return;
    // More goods would lower the share of shipping that a return has been credited with.
    if (isAdded && this.lines.some(({ returned }) => returned > 0)) return;
    line.quantity += isAdded ? 1 : -1;
    line.isEdited = true;
    const lines = this.orderLines;
    this.say(days, (order, at) => at > order.times.changed_at && order.change(at, { lines }));
    if (!isAdded) return void (this.owed += unitGross(line));
    const [gross, vat] = [unitGross(line), vatOf(line.price, line.rate)];
    this.paid += gross;
    this.documented = { gross: this.documented.gross + gross, vat: this.documented.vat + vat };
    this.say(0, (order, at) => order.pay(gross, at));
    this.say(0, (order, at) => order.issue('invoice', gross, vat, at));
  }

  return({ pick, days }) {
    const line = this.lineAt(pick);
    if (!line || line.isEdited) return;
    line.returned++;
    this.owed += unitGross(line);
    this.say(days, (order, at) => order.takeBack([{ id: line.id, quantity: 1 }], at));
  }

  refundUnit({ pick, days }) {
    const line = this.lineAt(pick);
    if (!line || line.isEdited || line.returned > 0 || this.chargedGross < unitGross(line)) return;
    Object.assign(line, { refunded: line.refunded + 1, isEdited: true });
    this.refund(unitGross(line), days, { [line.id]: 1 });
  }

  refundGoodwill({ percent, days }) {
    const minor = Math.floor((this.chargedGross * percent) / 100);
    this.goodwill += minor;
    this.refund(minor, days);
  }

  refundOwed({ days }) {
    this.refund(Math.min(this.owed, this.paid - this.refunded - this.chargedGross), days);
    this.owed = 0;
  }

  creditNote({ days }) {
    const [gross, vat] = [this.documented.gross - this.chargedGross, this.documented.vat - this.chargedVat];
    if (gross <= 0 || vat < 0 || vat > gross) return;
    this.documented = { gross: this.chargedGross, vat: this.chargedVat };
    this.say(days, (order, at) => order.issue('credit_note', gross, vat, at));
  }

  cancel({ days }) {
    this.isCancelled = true;
    this.say(days, (order, at) => {
      order.times.cancelled_at = at;
      order.publish(at);
    });
  }

  refund(minor, days, units = {}) {
    if (minor <= 0) return;
    this.refunded += minor;
    this.say(days, (order, at) => order.refund(minor, at, units));
  }
}

const happening = (name, fields = {}) => fc.record({ name: fc.constant(name), days: fc.nat(12), ...fields });
const pick = fc.nat(5);

const scenarios = fc.record({
  lines: fc.array(
    fc.record({
      price: fc.integer({ min: 1, max: 300 }).map((riyals) => riyals * 100),
      quantity: fc.integer({ min: 1, max: 3 }),
      rate: fc.constantFrom(...RATES),
    }),
    { minLength: 1, maxLength: 4 },
  ),
  shipping: fc.constantFrom(0, 2_000),
  happenings: fc.array(
    fc.oneof(
      { weight: 4, arbitrary: happening('edit', { pick, isAdded: fc.constantFrom(false, false, true) }) },
      { weight: 3, arbitrary: happening('return', { pick }) },
      { weight: 3, arbitrary: happening('refundUnit', { pick }) },
      { weight: 3, arbitrary: happening('refundGoodwill', { percent: fc.integer({ min: 1, max: 30 }) }) },
      { weight: 3, arbitrary: happening('refundOwed') },
      { weight: 4, arbitrary: happening('creditNote') },
      { weight: 1, arbitrary: happening('cancel') },
    ),
    { maxLength: 9, size: 'max' },
  ),
  arrivals: fc.array(
    fc.record({ pick: fc.nat(30), closes: fc.option(fc.constantFrom(...MONTHS), { freq: 2 }) }),
    {
      minLength: 35,
      maxLength: 35,
    },
  ),
});

/** All that a month shows: its entries, its VAT and its journal. */
function figuresOf({ books }, month) {
  const entries = [...books.documents, ...books.settlements.map(({ settlement }) => settlement)].filter(
    ({ date }) => date.startsWith(month),
  );
  return JSON.stringify([
    entries,
    vatTotalsOf(entries.filter((entry) => 'lines' in entry)),
    entries.map(postingsOf),
  ]);
}

/** Plays the sale, and gives its books once all the news has arrived. `onPosted` sees them after each piece. */
function play({ lines, shipping, happenings, arrivals }, onPosted = undefined) {
  const sale = new Sale(lines, shipping);
  const order = new BookedOrder(
    sale.orderLines,
    shipping > 0 ? [{ kind: 'shipping', price: shipping }] : [],
  ).publish();
  const [{ gross, vat }, { paid }] = [sale.documented, sale];
  sale.say(0, (booked, at) => booked.pay(paid, at));
  sale.say(0, (booked, at) => booked.issue('invoice', gross, vat, at));
  for (const { name, ...how } of happenings) if (!sale.isCancelled) sale[name](how);
  sale.refund(sale.paid - sale.refunded - sale.chargedGross, 1);
  for (const { pick: at, closes } of arrivals) {
    sale.change.splice(at % sale.change.length, 1)[0]?.(order);
    onPosted?.(order, closes);
  }
  expect(sale.change).toEqual([]);
  return { sale, order };
}

it('adds up to what the customer is finally charged, at each rate, in any order of arrival', () => {
  const property = fc.property(scenarios, (scenario) => {
    const { sale, order } = play(scenario);
    // The model's sums are exact, and the books round each return's share of shipping up.
    const slack = sum(sale.lines, ({ returned }) => Math.sign(returned));
    expect(
      Math.abs(order.booked('gross') - Math.min(sale.chargedGross, sale.paid - sale.refunded)),
    ).toBeLessThanOrEqual(slack);
    // Salla's own VAT stands where its documents account for the whole charge.
    if (sale.isDocumented)
      expect(Math.abs(order.booked('vat') - sale.documented.vat)).toBeLessThanOrEqual(1 + slack);
    // Each refund's VAT is rounded by itself.
    const refunds = order.journal.filter(({ kind }) => kind === 'refund');
    for (const [at, rate] of RATES.entries()) {
      const atRate = (part) => order.booked(part, ({ vat_rate }) => Number(vat_rate) === rate);
      // A halala of VAT in one of Salla's credit notes stands for eight of the gross.
      if (!sale.isDocumented)
        expect(Math.abs(atRate('gross') - sale.charged[at])).toBeLessThanOrEqual(10 + slack);
      expect(Math.abs(atRate('vat') - (atRate('gross') * rate) / (100 + rate))).toBeLessThanOrEqual(
        rate && 1 + 2 * Math.max(1, refunds.length),
      );
    }
  });
  fc.assert(property, RUNS);
});

it('never changes a closed month, and loses nothing by closing one', () => {
  const property = fc.property(scenarios, (scenario) => {
    const closedAs = new Map();
    const { order } = play(scenario, (posted, closes) => {
      for (const [month, figures] of closedAs) expect(figuresOf(posted, month)).toBe(figures);
      if (!closes || closedAs.has(closes)) return;
      posted.closed.push(closes);
      closedAs.set(closes, figuresOf(posted, closes));
    });
    const totalsOf = (booked) =>
      RATES.flatMap((rate) =>
        ['net', 'vat'].map((part) => booked.booked(part, ({ vat_rate }) => Number(vat_rate) === rate)),
      );
    expect(totalsOf(order)).toEqual(totalsOf(play(scenario).order));
  });
  fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 3 });
});

it('posts only balanced entries with no negative line, and nothing for a repeat', () => {
  const property = fc.property(scenarios, (scenario) => {
    const { sale, order } = play(scenario);
    const { documents, settlements } = order.books;
    const postings = [...documents, ...settlements.map(({ settlement }) => settlement)].map(postingsOf);
    expect(postings.filter((ofEntry) => sum(ofEntry, ({ minor }) => minor) !== 0)).toEqual([]);
    expect(sum(postings.flat(), ({ account, minor }) => (account === 'receivable' ? minor : 0))).toBe(
      order.booked('gross') - sale.paid + sale.refunded,
    );
    expect(documents.flatMap(({ lines }) => lines).filter(({ gross }) => minorOf(gross) < 0)).toEqual([]);
    expect(order.publish(order.times.changed_at, order.journal, true).books).toMatchObject({
      documents,
      settlements,
    });
  });
  fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 3 });
});
