import type { Money, OrderObservation, SallaPayment } from '@sanad/contracts';
import { type Payload, unlessUnreadable } from './payload';
import { liveWrite, type SallaCall } from './salla-calls';
import { asNumber } from './write-json';

/** The statuses of a transaction that has taken money, in the order that it goes through them. */
export const PAID_STATUSES = ['paid', 'partial_refunded', 'refunded'];

const CREDIT_NOTE_SLUG = '2';

export interface OrderPayment {
  /** Null for a transaction whose cart never became an order. */
  orderId: string | null;
  payment: SallaPayment;
}

export const BLANK_PAYMENT = {
  status: null,
  number: null,
  method: null,
  amount: null,
  tax: null,
  is_refundable: null,
  offers_refund: null,
  is_credit_note: null,
  credited_invoice: null,
};

function offersRefund(row: Payload): boolean | null {
  const actions = row.at('available_actions');
  if (row.at('payment_method').at('within_refund_period').flag() === false) return false;
  return actions.isList ? actions.list().some((action) => action.text() === 'refund') : null;
}

/** Its card and its customer are not read. One with an unreadable amount is kept, so that its order can report it. */
export function readTransaction(row: Payload, seenAt: Date): OrderPayment {
  const method = row.at('payment_method');
  const amount = unlessUnreadable(() => row.at('total').amount(null));
  const payment = {
    ...BLANK_PAYMENT,
    kind: 'transaction',
    id: row.at('id').requiredId(),
    status: row.at('status').at('slug').or(row.at('status')).text(),
    method: method.at('slug').or(method).text(),
    amount: amount && amount.minor >= 0 ? amount : null,
    at: row.at('created_at').timeIfReadable(),
    seen_at: seenAt.toISOString(),
    is_refundable: method.at('is_refundable').flag(),
    offers_refund: offersRefund(row),
  };
  return { orderId: row.at('references').at('order_id').id(), payment };
}

export function readInvoice(invoice: Payload, seenAt: Date): OrderPayment & { orderId: string } {
  const amount = invoice.at('total').amount(null);
  const slug = invoice.at('slug').text();
  const payment = {
    ...BLANK_PAYMENT,
    kind: 'invoice',
    id: invoice.at('id').requiredId(),
    status: invoice.at('type').text(),
    number: invoice.at('invoice_number').text(),
    amount,
    tax: invoice
      .at('tax')
      .at('amount')
      .amount(amount?.currency ?? null),
    at: invoice.at('date').timeIfReadable(),
    seen_at: seenAt.toISOString(),
    is_credit_note: slug === null ? null : slug === CREDIT_NOTE_SLUG,
    credited_invoice: invoice.at('invoice_reference_id').text(),
  };
  return { orderId: invoice.at('order_id').requiredId(), payment };
}

/** Salla's published examples have no `slug`, only a label. */
export const isCreditNote = ({ is_credit_note, status }: SallaPayment): boolean =>
  is_credit_note ?? /credit|دائن|مرتجع/i.test(status ?? '');

/** `order.refunded` says that a refund was made, and not how much: its `refund_amount` is what is still owed. */
export function readRefundNotice(orderId: string, seen: OrderObservation): SallaPayment {
  const { refunds } = seen.fields;
  return {
    ...BLANK_PAYMENT,
    kind: 'refund_notice',
    id: `${orderId} ${seen.stamp ?? ''} ${refunds?.length ?? ''}`,
    status: refunds ? 'itemized' : null,
    at: seen.sent_at ?? seen.stamp,
    seen_at: seen.observed_at,
  };
}

export const refundTransaction = (id: string, { amount, currency }: Money): SallaCall =>
  liveWrite('PUT', `/transactions/${id}`, { action: 'refund', amount: asNumber(amount), currency });
