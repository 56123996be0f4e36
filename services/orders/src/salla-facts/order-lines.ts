import type { Amount, Money, ObservedLine, OrderLine } from '@sanad/contracts';
import { toMoney } from '@sanad/money';

/** On a foreign order, Salla labels a zero amount SAR. */
export const moneyIn = (currency: string | undefined, amount: Amount | null): Money | null =>
  amount && toMoney(amount.minor === 0 && currency ? { minor: 0, currency } : amount);

/** Live stores give a line's tax for one unit. Where the figure fits only the whole line, it is taken as that. */
function taxOnLine({ tax, tax_percent, quantity, unit_price, discount, total }: ObservedLine): Amount | null {
  if (!tax || !unit_price || quantity === null || quantity <= 1) return tax;
  const net = unit_price.minor * quantity - (discount?.minor ?? 0);
  const isAbout = (a: number, b: number): boolean => Math.abs(a - b) <= quantity / 2 + 1;
  const rate = Number(tax_percent ?? 0) / 100;
  const byTotal = total ? total.minor - net : NaN;
  const fitsLine = isAbout(tax.minor, net * rate) || (byTotal > 0 && byTotal === tax.minor);
  if (fitsLine && Math.abs(tax.minor - unit_price.minor * rate) > 1) return tax;
  // Each unit's tax is rounded, so the line's total gives the sum more exactly.
  return {
    ...tax,
    minor: tax.minor > 0 && isAbout(byTotal, tax.minor * quantity) ? byTotal : tax.minor * quantity,
  };
}

export function toOrderLine(line: ObservedLine, currency: string | undefined): OrderLine {
  const { product_id, variant_id } = line;
  return {
    id: line.id,
    item: product_id !== null && variant_id !== null ? `${product_id}:${variant_id}` : product_id,
    sku: line.sku,
    name: line.name,
    quantity: line.quantity,
    unit_price: moneyIn(currency, line.unit_price),
    discount: moneyIn(currency, line.discount),
    tax: moneyIn(currency, taxOnLine(line)),
    tax_percent: line.tax_percent,
    total: moneyIn(currency, line.total),
  };
}

/** Before discounts and tax. */
export const priceOfLines = (lines: ObservedLine[] | null): number =>
  (lines ?? []).reduce(
    (sum, { quantity, unit_price }) => sum + (quantity ?? 0) * (unit_price?.minor ?? 0),
    0,
  );
