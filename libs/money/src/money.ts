import type { Amount, Money } from '@sanad/contracts';
import { data as currencies } from 'currency-codes';

const DECIMALS = new Map(currencies.map(({ code, digits }) => [code, digits]));
const DECIMAL_TEXT = /^([+-]?)(\d{1,30})(?:\.(\d{1,30}))?(?:e([+-]?\d{1,2}))?$/i;

/** Avro longs in JavaScript are exact only below 2^52; this leaves room to add amounts up. */
const MAX_MINOR = 1e15;

/** Digits this far down are a sender's float showing through (200.09999999999999), not money. */
const FLOAT_NOISE = /^(0*$|0000|9999)/;

export class InvalidMoney extends Error {}

function decimalsOf(currency: string): number {
  const decimals = DECIMALS.get(currency);
  if (decimals === undefined) throw new InvalidMoney('is not in an ISO 4217 currency');
  return decimals;
}

/** Reads a decimal in major units by moving its point, so that it never passes through a float. Rounds half up. */
export function parseAmount(text: string, currency: string): Amount {
  const parts = DECIMAL_TEXT.exec(text);
  if (!parts) throw new InvalidMoney('is not a decimal number');
  const [, sign, whole = '', fraction = '', exponent = '0'] = parts;
  const point = whole.length + Number(exponent) + decimalsOf(currency);
  const digits = ('0'.repeat(Math.max(0, -point)) + whole + fraction).padEnd(point, '0');
  const excess = digits.slice(Math.max(0, point));
  const minor = Number(digits.slice(0, Math.max(0, point))) + (excess >= '5' ? 1 : 0);
  if (minor >= MAX_MINOR) throw new InvalidMoney('is too large');
  return { minor: sign === '-' ? 0 - minor : minor, currency, rounded: !FLOAT_NOISE.test(excess) };
}

export function toMoney({ minor, currency }: Pick<Amount, 'minor' | 'currency'>): Money {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(minor)).padStart(decimals + 1, '0');
  const amount = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return { amount: minor < 0 ? `-${amount}` : amount, currency };
}

/** For what a caller types. Unlike Salla's amounts, it is never rounded. */
export function toMinor({ amount, currency }: Money): number {
  const [, fraction = ''] = /^\d+(?:\.(\d+))?$/.exec(amount) ?? refuse('is not a decimal such as "129.50"');
  const decimals = decimalsOf(currency);
  if (/[1-9]/.test(fraction.slice(decimals))) refuse(`has more decimals than the ${decimals} of ${currency}`);
  return parseAmount(amount, currency).minor;
}

function refuse(fault: string): never {
  throw new InvalidMoney(fault);
}

/** In the currency's smallest unit, such as halalas. An amount that is not known counts as zero. */
export const minorOf = (money: Money | null | undefined): number =>
  money ? parseAmount(money.amount, money.currency).minor : 0;

export const negated = (money: Money): Money => toMoney({ minor: -minorOf(money), currency: money.currency });

export const formatMoney = (minor: number, currency: string): string =>
  `${currency} ${toMoney({ minor, currency }).amount}`;

export const sumOf = (amounts: (number | null | undefined)[]): number =>
  amounts.reduce<number>((sum, minor) => sum + (minor ?? 0), 0);

/** `minor` × `part` ÷ `whole`, exactly, rounded half up. */
export const fractionOf = (minor: number, part: number, whole: number): number =>
  Number((2n * BigInt(minor) * BigInt(part) + BigInt(whole)) / (2n * BigInt(whole)));

/** `minor` × `part` ÷ `whole`, exactly, rounded up. */
export const shareRoundedUp = (minor: number, part: number, whole: number): number =>
  Number((BigInt(minor) * BigInt(part) + BigInt(whole - 1)) / BigInt(whole));

/** Parts in proportion to the weights, which add up to `minor`. Odd units go to the largest remainders, then to the first. */
export function shareOut(minor: number, weights: number[]): number[] {
  const given = weights.some((weight) => weight > 0) ? weights : weights.map(() => 1);
  const whole = given.reduce((sum, weight) => sum + BigInt(weight), 0n);
  const parts = given.map((weight) => {
    const exact = BigInt(minor) * BigInt(weight);
    return { minor: Number(exact / whole), remainder: exact % whole };
  });
  const odd = minor - sumOf(parts.map((part) => part.minor));
  for (const part of parts.toSorted((a, b) => Number(b.remainder - a.remainder)).slice(0, odd)) part.minor++;
  return parts.map((part) => part.minor);
}
