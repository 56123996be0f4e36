import type { Money } from '@sanad/contracts';
import { fractionOf, parseAmount } from '@sanad/money';

export const SAR = 'SAR';

/** A rate is exact to this many parts of a riyal. */
const RATE_PARTS = 1e8;

const unitOf = (currency: string): number => parseAmount('1', currency).minor;

/** In halalas. A negative amount rounds as its opposite does, so that a credit takes back exactly what was invoiced. */
export const toHalalas = (minor: number, currency: string, rate: string): number =>
  Math.sign(minor) *
    fractionOf(
      Math.abs(minor),
      Math.round(Number(rate) * RATE_PARTS),
      (RATE_PARTS * unitOf(currency)) / unitOf(SAR),
    ) +
  0;

/** Null if it is in another currency than the order's, and cannot be converted. */
export function inOrderCurrency(money: Money | null, currency: string, rate: string | null): number | null {
  if (!money) return null;
  const minor = Math.abs(parseAmount(money.amount, money.currency).minor);
  if (money.currency === currency) return minor;
  if (money.currency !== SAR || rate === null) return null;
  return Math.round((minor * unitOf(currency)) / unitOf(SAR) / Number(rate));
}
