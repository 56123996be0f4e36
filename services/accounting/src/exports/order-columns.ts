import type { Invoice, Money } from '@sanad/contracts';
import type { CodView, ExportedOrder } from '@sanad/extracts';
import { minorOf, sumOf, toMoney } from '@sanad/money';
import type { Cell } from '@sanad/tabular';
import type { Calendar } from '../posting/calendar';
import type { BookedOrder, BookedRefund } from './booked-lists';
import { type Columns, figure, listed, minorFigure, yesOrNo } from './cells';

// The sheets that show orders as they stand.

const numbersOf = (invoices: Invoice[] | null, wanted: 'invoice' | 'credit_note'): Cell =>
  invoices && listed(invoices.map(({ kind, number }) => ((kind ?? 'invoice') === wanted ? number : null)));

const referencesOf = ({ references }: Pick<BookedOrder, 'references'>): Cell =>
  listed(
    references.map(({ system, type, id }) =>
      system === 'salla' && type === 'invoice' ? null : `${system}:${type}:${id}`,
    ),
  );

const discountOf = ({ discounts }: Pick<ExportedOrder, 'discounts'>): number =>
  sumOf(discounts.map(({ amount }) => minorOf(amount)));

/** Salla's subtotal may or may not include an order's priced options. This is their price where it does not. */
function optionsBeyondSubtotal(order: BookedOrder): Money | null {
  const { options, subtotal, shipping_cost, cod_fee, tax, total } = order;
  if (!options || !subtotal || !total) return null;
  if (sumOf([subtotal, shipping_cost, cod_fee, tax].map(minorOf)) - discountOf(order) >= minorOf(total))
    return null;
  const minor = sumOf(options.map(({ unit_price, quantity }) => minorOf(unit_price) * (quantity ?? 1)));
  return toMoney({ minor, currency: total.currency });
}

export const orderColumns = (calendar: Calendar): Columns<BookedOrder> => ({
  Day: ({ placed_at }) => placed_at && calendar.dayOf(placed_at),
  'Order id': ({ id }) => id,
  'Order number': ({ reference }) => reference,
  Channel: ({ channel }) => channel ?? 'salla',
  Customer: ({ customer_name }) => customer_name,
  Status: ({ status }) => status,
  Sale: ({ is_sale }) => yesOrNo(is_sale),
  'VAT rate': ({ vat_rate }) => vat_rate,
  'Payment method': ({ payment_method }) => payment_method,
  Payment: ({ states }) => states.payment,
  Currency: ({ total }) => total?.currency ?? null,
  Subtotal: ({ subtotal }) => figure(subtotal),
  Discount: (order) => order.subtotal && minorFigure(discountOf(order), order.subtotal.currency),
  Shipping: ({ shipping_cost }) => figure(shipping_cost),
  'COD fee': ({ cod_fee }) => figure(cod_fee),
  VAT: ({ tax }) => figure(tax),
  Total: ({ total }) => figure(total),
  Captured: ({ payments }) => figure(payments?.captured),
  'Refunded to date': ({ payments }) => figure(payments?.refunded),
  Invoices: ({ invoices }) => numbersOf(invoices, 'invoice'),
  'Credit notes': ({ invoices }) => numbersOf(invoices, 'credit_note'),
  References: referencesOf,
  Flags: ({ flags, complete }) => listed([...flags, complete ? null : 'incomplete']),
  Options: (order) => figure(optionsBeyondSubtotal(order)),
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
  Invoices: ({ order }) => numbersOf(order.invoices, 'invoice'),
  'Credit notes': ({ order }) => numbersOf(order.invoices, 'credit_note'),
  References: referencesOf,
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
