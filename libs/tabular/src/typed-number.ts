import { withWesternDigits } from '@sanad/time';

/** What `text` is if `mark` is the decimal mark, and the other of dot and comma groups thousands. No zero trails. */
function readWith(text: string, mark: '.' | ','): string | null {
  const grouping = mark === '.' ? ',' : '.';
  const form = new RegExp(`^([+-]?)(\\d+|[1-9]\\d{0,2}(?:[${grouping}٬'’ ]\\d{3})+)(?:[${mark}٫](\\d+))?$`);
  const [, sign, whole, fraction = ''] = form.exec(text) ?? [];
  if (whole === undefined) return null;
  const decimals = fraction.replace(/0+$/, '');
  return `${sign === '-' ? sign : ''}${whole.replace(/\D/g, '')}${decimals && `.${decimals}`}`;
}

/** A number such as 1.250E+03 in full, if it shows every digit down to `decimals` places. Any other text as it is. */
export function withoutExponent(text: string, decimals: number): string {
  const [, first, fraction = '', exponent = ''] = /^([1-9])(?:\.(\d+))?e\+(\d\d?)$/i.exec(text) ?? [];
  const shift = Number(exponent);
  if (first === undefined || fraction.length < shift + decimals) return text;
  // Never three decimals, which could be taken for thousands.
  const rest = fraction.slice(shift);
  return `${first}${fraction.slice(0, shift)}${rest && `.${rest.length === 3 ? `${rest}0` : rest}`}`;
}

/** Reads a number as people write it, as plain decimal text. Throws, naming the cause, unless it can mean exactly one. */
export function parseDecimal(typed: string, decimalMark: '.' | null): string {
  const text = withoutExponent(withWesternDigits(typed), 2).replace('−', '-');
  const [byDot, byComma] = [readWith(text, '.'), readWith(text, ',')];
  const reading = byDot ?? byComma;
  if (/^[\d.,]+e[+-]?\d+$/i.test(text)) throw new Error(`"${typed}" may have lost digits. Write it in full`);
  if (reading === null) throw new Error(`"${typed}" is not a number`);
  if (decimalMark === null && byComma !== null && byComma !== reading)
    throw new Error(`"${typed}" is ambiguous. Write it with no dot or comma, or with two decimals`);
  return reading;
}

export function parseWholeNumber(typed: string, decimalMark: '.' | null): number {
  const reading = parseDecimal(withoutExponent(typed, 0), decimalMark);
  if (reading.includes('.')) throw new Error(`"${typed}" is not a whole number`);
  if (!Number.isSafeInteger(Number(reading))) throw new Error(`"${typed}" is too large`);
  return Number(reading);
}
