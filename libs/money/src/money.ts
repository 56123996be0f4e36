import type { Amount, Money } from '@sanad/contracts';
import { data as currencies } from 'currency-codes';
import Decimal from 'decimal.js';

const DECIMALS = new Map(currencies.map(({ code, digits }) => [code, digits]));
const DECIMAL_TEXT = /^[+-]?\d{1,30}(\.\d{1,30})?(e[+-]?\d{1,3})?$/i;
const Exact = Decimal.clone({ precision: 64, rounding: Decimal.ROUND_HALF_UP });

/** Avro longs in JavaScript are exact only below 2^52; this leaves room to add amounts up. */
const MAX_MINOR = 1e15;

/** Digits this far down are a sender's float showing through (200.09999999999999), not money. */
const FLOAT_NOISE = 1e-4;

export class InvalidMoney extends Error {}

export function decimalsOf(currency: string): number {
  const decimals = DECIMALS.get(currency);
  if (decimals === undefined) throw new InvalidMoney('is not in an ISO 4217 currency');
  return decimals;
}

/** Reads a decimal in major units without passing it through a float. */
export function parseAmount(text: string, currency: string): Amount {
  if (!DECIMAL_TEXT.test(text)) throw new InvalidMoney('is not a decimal number');
  const exact = new Exact(text).times(10 ** decimalsOf(currency));
  const minor = exact.round();
  if (minor.abs().gte(MAX_MINOR)) throw new InvalidMoney('is too large');
  return {
    minor: minor.isZero() ? 0 : minor.toNumber(),
    currency,
    rounded: !exact.isInteger() && exact.minus(minor).abs().gt(FLOAT_NOISE),
  };
}

export function toMoney({ minor, currency }: Pick<Amount, 'minor' | 'currency'>): Money {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(minor)).padStart(decimals + 1, '0');
  const amount = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return { amount: minor < 0 ? `-${amount}` : amount, currency };
}
