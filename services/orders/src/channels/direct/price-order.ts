import type { Instant, Money, OrderLine } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { shareOut, sumOf, toMoney } from '@sanad/money';
import { percentOf, rateOf, withoutVat } from '../../order/amounts/parts';
import { NO_AMOUNTS } from '../../order/amounts/show-amounts';
import { minorIn } from '../../order/money-fields';
import { pastInstantOf } from '../../order/time-fields';
import type { Terms } from './channel-order-of';
import type { PlaceOrder } from './placement-requests';

/** Far below what integers hold exactly, however the parts are added. */
const MAX_TOTAL = 1e14;

/** An earlier time is a program's zero value or a typing mistake. */
const EARLIEST_PLACED_AT = '2000-01-01T00:00:00.000Z';

function placedAtOf({ placed_at }: PlaceOrder, now: Instant): Instant {
  const instant = pastInstantOf(placed_at, 'placed_at', now);
  if (instant < EARLIEST_PLACED_AT) throw Problem.invalidField('placed_at', 'is before the year 2000');
  // The channel's clock may be a little ahead.
  return instant < now ? instant : now;
}

const withoutTax = (minor: number, percent: string): number => withoutVat(minor, rateOf(percent) ?? 0);

const shownPercent = (percent: string): string => percentOf(rateOf(percent) ?? 0);

/** A channel's prices include tax. An order's parts are kept without it, as Salla's are, and add up to the total exactly. */
export function priceOrder(id: string, asked: PlaceOrder, defaultPercent: string, now: Instant): Terms {
  const { currency, tax_percent = defaultPercent } = asked;
  const money = (minor: number): Money => toMoney({ minor, currency });
  const prices = asked.lines.map(({ unit_price }, at) =>
    minorIn(currency, unit_price, `lines.${at}.unit_price`),
  );
  const worths = asked.lines.map(({ quantity }, at) => quantity * (prices[at] ?? 0));
  const [shipping = 0, fee = 0, discount = 0] = (['shipping', 'cod_fee', 'discount'] as const).map((field) =>
    asked[field] ? minorIn(currency, asked[field], field) : 0,
  );
  const total = sumOf(worths) - discount + shipping + fee;
  if (sumOf(worths) + shipping + fee > MAX_TOTAL)
    throw Problem.invalidField('lines', 'add up to too large a total');
  if (discount > sumOf(worths)) throw Problem.invalidField('discount', 'is more than the lines are worth');
  if (fee > 0 && asked.payment.method !== 'cod')
    throw Problem.invalidField('cod_fee', 'is only for the method cod');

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
      unit_price: money(withoutTax(prices[at] ?? 0, percent)),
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
    placed_at: placedAtOf(asked, now),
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
    ...{ complete: true, lacks: [], flags: [], activity: 'open' },
    ...{ salla_status: null, invoices: null, branch_id: null, stop_reason: null, exchange_rate: null },
  };
}
