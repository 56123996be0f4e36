import type { CodView, OrderLabels } from '@sanad/extracts';
import type { Cell } from '@sanad/tabular';
import type { Calendar } from '../documents/calendar';
import { numbersOf, type OrderSummary } from '../documents/order-summary';
import type { BookedRefund } from './booked-lists';
import { type Columns, figure, listed, yesOrNo } from './cells';

// The sheets that show orders as they stand.

export interface OrderRow {
  labels: OrderLabels;
  summary: OrderSummary;
}

const referencesCell = (references: BookedRefund['references']): Cell =>
  listed(
    references.map(({ system, type, id }) =>
      system === 'salla' && type === 'invoice' ? null : `${system}:${type}:${id}`,
    ),
  );

const decimalCell = (decimal: string | undefined): Cell => (decimal === undefined ? null : { decimal });

export const orderColumns = (calendar: Calendar): Columns<OrderRow> => ({
  Day: ({ summary: { placed_at } }) => (placed_at ? calendar.dayOf(placed_at) : null),
  'Order id': ({ labels }) => labels.id,
  'Order number': ({ summary }) => summary.reference ?? null,
  Channel: ({ summary }) => summary.channel ?? 'salla',
  Customer: ({ labels }) => labels.customer_name,
  Status: ({ summary }) => summary.status,
  Sale: ({ summary }) => yesOrNo(summary.is_sale),
  'VAT rate': ({ summary }) => summary.vat_rate,
  'Payment method': ({ summary }) => summary.method ?? null,
  Payment: ({ summary }) => summary.payment,
  Currency: ({ summary }) => summary.currency ?? null,
  Subtotal: ({ summary }) => decimalCell(summary.subtotal),
  Discount: ({ summary }) => decimalCell(summary.discount),
  Shipping: ({ summary }) => decimalCell(summary.shipping),
  'COD fee': ({ summary }) => decimalCell(summary.cod_fee),
  VAT: ({ summary }) => decimalCell(summary.tax),
  Total: ({ summary }) => decimalCell(summary.total),
  Captured: ({ summary }) => decimalCell(summary.captured),
  'Refunded to date': ({ summary }) => decimalCell(summary.refunded),
  Invoices: ({ summary }) => summary.invoices ?? null,
  'Credit notes': ({ summary }) => summary.credit_notes ?? null,
  References: ({ labels }) => referencesCell(labels.references),
  Flags: ({ summary }) => summary.flags ?? null,
  Options: ({ summary }) => decimalCell(summary.options),
});

export const REFUND_COLUMNS: Columns<BookedRefund> = {
  Day: ({ date }) => date,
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
  Invoices: ({ order }) => numbersOf(order.invoices, 'invoice') ?? null,
  'Credit notes': ({ order }) => numbersOf(order.invoices, 'credit_note') ?? null,
  References: ({ references }) => referencesCell(references),
  Reason: ({ reason }) => reason,
};

export const codColumns = (calendar: Calendar): Columns<CodView> => ({
  'Order id': ({ order_id }) => order_id,
  'Order number': ({ reference }) => reference,
  Carrier: ({ carriers }) => listed(carriers),
  Waybill: ({ waybills }) => listed(waybills),
  State: ({ state, before_connection }) => (before_connection ? 'before_connection' : state),
  'Day collected': ({ collected_at }) => collected_at && calendar.dayOf(collected_at),
  Currency: ({ amount }) => amount.currency,
  Amount: ({ amount }) => figure(amount),
  Remitted: ({ remitted }) => figure(remitted),
  Outstanding: ({ outstanding }) => figure(outstanding),
});
