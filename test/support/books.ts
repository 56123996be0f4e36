import { parse } from 'csv-parse/sync';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './sanad';
import { Shop } from './stock';

/** Noon in Riyadh on a day of 2026, such as "03-31". */
export const on = (day) => `2026-${day}T09:00:00.000Z`;

export const MARCH = 'from=2026-03-01&to=2026-03-31';
export const APRIL = 'from=2026-04-01&to=2026-04-30';

const sum = (list, valueOf) => list.reduce((total, item) => total + valueOf(item), 0);

/** The amounts and items of a webhook. Each line is `{id, price, quantity, rate}`, in riyals before VAT. */
function priced({ lines, shipping = 0, fee = 0, paid = undefined, currency = 'SAR' }) {
  const money = (amount) => ({ amount: Number(amount.toFixed(2)), currency });
  const rated = lines.map((line) => ({ quantity: 1, rate: 15, ...line }));
  const rate = currency === 'SAR' ? 15 : 0;
  const subtotal = sum(rated, ({ price, quantity }) => price * quantity);
  const tax =
    sum(rated, (line) => (line.price * line.quantity * line.rate) / 100) + ((shipping + fee) * rate) / 100;
  return {
    amounts: {
      ...{
        sub_total: money(subtotal),
        shipping_cost: money(shipping),
        cash_on_delivery: money(fee),
        discounts: [],
      },
      tax: { percent: `${rate}.00`, amount: money(tax) },
      total: money(subtotal + shipping + fee + tax),
    },
    items: rated.map((line) => ({
      ...{
        id: line.id,
        name: line.name ?? `Product ${line.id}`,
        quantity: line.quantity,
        product: { id: 9000 + line.id },
      },
      amounts: {
        price_without_tax: money(line.price),
        tax: { percent: `${line.rate}.00`, amount: money((line.price * line.rate) / 100) },
      },
    })),
    ...(paid && {
      payment_actions: { remaining_action: { paid_amount: money(paid), remaining_amount: money(0) } },
    }),
  };
}

/** A store with no token, whose webhooks a test writes, and its accountant. */
export class Accountant extends Shop {
  static async of(sanad) {
    return new Accountant(sanad, (await Shop.open(sanad, { stock_owner: 'salla', locations: [] })).id);
  }

  /** Posts the order's webhook, and resolves once the books have it. */
  async receives(
    id,
    { placed = '03-01', updated = placed, stage = 'in_progress', method = 'mada', extra = {}, ...order },
  ) {
    const about = { storeId: this.id, id, reference: `7${id}`, placedAt: on(placed), updatedAt: on(updated) };
    const how = { stage, paymentMethod: method, currency: order.currency ?? 'SAR' };
    await this.sanad.postOrder({ ...about, ...how }, { ...priced(order), ...extra });
    await this.caughtUp();
    return { id };
  }

  async receivesDocument(orderId, { id, day, total, tax, isCreditNote = false }) {
    const money = (amount) => ({ amount, currency: 'SAR' });
    const document = {
      id,
      invoice_number: String(id),
      order_id: Number(orderId),
      slug: isCreditNote ? 2 : 1,
      date: `2026-${day}`,
    };
    const data = { ...document, total: money(total), tax: { percent: 15, amount: money(tax) } };
    const webhook = { event: 'invoice.created', merchant: Number(this.id), created_at: on(day), data };
    expect((await this.sanad.post(JSON.stringify(webhook))).status).toBe(200);
    await this.caughtUp();
  }

  async caughtUp() {
    await this.sanad.relayed('ingress');
    expect(await this.get('/books/review')).toMatchObject({ is_caught_up: true });
  }

  async recordsRefund(order, day, what) {
    const paid = { reference: `R-${order.id}-${day}`, paid_at: on(day) };
    const refund = await this.does(`/orders/${order.id}/refunds`, { reason: 'agreed', paid, ...what });
    await this.caughtUp();
    return refund;
  }

  async vat(period) {
    return (await this.get(`/books/vat?${period}`)).data.map(({ rate, net, vat }) => [
      rate,
      net.amount,
      vat.amount,
    ]);
  }

  async documents(query = '') {
    return (await this.all('/books/documents', query)).map(
      ({ date, type, gross }) => `${date} ${type} ${gross.amount}`,
    );
  }

  /** The command's outcome, and a way to read each CSV file that it wrote. */
  async exports(...period) {
    const folder = scratchFolder();
    const fileOf = (sheet) => join(folder, sheet === 'orders' ? 'books.csv' : `books-${sheet}.csv`);
    const outcome = await this.cli('orders', 'export', fileOf('orders'), ...period);
    const text = (sheet) => readFileSync(fileOf(sheet), 'utf8');
    return { ...outcome, fileOf, text, rows: (sheet) => parse(text(sheet), { columns: true, bom: true }) };
  }
}

/** What hledger makes of an exported journal: each account's balance, without the accounts that come to zero. */
export function hledgerBalances(journalFile, ...query) {
  const rules = ['-f', journalFile, '--rules-file', 'examples/hledger/journal.rules'];
  const csv = execFileSync('hledger', [...rules, 'balance', '--flat', '--no-total', '-O', 'csv', ...query], {
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
  });
  return Object.fromEntries(
    parse(csv, { from: 2 }).map(([account, balance]) => [account, balance.replace('SAR', '')]),
  );
}
