import type { Instant, Invoice, Money } from '@sanad/contracts';
import { parseAmount, sumOf, toMoney } from '@sanad/money';
import type { BookedOrder, BookedRefund, CodView } from '@sanad/orders';
import type { Cell } from '@sanad/tabular';
import { dayAt } from '@sanad/time';
import { codStateOf } from './cod';

type Columns<Row> = Record<string, (row: Row) => Cell>;

const figure = (money: Money | null | undefined): Cell => (money ? { decimal: money.amount } : null);

const minorOf = (money: Money | null | undefined): number =>
  money ? parseAmount(money.amount, money.currency).minor : 0;

const listed = (texts: (string | null)[]): Cell => texts.filter(Boolean).join('; ') || null;

const isCreditNote = ({ kind }: Invoice): boolean => kind === 'credit_note';

const numbersOf = (invoices: Invoice[] | null, credit: boolean): Cell =>
  listed((invoices ?? []).filter((invoice) => isCreditNote(invoice) === credit).map(({ number }) => number));

const referencesOf = ({ references }: Pick<BookedOrder, 'references'>): Cell =>
  listed(
    references
      .filter(({ system, type }) => system !== 'salla' || type !== 'invoice')
      .map(({ system, type, id }) => `${system}:${type}:${id}`),
  );

/** Salla's subtotal may or may not include an order's priced options. This is their price where it does not. */
function optionsBeyondSubtotal(order: BookedOrder): Money | null {
  const { options, subtotal, discounts, shipping_cost, cod_fee, tax, total } = order;
  if (!options || !subtotal || !total) return null;
  const charges = sumOf([subtotal, shipping_cost, cod_fee, tax].map(minorOf));
  if (charges - sumOf(discounts.map(({ amount }) => minorOf(amount))) >= minorOf(total)) return null;
  const minor = sumOf(options.map(({ unit_price, quantity }) => minorOf(unit_price) * (quantity ?? 1)));
  return toMoney({ minor, currency: total.currency });
}

export function columnsIn(zone: string) {
  const day = (instant: Instant | null): Cell => instant && dayAt(Date.parse(instant), zone);
  const orders: Columns<BookedOrder> = {
    Day: ({ placed_at }) => day(placed_at),
    'Order id': ({ id }) => id,
    'Order number': ({ reference }) => reference,
    Channel: ({ channel }) => channel ?? 'salla',
    Customer: ({ customer_name }) => customer_name,
    Status: ({ status }) => status,
    Sale: ({ is_sale }) => (is_sale ? 'yes' : 'no'),
    'VAT rate': ({ vat_rate }) => vat_rate,
    'Payment method': ({ payment_method }) => payment_method,
    Payment: ({ states }) => states.payment,
    Currency: ({ total }) => total?.currency ?? null,
    Subtotal: ({ subtotal }) => figure(subtotal),
    Discount: ({ discounts, subtotal }) =>
      subtotal &&
      figure(
        toMoney({
          minor: sumOf(discounts.map(({ amount }) => minorOf(amount))),
          currency: subtotal.currency,
        }),
      ),
    Shipping: ({ shipping_cost }) => figure(shipping_cost),
    'COD fee': ({ cod_fee }) => figure(cod_fee),
    VAT: ({ tax }) => figure(tax),
    Total: ({ total }) => figure(total),
    Captured: ({ payments }) => figure(payments?.captured),
    'Refunded to date': ({ payments }) => figure(payments?.refunded),
    Invoices: ({ invoices }) => numbersOf(invoices, false),
    'Credit notes': ({ invoices }) => numbersOf(invoices, true),
    References: referencesOf,
    Flags: ({ flags, complete }) => listed([...flags, complete ? null : 'incomplete']),
    Options: (order) => figure(optionsBeyondSubtotal(order)),
  };
  const refunds: Columns<BookedRefund> = {
    Day: ({ occurred_at }) => day(occurred_at),
    'Refund id': ({ id }) => id,
    'Order id': ({ order }) => order.id,
    'Order number': ({ order }) => order.reference,
    Source: ({ source }) => source,
    Method: ({ method }) => method,
    Currency: ({ order }) => order.currency,
    Goods: ({ shares }) => figure(shares?.goods),
    Discount: ({ shares }) => figure(shares?.discount),
    Shipping: ({ shares }) => figure(shares?.shipping),
    'COD fee': ({ shares }) => figure(shares?.fees),
    VAT: ({ shares, order }) => (order.vat_rate === 'unknown' ? null : figure(shares?.tax)),
    Overpayment: ({ shares }) => figure(shares?.overpayment),
    Total: ({ amount }) => figure(amount),
    Invoices: ({ order }) => numbersOf(order.invoices, false),
    'Credit notes': ({ order }) => numbersOf(order.invoices, true),
    References: referencesOf,
    Reason: ({ reason }) => reason,
  };
  const cod: Columns<CodView> = {
    'Order id': ({ order_id }) => order_id,
    'Order number': ({ reference }) => reference,
    Carrier: ({ carriers }) => listed(carriers),
    Waybill: ({ waybills }) => listed(waybills),
    State: codStateOf,
    'Day collected': ({ collected_at }) => day(collected_at),
    Currency: ({ amount }) => amount.currency,
    Amount: ({ amount }) => figure(amount),
    Remitted: ({ remitted }) => figure(remitted),
    Outstanding: ({ outstanding }) => figure(outstanding),
  };
  return { orders, refunds, cod };
}

export async function* rowsOf<Row>(
  columns: Columns<Row>,
  records: AsyncIterable<Row>,
): AsyncGenerator<Cell[]> {
  yield Object.keys(columns);
  const cells = Object.values(columns);
  for await (const record of records) yield cells.map((cellOf) => cellOf(record));
}

export type VatLine = { currency: string; rate: string } & Record<
  'orders' | 'sales' | 'salesTax' | 'refunds' | 'refunded' | 'refundedTax',
  number
>;

/** Adds up, by currency and rate, what passes on its way to the other sheets. */
export class VatReturn {
  /** What keeps the figures from being whole. */
  readonly gaps = { incomplete_orders: 0, refunds_without_amount: 0, refunds_set_aside: 0 };
  private readonly byRate = new Map<string, VatLine>();

  get lines(): VatLine[] {
    return [...this.byRate].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, line]) => line);
  }

  async *counting(orders: AsyncIterable<BookedOrder>): AsyncGenerator<BookedOrder> {
    for await (const order of orders) {
      yield order;
      if (!order.is_sale) continue;
      if (!order.complete && order.vat_rate === 'unknown') this.gaps.incomplete_orders++;
      if (!order.total) continue;
      const line = this.lineFor(order.total.currency, order.vat_rate);
      line.orders++;
      line.sales += minorOf(order.total);
      line.salesTax += minorOf(order.tax);
    }
  }

  /** One that is set aside has moved no money, and is left out. */
  async *countingRefunds(refunds: AsyncIterable<BookedRefund>): AsyncGenerator<BookedRefund> {
    for await (const refund of refunds) {
      const { set_aside, amount, shares, order } = refund;
      if (set_aside) this.gaps.refunds_set_aside++;
      else yield refund;
      if (!amount) this.gaps.refunds_without_amount++;
      if (set_aside || !amount || !order.is_sale) continue;
      const line = this.lineFor(amount.currency, order.vat_rate);
      line.refunds++;
      line.refunded += minorOf(amount) - minorOf(shares?.overpayment);
      line.refundedTax += minorOf(shares?.tax);
    }
  }

  *rows(): Generator<Cell[]> {
    const sums = (what: string): string[] => [
      `${what} before VAT`,
      `VAT on ${what.toLowerCase()}`,
      `${what} with VAT`,
    ];
    yield ['Currency', 'VAT rate', 'Orders', ...sums('Sales'), 'Refund count', ...sums('Refunds'), 'VAT due'];
    for (const { currency, rate, orders, sales, salesTax, refunds, refunded, refundedTax } of this.lines) {
      const ofTax = (minor: number): Cell =>
        rate === 'unknown' ? null : figure(toMoney({ minor, currency }));
      const parts = (gross: number, tax: number): Cell[] => [
        ofTax(gross - tax),
        ofTax(tax),
        figure(toMoney({ minor: gross, currency })),
      ];
      yield [
        currency,
        rate,
        orders,
        ...parts(sales, salesTax),
        refunds,
        ...parts(refunded, refundedTax),
        ofTax(salesTax - refundedTax),
      ];
    }
  }

  private lineFor(currency: string, rate: string): VatLine {
    const blank = { orders: 0, sales: 0, salesTax: 0, refunds: 0, refunded: 0, refundedTax: 0 };
    const line = this.byRate.get(`${currency} ${rate}`) ?? { currency, rate, ...blank };
    this.byRate.set(`${currency} ${rate}`, line);
    return line;
  }
}
