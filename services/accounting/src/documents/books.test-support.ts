import { minorOf, toMoney } from '@sanad/money';
import { Calendar } from './calendar';
import { NO_BOOKS, postOrder } from './post-order';

export const PLACED_AT = '2026-03-01T09:00:00.000Z';

/** Noon in Riyadh on a day of 2026, such as "03-31". */
export const on = (day) => `2026-${day}T09:00:00.000Z`;

export const sum = (list, valueOf) => list.reduce((total, item) => total + valueOf(item), 0);

export const vatOf = (net, rate) => Math.round((net * rate) / 100);

const grossOf = ({ price, quantity = 1, rate = 15 }) => price * quantity + vatOf(price * quantity, rate);

/** One order as the orders service publishes it, and its books. Amounts are in minor units. */
export class BookedOrder {
  books = NO_BOOKS;
  closed = [];
  journal = [];
  invoices = [];
  fields = {};
  times = { changed_at: PLACED_AT, shipped_at: null, cancelled_at: null, returned_at: null };
  returns = [];

  /** Each line is `{id, price, quantity, rate}`, and each charge `{kind, price, rate}`. Prices are without VAT. */
  constructor(
    public lines,
    public charges = [],
    public currency = 'SAR',
  ) {}

  get total() {
    return sum([...this.lines, ...this.charges], grossOf);
  }

  money(minor) {
    return toMoney({ minor, currency: this.currency });
  }

  get order() {
    const amounts = ({ price, quantity = 1, rate = 15, vat = vatOf(price * quantity, rate) }) => ({
      net: this.money(price * quantity),
      vat: this.money(vat),
      gross: this.money(price * quantity + vat),
      vat_rate: rate.toFixed(2),
    });
    const reversed = this.journal.map(({ concerns }) => concerns);
    const totalOf = (kind) =>
      this.money(
        sum(this.journal, (entry) =>
          entry.kind === kind && !reversed.includes(entry.id) ? minorOf(entry.amount) : 0,
        ),
      );
    const { shipped_at, cancelled_at, returned_at } = this.times;
    const labels = { item: null, sku: null, name: null, fractional_quantity: null };
    return {
      ...{ id: '2001', reference: '3001', channel: null, complete: true, flags: [], placed_at: PLACED_AT },
      status: cancelled_at ? 'cancelled' : returned_at ? 'returned' : shipped_at ? 'shipped' : 'in_progress',
      states: { commercial: cancelled_at ? 'cancelled' : 'confirmed', fulfillment: 'allocated' },
      milestones: { shipped: shipped_at !== null },
      activity: 'open',
      total: this.money(this.total),
      tax: this.money(sum([...this.lines, ...this.charges], (part) => minorOf(amounts(part).vat))),
      lines: this.lines.map((line) => ({
        ...labels,
        id: line.id,
        item: line.item ?? null,
        quantity: line.quantity ?? 1,
        ...amounts(line),
      })),
      charges: this.charges.map((charge) => ({ kind: charge.kind, ...amounts(charge) })),
      payments: { captured: totalOf('capture'), refunded: totalOf('refund') },
      invoices: this.invoices.toSorted((a, b) => a.issued_at.localeCompare(b.issued_at)),
      handling: { returns: this.returns, reships: [], cancelled_units: null },
      ...{ options: null, exchange_rate: null, destination_country: 'SA' },
      ...this.fields,
    };
  }

  publish(versionAt = this.times.changed_at, journal = [], isWholeJournal = false) {
    const change = { order: this.order, times: { ...this.times }, versionAt, journal, isWholeJournal };
    const posted = postOrder(this.books, change, new Calendar('Asia/Riyadh', this.closed));
    // As the database keeps it.
    this.books = JSON.parse(JSON.stringify(posted));
    return this;
  }

  /** As an upgrade does: the order as it stands, and its whole journal. */
  load(versionAt) {
    this.books = NO_BOOKS;
    return this.publish(versionAt, this.journal, true);
  }

  change(at, changes = {}, times = {}) {
    Object.assign(this, changes);
    Object.assign(this.times, times, { changed_at: at > this.times.changed_at ? at : this.times.changed_at });
    return this.publish(at);
  }

  post(kind, minor, at, more = {}) {
    const blank = {
      method: 'mada',
      source: 'salla',
      reference: null,
      concerns: null,
      set_aside: null,
      shares: null,
      lines: [],
    };
    const entry = {
      ...blank,
      id: `entry-${this.journal.length + 1}`,
      kind,
      amount: this.money(minor),
      occurred_at: at,
      ...more,
    };
    this.journal.push(entry);
    return this.publish(at, [entry]);
  }

  pay(minor = this.total, at = PLACED_AT) {
    return this.post('capture', minor, at);
  }

  /** `units` is by line id, and then the amount is all for that line. */
  refund(minor, at, units = {}) {
    const lines = Object.entries(units).map(([id, quantity]) => ({
      id,
      quantity,
      amount: this.money(minor),
    }));
    return this.post('refund', minor, at, { lines });
  }

  ship(at) {
    return this.change(at, {}, { shipped_at: at });
  }

  takeBack(received, at, more = {}) {
    const settled = { state: 'completed', resolution: 'refund', undelivered: false, received, ...more };
    this.returns = [...this.returns, settled];
    return this.publish(at);
  }

  issue(kind, gross, vat, at) {
    const id = String(this.invoices.length + 1);
    this.invoices.push({
      id,
      number: `S-${id}`,
      kind,
      issued_at: at,
      total: this.money(gross),
      tax: this.money(vat),
    });
    return this.publish(at);
  }

  /** Each as "day type gross/vat". */
  get documents() {
    return this.books.documents.map(
      ({ date, type, gross, vat }) => `${date.slice(5)} ${type} ${gross.amount}/${vat.amount}`,
    );
  }

  get unresolved() {
    return this.books.unresolved.map(({ kind }) => kind);
  }

  /** The invoices less the credit notes, of the lines that `isWanted`. */
  booked(part, isWanted = undefined) {
    return sum(this.books.documents, (document) =>
      sum(document.lines, (line) =>
        !isWanted || isWanted(line, document)
          ? (document.type === 'invoice' ? 1 : -1) * minorOf(line[part])
          : 0,
      ),
    );
  }
}
