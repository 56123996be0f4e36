import { type SimulatedOrder, totalsOf, wholeSecond } from './order';
import { dateObject, money, tax, webhookOrder, zonelessTime } from './payloads';
import type { Readings } from './readings';
import { failure, invalid, paged, type Reply, success } from './replies';

export interface Transaction {
  id: number;
  order: SimulatedOrder;
  method: string;
  halalas: number;
  at: number;
  /** Each that has been paid, whoever asked for it. */
  refunds: { halalas: number; at: number }[];
  isVoid: boolean;
}

export interface Invoice {
  id: number;
  number: string;
  order: SimulatedOrder;
  type: 'Tax Invoice' | 'Credit Note';
  at: number;
}

export interface PaymentContents {
  transactions: Transaction[];
  invoices: Invoice[];
  ofOrder: Map<SimulatedOrder, Transaction[]>;
  issued: Set<string>;
}

const INVOICED = ['completed', 'shipped', 'delivering', 'delivered', 'restoring', 'restored'];

export const refundedOf = ({ refunds }: Transaction): number =>
  refunds.reduce((sum, { halalas }) => sum + halalas, 0);

function statusOf(transaction: Transaction): string {
  const refunded = refundedOf(transaction);
  if (transaction.isVoid) return 'canceled';
  return refunded === 0 ? 'paid' : refunded < transaction.halalas ? 'partial_refunded' : 'refunded';
}

/** As in Salla, it does not say how much has been refunded. */
const shownTransaction = (transaction: Transaction): object => ({
  id: transaction.id,
  references: { reference_id: transaction.order.reference, order_id: transaction.order.id },
  total: money(transaction.halalas),
  payment_method: { slug: transaction.method },
  status: { slug: statusOf(transaction) },
  card: { brand: transaction.method, number: '400000xxxxxx0002' },
  created_at: dateObject(transaction.at),
});

function shownInvoice({ id, number, order, type, at }: Invoice) {
  const totals = totalsOf(order);
  return {
    id,
    invoice_number: number,
    order_id: order.id,
    type,
    date: zonelessTime(at),
    tax: tax(totals.tax),
    total: money(totals.total),
  };
}

/** A store's transactions and invoices. Cash and bank transfers have no transaction. */
export class Payments {
  readonly transactions: Transaction[] = [];
  readonly invoices: Invoice[] = [];
  /** What the store's payments account holds for refunds. */
  balance = Infinity;
  private readonly ofOrder = new Map<SimulatedOrder, Transaction[]>();
  private readonly issued = new Set<string>();

  constructor(
    private readonly readings: Readings,
    private readonly issuesInvoices: boolean,
    private readonly announce: (event: string, data: object) => void,
    private readonly touch: (order: SimulatedOrder) => void,
  ) {}

  get contents(): PaymentContents {
    const { transactions, invoices, ofOrder, issued } = this;
    return { transactions, invoices, ofOrder, issued };
  }

  restore(contents: PaymentContents): void {
    Object.assign(this, contents);
  }

  /** Charges an order once it is past its payment, and invoices it once it is completed or restored. */
  follow(order: SimulatedOrder, { isPast = false } = {}): void {
    const { status, paymentMethod } = order;
    const isPaid =
      !['cod', 'bank'].includes(paymentMethod) && status !== 'payment_pending' && status !== 'canceled';
    if (isPaid && !this.ofOrder.has(order)) this.charge(order, totalsOf(order).total);
    if (!this.issuesInvoices || !INVOICED.includes(status)) return;
    const types: Invoice['type'][] = status === 'restored' ? ['Tax Invoice', 'Credit Note'] : ['Tax Invoice'];
    for (const type of types) {
      if (this.issued.has(`${order.id} ${type}`)) continue;
      this.issued.add(`${order.id} ${type}`);
      const count = this.invoices.length + 1;
      const invoice = { id: 6e8 + count, number: String(1_000 + count), order, type, at: order.updatedAt };
      this.invoices.push(invoice);
      if (!isPast) this.announce('invoice.created', shownInvoice(invoice));
    }
  }

  charge(order: SimulatedOrder, halalas: number, method = order.paymentMethod): Transaction {
    const id = 19e9 + this.transactions.length;
    const transaction = { id, order, method, halalas, at: order.placedAt, refunds: [], isVoid: false };
    this.transactions.push(transaction);
    this.ofOrder.set(order, [...this.transactionsOf(order), transaction]);
    return transaction;
  }

  transactionsOf(order: SimulatedOrder): Transaction[] {
    return this.ofOrder.get(order) ?? [];
  }

  /** As the dashboard does. It checks nothing, so that a test can have Salla report too much. */
  refund(transaction: Transaction, halalas: number): void {
    const { order } = transaction;
    const { refundAmountIs, partialRefundIsAnnounced } = this.readings;
    transaction.refunds.push({ halalas, at: wholeSecond(Date.now()) });
    this.balance -= halalas;
    this.touch(order);
    if (!partialRefundIsAnnounced && statusOf(transaction) !== 'refunded') return;
    const total = this.transactionsOf(order).reduce((sum, its) => sum + refundedOf(its), 0);
    const refund_action = { refund_amount: money(refundAmountIs === 'running_total' ? total : halalas) };
    this.announce('order.refunded', {
      ...webhookOrder(order, this.readings),
      payment_actions: refundAmountIs === 'absent' ? undefined : { refund_action },
    });
  }

  listTransactions(query: URLSearchParams): Reply {
    const [orderId, status] = [query.get('order_id'), query.get('status')];
    const found = this.transactions.filter(
      (one) =>
        (orderId === null || orderId === String(one.order.id)) &&
        (status === null || status === statusOf(one)),
    );
    return paged(this.inListOrder(found), query, shownTransaction);
  }

  update(id: string, body: string): Reply {
    const transaction = this.transactions.find((one) => String(one.id) === id);
    if (!transaction) return failure(404, 'Invoice not found');
    const { action, amount, currency } = JSON.parse(body) as Record<string, unknown>;
    const halalas = typeof amount === 'number' ? Math.round(amount * 100) : 0;
    if (action !== 'refund') return invalid('action');
    if (currency !== 'SAR') return invalid('currency');
    if (halalas <= 0 || halalas > transaction.halalas - refundedOf(transaction)) return invalid('amount');
    if (halalas > this.balance) return failure(422, 'رصيد المدفوعات لا يكفي');
    this.refund(transaction, halalas);
    return success({ message: 'Refunded', code: 201 }, 201);
  }

  listInvoices(query: URLSearchParams): Reply {
    return paged(this.inListOrder(this.invoices), query, (invoice) => ({
      ...shownInvoice(invoice),
      ...(!this.readings.invoiceListHasNumbers && { invoice_number: undefined }),
    }));
  }

  invoiceDetails(id: string): Reply {
    const invoice = this.invoices.find((one) => String(one.id) === id);
    return invoice ? success(shownInvoice(invoice)) : failure(404, 'Invoice not found');
  }

  private inListOrder<T>(rows: T[]): T[] {
    return this.readings.paymentsListed === 'newest_first' ? rows.toReversed() : rows;
  }
}
