import type { Amount } from '@sanad/contracts';
import { fractionOf, toMoney } from '@sanad/money';

/** Salla's gateway charges every order in this currency. */
export const GATEWAY_CURRENCY = 'SAR';

/** A rate may be given with few decimals. */
const RATE_TOLERANCE = 0.01;

/** One payment, in the minor units of the order's currency and of the gateway's. */
export interface Conversion {
  order: number;
  gateway: number;
}

const inMajorUnits = (minor: number, currency: string): number => Number(toMoney({ minor, currency }).amount);

/**
 * Finds which of the order's own figures the gateway's charge equals at the order's rate, so that no rounding is left over.
 * Live stores give the rate in SAR for one unit, and Salla's example gives its inverse, so both are tried.
 */
export function conversionOf(
  gateway: number,
  rate: string | null,
  currency: string,
  figures: number[],
): Conversion | null {
  if (gateway === 0 || rate === null) return null;
  const charged = inMajorUnits(gateway, GATEWAY_CURRENCY);
  for (const converted of [charged / Number(rate), charged * Number(rate)]) {
    const errorOf = (minor: number): number => Math.abs(inMajorUnits(minor, currency) / converted - 1);
    const [order] = figures.toSorted((a, b) => errorOf(a) - errorOf(b));
    if (order !== undefined && errorOf(order) <= RATE_TOLERANCE) return { order, gateway };
  }
  return null;
}

/** Null if it is in another currency, and cannot be converted. */
export function inOrderCurrency(
  amount: Amount | null,
  currency: string,
  conversion: Conversion | null,
): number | null {
  if (amount?.currency === currency) return amount.minor;
  return amount?.currency === GATEWAY_CURRENCY && conversion
    ? fractionOf(amount.minor, conversion.order, conversion.gateway)
    : null;
}
