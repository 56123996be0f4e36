import { type Refund, type SimulatedOrder, totalsOf, wholeSecond } from './order';
import { dateObject, tax, webhookOrder, zonelessTime } from './payloads';
import { inHalalas, money, moneyOf, refundedOf } from './payment-fields';
import type { Readings } from './readings';
import { failure, invalid, paged, type Reply, success } from './replies';

export interface Transaction {
  id: number;
  order: SimulatedOrder;
  method: string;
  halalas: number;
  at: number;
  /** Each that has been paid, whoever asked for it. */
  refunds: Refund[];
  isVoid: boolean;
}

export interface Invoice {
  id: number;
  number: string;
  order: SimulatedOrder;
  type: 'Tax Invoice' | 'Credit Note';
  /** For a credit note, its invoice's number. */
  credits?: string;
  at: number;
}

export interface PaymentContents {
  transactions: Transaction[];
  invoices: Invoice[];
  issued: Set<string>;
}

const INVOICED = ['completed', 'shipped', 'delivering', 'delivered', 'restoring', 'restored'];

/** Salla marks it as not refundable. */
const TABBY = 'tabby_installment';

function statusOf(transaction: Transaction): string {
  const refunded = refundedOf(transaction);
  if (transaction.isVoid) return 'canceled';
  return refunded === 0 ? 'paid' : refunded < transaction.halalas ? 'partial_refunded' : 'refunded';
}

const isRefundable = (transaction: Transaction): boolean =>
  transaction.method !== TABBY && ['paid', 'partial_refunded'].includes(statusOf(transaction));

/** As in Salla, it does not say how much has been refunded. */
const shownTransaction = (transaction: Transaction): object => ({
  id: transaction.id,
  references: { reference_id: transaction.order.reference, order_id: transaction.order.id },
  total: money(transaction.halalas),
  payment_method: { slug: transaction.method, is_refundable: transaction.method !== TABBY },
  status: { slug: statusOf(transaction) },
  card: { brand: transaction.method, number: '400000xxxxxx0002' },
  available_actions: isRefundable(transaction) ? ['refund', 'print'] : ['print'],
  created_at: dateObject(transaction.at),
});

/** Its label is Arabic, so only `slug` tells a credit note from an invoice. */
function shownInvoice({ id, number, order, type, credits, at }: Invoice) {
  const totals = totalsOf(order);
  const isCreditNote = type === 'Credit Note';
  return {
    id,
    invoice_number: number,
    order_id: order.id,
    invoice_reference_id: credits ?? null,
    type: isCreditNote ? 'فاتورة مرتجع مبيعات' : 'فاتورة ضريبية',
    slug: isCreditNote ? 2 : 1,
    date: zonelessTime(at),
    tax: tax(order, totals.tax),
    total: moneyOf(order, totals.total),
  };
}

/** A store's transactions and invoices. Cash and bank transfers have no transaction. */
export class Payments {
  readonly transactions: Transaction[] = [];
  readonly invoices: Invoice[] = [];
  /** What the store's payments account holds for refunds. */
  balance = Infinity;
  private readonly issued = new Set<string>();

  constructor(
    private readonly readings: Readings,
    private readonly issuesInvoices: boolean,
    private readonly sendWebhook: (event: string, data: object) => void,
    private readonly touch: (order: SimulatedOrder) => void,
  ) {}

  get contents(): PaymentContents {
    const { transactions, invoices, issued } = this;
    return { transactions, invoices, issued };
  }

  restore({ transactions, invoices, issued }: PaymentContents): void {
    Object.assign(this, { transactions, invoices, issued });
    for (const { order } of transactions) order.transactions = [];
    for (const transaction of transactions) transaction.order.transactions?.push(transaction);
  }

  /** Takes an order's payment once it is past `payment_pending`. Nothing is charged or refunded when it changes later. */
  takePayment(order: SimulatedOrder): void {
    const { status, paymentMethod, paidByHand = 0 } = order;
    if (paymentMethod === 'cod' || status === 'payment_pending' || status === 'canceled') return;
    const { total } = totalsOf(order);
    if (paymentMethod === 'bank') order.paidByHand ??= total;
    else if (!order.transactions) this.charge(order, inHalalas(order, total - paidByHand));
  }

  /** Invoices an order once it is completed, and credits it once it is restored. */
  issueInvoices(order: SimulatedOrder, { isPast = false } = {}): void {
    const { status } = order;
    if (!this.issuesInvoices || !INVOICED.includes(status)) return;
    const types: Invoice['type'][] = status === 'restored' ? ['Tax Invoice', 'Credit Note'] : ['Tax Invoice'];
    for (const type of types) {
      if (this.issued.has(`${order.id} ${type}`)) continue;
      this.issued.add(`${order.id} ${type}`);
      const count = this.invoices.length + 1;
      const credits =
        type === 'Credit Note' ? this.invoices.findLast((sale) => sale.order === order)?.number : undefined;
      const invoice = {
        id: 6e8 + count,
        number: String(1_000 + count),
        order,
        type,
        credits,
        at: order.updatedAt,
      };
      this.invoices.push(invoice);
      if (!isPast) this.sendWebhook('invoice.created', shownInvoice(invoice));
    }
  }

  charge(order: SimulatedOrder, halalas: number, method = order.paymentMethod): Transaction {
    const id = 19e9 + this.transactions.length;
    const transaction = { id, order, method, halalas, at: order.placedAt, refunds: [], isVoid: false };
    this.transactions.push(transaction);
    order.transactions = [...this.transactionsOf(order), transaction];
    return transaction;
  }

  transactionsOf(order: SimulatedOrder): Transaction[] {
    return order.transactions ?? [];
  }

  /** As the dashboard does. It checks nothing, so that a test can have Salla report too much. */
  refund(transaction: Transaction, halalas: number): void {
    transaction.refunds.push({ halalas, at: wholeSecond(Date.now()) });
    this.balance -= halalas;
    this.sendRefundWebhook(transaction.order, statusOf(transaction) === 'refunded');
  }

  /** The store pays back cash, a transfer or store credit by itself, and records that in the dashboard. */
  refundByHand(order: SimulatedOrder, halalas: number): void {
    order.refundsByHand = [...(order.refundsByHand ?? []), { halalas, at: wholeSecond(Date.now()) }];
    this.sendRefundWebhook(order, halalas >= totalsOf(order).total);
  }

  listTransactions(query: URLSearchParams): Reply {
    const [orderId, status] = [query.get('order_id'), query.get('status')];
    const found = this.transactions.filter(
      (transaction) =>
        (orderId === null || orderId === String(transaction.order.id)) &&
        (status === null || status === statusOf(transaction)),
    );
    return paged(this.inListOrder(found), query, shownTransaction);
  }

  update(id: string, body: string): Reply {
    const transaction = this.transactions.find((transaction) => String(transaction.id) === id);
    if (!transaction) return failure(404, 'Invoice not found');
    const { action, amount, currency } = JSON.parse(body) as Record<string, unknown>;
    const left = transaction.halalas - refundedOf(transaction);
    // As on live stores, zero refunds everything.
    const halalas = typeof amount === 'number' ? Math.round(amount * 100) || left : 0;
    if (action !== 'refund' || !isRefundable(transaction)) return invalid('action');
    if (currency !== 'SAR') return invalid('currency');
    if (halalas <= 0 || halalas > left) return invalid('amount');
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
    const invoice = this.invoices.find((invoice) => String(invoice.id) === id);
    return invoice ? success(shownInvoice(invoice)) : failure(404, 'Invoice not found');
  }

  private sendRefundWebhook(order: SimulatedOrder, isWhole: boolean): void {
    this.touch(order);
    if (isWhole || this.readings.partialRefundIsAnnounced)
      this.sendWebhook('order.refunded', webhookOrder(order, this.readings));
  }

  private inListOrder<T>(rows: T[]): T[] {
    return this.readings.paymentsListed === 'newest_first' ? rows.toReversed() : rows;
  }
}
