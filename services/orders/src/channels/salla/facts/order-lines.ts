import type { Amount, Money, ObservedLine, OrderLine } from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { NO_AMOUNTS } from '../../../order/amounts/show-amounts';
import type { ChannelOrder } from '../../../order/channel-order';
import type { Findings } from '../../../order/findings';
import { timesQuantity } from '../../../order/line-price';
import { isWeighedGoods } from '../../../order/shipping-needs';

/** On a foreign order, Salla labels a zero amount SAR. */
export const moneyIn = (currency: string | undefined, amount: Amount | null): Money | null =>
  amount && toMoney(amount.minor === 0 && currency ? { minor: 0, currency } : amount);

/** A merged line may keep the fraction of an older payload beside a newer, whole quantity. */
const fractionIn = ({ quantity, fractional_quantity }: ObservedLine): string | null =>
  quantity === 0 ? fractional_quantity : null;

/** Live stores give a line's tax for one unit. Where the figure fits only the whole line, it is taken as that. */
function taxOnLine(line: ObservedLine): Amount | null {
  const { tax, tax_percent, unit_price, discount, total } = line;
  const quantity = Number(fractionIn(line) ?? line.quantity);
  if (!tax || !unit_price || quantity === 0 || quantity === 1) return tax;
  const net = timesQuantity(unit_price.minor, line) - (discount?.minor ?? 0);
  const isAbout = (a: number, b: number): boolean => Math.abs(a - b) <= quantity / 2 + 1;
  const rate = Number(tax_percent ?? 0) / 100;
  const byTotal = total ? total.minor - net : NaN;
  const fitsLine = isAbout(tax.minor, net * rate) || (byTotal > 0 && byTotal === tax.minor);
  if (fitsLine && Math.abs(tax.minor - unit_price.minor * rate) > 1) return tax;
  // Each unit's tax is rounded, so the line's total gives the sum more exactly.
  const byUnits = timesQuantity(tax.minor, line);
  return { ...tax, minor: tax.minor > 0 && isAbout(byTotal, byUnits) ? byTotal : byUnits };
}

export function toOrderLine(line: ObservedLine, currency: string | undefined): OrderLine {
  const { product_id, variant_id } = line;
  const fraction = fractionIn(line);
  return {
    id: line.id,
    item: product_id !== null && variant_id !== null ? `${product_id}:${variant_id}` : product_id,
    sku: line.sku,
    name: line.name,
    quantity: fraction === null ? line.quantity : null,
    unit_price: moneyIn(currency, line.unit_price),
    discount: moneyIn(currency, line.discount),
    tax: moneyIn(currency, taxOnLine(line)),
    tax_percent: line.tax_percent,
    total: moneyIn(currency, line.total),
    fractional_quantity: fraction,
    requires_shipping: line.requires_shipping ?? true,
    ...NO_AMOUNTS,
  };
}

/** Before discounts and tax. */
export const priceOfLines = (lines: ObservedLine[] | null): number =>
  (lines ?? []).reduce((sum, line) => sum + timesQuantity(line.unit_price?.minor ?? 0, line), 0);

const LINES_NAMED = 5;

/** Names the weighed lines for as long as the order is open. */
export function fractionFindings({ lines, activity }: ChannelOrder['terms']): Findings {
  const weighed = lines.filter(isWeighedGoods);
  if (weighed.length === 0 || activity !== 'open') return {};
  const named = weighed
    .slice(0, LINES_NAMED)
    .map(({ id, name, fractional_quantity }) => `${fractional_quantity ?? ''} of "${name ?? `line ${id}`}"`);
  if (weighed.length > LINES_NAMED) named.push('and more');
  const detail = `The order has ${named.join(', ')}. Only whole units are reserved and sent to a warehouse`;
  return { fractional_quantity: { severity: 'warning', detail } };
}
