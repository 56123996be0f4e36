import type { Instant, Invoice, Money, Order } from '@sanad/contracts';
import { minorOf, sumOf, toMoney } from '@sanad/money';
import type { OrderBooks } from './post-order';

export interface OrderTaxing {
  /** It has an invoice. */
  is_sale: boolean;
  /** Each of its rates, such as `15.00` or `15.00; 0.00`, or `unknown`. */
  vat_rate: string;
}

export const NOT_BOOKED: OrderTaxing = { is_sale: false, vat_rate: 'unknown' };

type Figure =
  'subtotal' | 'discount' | 'shipping' | 'cod_fee' | 'tax' | 'total' | 'captured' | 'refunded' | 'options';

/** What an export shows of an order as it stands. It is a tenth of the order's size. What is not known is left out. */
export interface OrderSummary extends OrderTaxing, Partial<Record<Figure, string>> {
  placed_at?: Instant;
  reference?: string;
  channel?: string;
  status: Order['status'];
  method?: string;
  payment: Order['states']['payment'];
  currency?: string;
  invoices?: string;
  credit_notes?: string;
  flags?: string;
}

const listed = (texts: (string | null)[]): string | undefined =>
  texts.filter(Boolean).join('; ') || undefined;

export const numbersOf = (
  invoices: Invoice[] | null,
  wanted: 'invoice' | 'credit_note',
): string | undefined =>
  listed((invoices ?? []).map(({ kind, number }) => ((kind ?? 'invoice') === wanted ? number : null)));

const discountOf = ({ discounts }: Order): number => sumOf(discounts.map(({ amount }) => minorOf(amount)));

/** Salla's subtotal may or may not include an order's priced options. This is their price where it does not. */
export function optionsBeyondSubtotal(order: Order): Money | null {
  const { options, subtotal, shipping_cost, cod_fee, tax, total } = order;
  if (!options || !subtotal || !total) return null;
  if (sumOf([subtotal, shipping_cost, cod_fee, tax].map(minorOf)) - discountOf(order) >= minorOf(total))
    return null;
  const minor = sumOf(options.map(({ unit_price, quantity }) => minorOf(unit_price) * (quantity ?? 1)));
  return toMoney({ minor, currency: total.currency });
}

export function summaryOf(order: Order, { facts, postedSteps }: OrderBooks): OrderSummary {
  const { subtotal, payments, invoices } = order;
  const rates = new Set(facts.prices.at(-1)?.lines.map(({ vat_rate }) => vat_rate));
  return {
    is_sale: postedSteps.length > 0,
    vat_rate: listed([...rates].sort((a, b) => Number(b) - Number(a))) ?? NOT_BOOKED.vat_rate,
    placed_at: order.placed_at ?? undefined,
    reference: order.reference ?? undefined,
    channel: order.channel ?? undefined,
    status: order.status,
    method: order.payment_method ?? undefined,
    payment: order.states.payment,
    currency: order.total?.currency,
    subtotal: subtotal?.amount,
    discount: subtotal
      ? toMoney({ minor: discountOf(order), currency: subtotal.currency }).amount
      : undefined,
    shipping: order.shipping_cost?.amount,
    cod_fee: order.cod_fee?.amount,
    tax: order.tax?.amount,
    total: order.total?.amount,
    captured: payments?.captured.amount,
    refunded: payments?.refunded.amount,
    options: optionsBeyondSubtotal(order)?.amount,
    invoices: numbersOf(invoices, 'invoice'),
    credit_notes: numbersOf(invoices, 'credit_note'),
    flags: listed([...order.flags, order.complete ? null : 'incomplete']),
  };
}
