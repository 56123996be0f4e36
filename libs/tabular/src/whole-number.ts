import { withWesternDigits } from '@sanad/time';

/** The whole number that `text` is if `mark` is the decimal mark, and the other of dot and comma groups thousands. */
function readWith(text: string, mark: '.' | ','): number | 'fraction' | null {
  const grouping = mark === '.' ? ',' : '.';
  const form = new RegExp(`^([+-]?)(\\d+|[1-9]\\d{0,2}(?:[${grouping}٬'’ ]\\d{3})+)(?:[${mark}٫](\\d+))?$`);
  const [, sign, whole, fraction = ''] = form.exec(text) ?? [];
  if (whole === undefined) return null;
  return /[1-9]/.test(fraction) ? 'fraction' : Number(`${sign ?? ''}${whole.replace(/\D/g, '')}`);
}

/** Reads a count as people write it. Throws, naming the cause, unless it can mean exactly one whole number. */
export function parseWholeNumber(typed: string, decimalMark: '.' | null): number {
  const text = withWesternDigits(typed).replace('−', '-');
  const [byDot, byComma] = [readWith(text, '.'), readWith(text, ',')];
  const reading = byDot ?? byComma;
  if (/^[\d.,]+e[+-]?\d+$/i.test(text)) throw new Error(`"${typed}" may have lost digits. Write it in full`);
  if (reading === null) throw new Error(`"${typed}" is not a number`);
  if (decimalMark === null && byComma !== null && byComma !== reading)
    throw new Error(`"${typed}" is ambiguous. Write it with no dot or comma`);
  if (reading === 'fraction') throw new Error(`"${typed}" is not a whole number`);
  return reading;
}
