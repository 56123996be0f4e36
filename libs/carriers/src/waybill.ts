import { withWesternDigits } from '@sanad/time';

/** Spaces, dashes and case vary with who typed it, and a spreadsheet drops leading zeros. Empty if nothing is left. */
export const waybillKey = (waybill: string): string =>
  withWesternDigits(waybill)
    .toUpperCase()
    .replace(/[^\p{L}\d]/gu, '')
    .replace(/^0+/, '');
