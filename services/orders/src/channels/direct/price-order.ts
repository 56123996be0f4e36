import type { Instant, Money, OrderLine } from '@sanad/contracts';
import { shareOut, sumOf, toMoney } from '@sanad/money';
import { Refusal, refuse } from '@sanad/refusals';
import { percentOf, rateOf, withoutVat } from '../../order/amounts/parts';
import { NO_AMOUNTS } from '../../order/amounts/show-amounts';
import { parseMinor } from '../../order/money-fields';
import type { Terms } from './channel-order-from-placement';
import type { PlaceOrder } from './placement-requests';

/** Far below what integers hold exactly, however the parts are added. */
const MAX_TOTAL = 1e14;

const withoutTax = (minor: number, percent: string): number => withoutVat(minor, rateOf(percent) ?? 0);

const shownPercent = (percent: string): string => percentOf(rateOf(percent) ?? 0);

/** In minor units: each line's unit price, then the shipping, the cash-on-delivery fee and the discount. */
function parseAmounts(asked: PlaceOrder): number[] | Refusal {
  const parse = (money: Money | undefined, field: string) =>
    money ? parseMinor(asked.currency, money, field) : 0;
  const amounts = [
    ...asked.lines.map(({ unit_price }, at) => parse(unit_price, `lines.${at}.unit_price`)),
    ...(['shipping', 'cod_fee', 'discount'] as const).map((field) => parse(asked[field], field)),
  ];
  return amounts.find((amount) => amount instanceof Refusal) ?? (amounts as number[]);
}

/** A channel's prices include tax. An order's parts are kept without it, as Salla's are, and add up to the total exactly. */
export function priceOrder(
  id: string,
  asked: PlaceOrder,
  defaultPercent: string,
  placedAt: Instant,
): Terms | Refusal {
  const { currency, tax_percent = defaultPercent } = asked;
  const money = (minor: number): Money => toMoney({ minor, currency });
  const amounts = parseAmounts(asked);
  if (amounts instanceof Refusal) return amounts;
  const [shipping = 0, fee = 0, discount = 0] = amounts.slice(asked.lines.length);
  const worths = asked.lines.map(({ quantity }, at) => quantity * (amounts[at] ?? 0));
  const total = sumOf(worths) - discount + shipping + fee;
  if (sumOf(worths) + shipping + fee > MAX_TOTAL)
    return refuse('placement_total_too_large', { field: 'lines' });
  if (discount > sumOf(worths)) return refuse('placement_discount_too_large', { field: 'discount' });
  if (fee > 0 && asked.payment.method !== 'cod')
    return refuse('placement_fee_needs_cod', { field: 'cod_fee' });

  const discounts = shareOut(discount, worths);
  const priced = asked.lines.map((line, at) => {
    const percent = line.tax_percent ?? tax_percent;
    const [worth = 0, gross] = [worths[at], (worths[at] ?? 0) - (discounts[at] ?? 0)];
    const [before, net] = [withoutTax(worth, percent), withoutTax(gross, percent)];
    const shown: OrderLine = {
      id: String(at + 1),
      item: line.item,
      sku: line.sku ?? null,
      name: line.name ?? null,
      quantity: line.quantity,
      unit_price: money(withoutTax(amounts[at] ?? 0, percent)),
      discount: money(before - net),
      tax: money(gross - net),
      tax_percent: shownPercent(percent),
      total: money(gross),
      fractional_quantity: null,
      requires_shipping: true,
      ...NO_AMOUNTS,
    };
    return { shown, before, net };
  });
  const [subtotal, net] = [sumOf(priced.map(({ before }) => before)), sumOf(priced.map((line) => line.net))];
  const [shipping_cost, cod_fee] = [withoutTax(shipping, tax_percent), withoutTax(fee, tax_percent)];
  return {
    id,
    channel: asked.channel ?? 'api',
    reference: asked.reference ?? null,
    placed_at: placedAt,
    customer_id: asked.customer?.id ?? null,
    payment_method: asked.payment.method,
    total: money(total),
    subtotal: money(subtotal),
    shipping_cost: money(shipping_cost),
    cod_fee: money(cod_fee),
    tax: money(total - net - shipping_cost - cod_fee),
    tax_percent: shownPercent(tax_percent),
    discounts:
      discount > 0 ? [{ code: null, type: null, amount: money(subtotal - net), shipping_amount: null }] : [],
    lines: priced.map(({ shown }) => shown),
    complete: true,
    lacks: [],
    flags: [],
    activity: 'open',
    salla_status: null,
    invoices: null,
    branch_id: null,
    stop_reason: null,
    exchange_rate: null,
  };
}
