import type { Address } from '@sanad/contracts';
import { type FieldError, Problem } from '@sanad/http';
import { withWesternDigits } from '@sanad/time';

const SAUDI = /^(sa|sau|ksa)$|saudi|سعودي/i;

/** Each part that Salla needs, with its shape in a Saudi address. */
const PARTS: [part: keyof Address, shape?: RegExp, rule?: string][] = [
  ['city'],
  ['district'],
  ['street'],
  ['line'],
  ['short_address', /^[A-Z]{4}\d{4}$/, 'four letters and four digits, such as RRRD2929'],
  ['building_number', /^\d{4}$/, 'four digits'],
  ['additional_number', /^\d{4}$/, 'four digits'],
  ['postal_code', /^\d{5}$/, 'five digits'],
];

/** Tidies the codes as people type them, and names every part that is missing or misshapen. */
export function nationalAddress(given: Address): Address {
  const address = { ...given };
  const isSaudi = SAUDI.test(given.country ?? 'SA');
  const errors: FieldError[] = [];
  for (const [part, shape, rule = ''] of PARTS) {
    const [field, text] = [`address.${part}`, given[part]];
    if (shape && !isSaudi) continue;
    if (text === null)
      errors.push({ field, message: `${field} must be given: Salla needs the National Address` });
    if (text === null || !shape) continue;
    const code = withWesternDigits(text).replace(/[\s-]/g, '').toUpperCase();
    if (!shape.test(code)) errors.push({ field, message: `${field} must be ${rule}` });
    address[part] = code;
  }
  if (errors.length > 0) throw Problem.invalid(...errors);
  return address;
}
