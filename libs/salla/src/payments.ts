import type { Money, OrderObservation, SallaPayment } from '@sanad/contracts';
import type { Payload } from './payload';
import { currencyOf } from './read-order';
import { liveWrite, type SallaCall } from './salla-calls';
import { asNumber } from './write-json';

/** The statuses of a transaction that has taken money, in the order that it goes through them. */
export const PAID_STATUSES = ['paid', 'partial_refunded', 'refunded'];

export interface OrderPayment {
  /** Null for a transaction whose cart never became an order. */
  orderId: string | null;
  payment: SallaPayment;
}

const BLANK = { status: null, number: null, method: null, tax: null };

/** Its card and its customer are not read. */
export function readTransaction(row: Payload, seenAt: Date): OrderPayment {
  const payment = {
    ...BLANK,
    kind: 'transaction',
    id: row.at('id').requiredId(),
    status: row.at('status').at('slug').or(row.at('status')).text(),
    method: row.at('payment_method').at('slug').or(row.at('payment_method')).text(),
    amount: row.at('total').amount(null) ?? row.at('total').refuse('is missing'),
    at: row.at('created_at').timeIfReadable(),
    seen_at: seenAt.toISOString(),
  };
  return { orderId: row.at('references').at('order_id').id(), payment };
}

export function readInvoice(invoice: Payload, seenAt: Date): OrderPayment & { orderId: string } {
  const amount = invoice.at('total').amount(null);
  const payment = {
    ...BLANK,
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
  };
  return { orderId: invoice.at('order_id').requiredId(), payment };
}

/** Salla does not say whether `refund_amount` is this refund's or a running total. A `paid_amount` that has fallen gives the total. */
export function readRefundNotice(order: Payload, seen: OrderObservation): SallaPayment {
  const { total, balance } = seen.fields;
  const given = order.at('payment_actions').at('refund_action').at('refund_amount').amount(currencyOf(order));
  const fallen =
    total && balance && seen.proves.partly_refunded
      ? { ...total, minor: total.minor - balance.paid.minor }
      : null;
  const amount = given && given.minor > 0 ? given : fallen;

  return {
    ...BLANK,
    kind: 'refund_notice',
    id: `${order.at('id').requiredId()} ${seen.stamp ?? ''} ${amount?.minor ?? ''}`,
    status: balance?.paid.minor === 0 ? 'whole' : null,
    amount,
    at: seen.sent_at ?? seen.stamp,
    seen_at: seen.observed_at,
  };
}

export const refundTransaction = (id: string, { amount, currency }: Money): SallaCall =>
  liveWrite('PUT', `/transactions/${id}`, { action: 'refund', amount: asNumber(amount), currency });
