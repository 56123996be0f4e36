import { withoutExponent } from '@sanad/tabular';
import { withWesternDigits } from '@sanad/time';

export const MAX_FAULTS = 20;
const MAX_FAULT_LENGTH = 300;

export const WAYBILL_HEADERS = [
  ...['waybill', 'awb', 'air waybill', 'airway bill', 'tracking', 'consignment'].flatMap((what) =>
    ['', ' number', ' no', ' id'].map((end) => what + end),
  ),
  ...['رقم البوليصة', 'البوليصة', 'رقم بوليصة الشحن', 'بوليصة الشحن', 'رقم التتبع'],
  ...['shipment number', 'shipment no', 'رقم الشحنة'],
];

export const NOTHING_YET = /^([-–—]+|n\/?a|null|none|لا يوجد)$/i;

export const oneLine = (text: string): string => text.replace(/[\p{Cc}\s]+/gu, ' ').trim();

/** Words, such as those of a total or a note, where a waybill would stand. */
export const isWording = (cell: string): boolean =>
  !/\d/.test(withWesternDigits(cell)) || /\p{L}:|\p{L}{4} | \p{L}{4}/u.test(cell);

/** An id or a code, without what a spreadsheet adds to one that it takes for a number. */
export function identifier(what: string, cell: string | undefined, maxLength: number): string {
  const text = withoutExponent(oneLine(cell ?? '').replace(/[٠-٩۰-۹！-～]+/g, withWesternDigits), 0);
  if (text === '') throw new Error(`the ${what} is blank`);
  if (text.length > maxLength) throw new Error(`the ${what} is over ${maxLength} characters`);
  if (/^\d([.,٫]\d+e\+?|e\+)\d+$/i.test(text))
    throw new Error(`the ${what} "${text}" has lost digits. Export it again, with that column as text`);
  const [, whole] = /^(\d+|\d{1,3}(?:[,.٬ ]\d{3}){2,})(?:[.,٫]00?)?$/.exec(text) ?? [];
  return whole?.replace(/\D/g, '') ?? text;
}

export function waybillOf(cell: string | undefined): string {
  const waybill = identifier('waybill', cell, 64).replace(/(?<=\d) (?=\d{1,4}\b)/g, '');
  // It may be two waybills, or one and a note. Either would wait for its shipment for ever.
  if (waybill.includes(' ')) throw new Error(`the waybill "${waybill}" has a space in it`);
  return waybill;
}

export function refuseRows(faults: string[]): Error {
  const lines = faults.slice(0, MAX_FAULTS).map((fault) => oneLine(fault).slice(0, MAX_FAULT_LENGTH));
  return new Error(['Nothing was imported:', ...lines].join('\n  '));
}

export const refuseFile = (faults: string[]): Error =>
  new Error(['Nothing was changed:', ...faults.slice(0, MAX_FAULTS)].join('\n  '));
