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

/** Reads a number as people write it, as plain decimal text. Throws, naming the cause, unless it can mean exactly one. */
export function parseDecimal(typed: string, decimalMark: '.' | null): string {
  const text = withWesternDigits(typed).replace('−', '-');
  const [byDot, byComma] = [readWith(text, '.'), readWith(text, ',')];
  const reading = byDot ?? byComma;
  if (/^[\d.,]+e[+-]?\d+$/i.test(text)) throw new Error(`"${typed}" may have lost digits. Write it in full`);
  if (reading === null) throw new Error(`"${typed}" is not a number`);
  if (decimalMark === null && byComma !== null && byComma !== reading)
    throw new Error(`"${typed}" is ambiguous. Write it with no dot or comma, or with two decimals`);
  return reading;
}

export function parseWholeNumber(typed: string, decimalMark: '.' | null): number {
  const reading = parseDecimal(typed, decimalMark);
  if (reading.includes('.')) throw new Error(`"${typed}" is not a whole number`);
  if (!Number.isSafeInteger(Number(reading))) throw new Error(`"${typed}" is too large`);
  return Number(reading);
}
