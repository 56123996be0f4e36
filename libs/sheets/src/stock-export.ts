import type { Instant, StockLevel } from '@sanad/contracts';
import { type Cell, normalizeLabel, type Table } from '@sanad/tabular';
import { withWesternDigits } from '@sanad/time';
import { STOCK_HEADERS, type StockColumn } from './stock-columns';

export const UNLIMITED = { en: 'unlimited', ar: 'غير محدود' };

const OTHER_HEADERS = {
  en: ['location_name', 'reserved', 'blocked', 'available'],
  ar: ['اسم الموقع', 'المحجوز', 'الموقوف', 'المتاح'],
} as const;

/** What a row's quantity was when it was exported, and when that was. */
export interface ExportMark {
  quantity: number;
  at: Instant;
}

/** It is text, so that a spreadsheet in any locale saves it unchanged. */
const markOf = ({ quantity, at }: ExportMark): string => `${quantity} at ${at}`;

export function parseExportMark(cell: string): ExportMark {
  const text = withWesternDigits(cell).toUpperCase();
  const [, quantity, at = ''] =
    /^(\d{1,9})\s+AT\s+(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z)$/.exec(text) ?? [];
  if (quantity === undefined || Number.isNaN(Date.parse(at)))
    throw new Error(
      `"${cell}" is not what Sanad exported. Put the count under the quantity, and clear this cell`,
    );
  return { quantity: Number(quantity), at };
}

/** An export whose mark was taken out, or from before exports had one. Its rows may be of any age. */
export function isUnmarkedExport({ headers, unread }: Table<StockColumn>): boolean {
  const gists = unread.map(({ header }) => normalizeLabel(header));
  return (
    headers.exported === undefined &&
    Object.values(OTHER_HEADERS).some((others) =>
      others.every((header) => gists.includes(normalizeLabel(header))),
    )
  );
}

/** `sanad stock import` reads these rows back. */
export function stockRows(
  levels: (StockLevel & Record<'sku' | 'name', string | null>)[],
  locationNames: Map<string, string | null>,
  isArabic: boolean,
  at: Instant,
): Cell[][] {
  const header = (column: StockColumn): string =>
    STOCK_HEADERS[column].find((name) => /^\p{Script=Arabic}/u.test(name) === isArabic) ?? column;
  const language = isArabic ? 'ar' : 'en';
  const [locationName, ...figures] = OTHER_HEADERS[language];
  const unlimited = UNLIMITED[language];
  return [
    [
      ...(['item', 'sku', 'name', 'location'] as const).map(header),
      ...[locationName, header('quantity'), ...figures, header('exported')],
    ],
    ...levels.map(({ item, sku, name, location, on_hand, reserved, blocked, available }) => [
      ...[item, sku, name, location, locationNames.get(location) ?? null],
      ...[on_hand ?? unlimited, reserved, blocked, available ?? unlimited],
      on_hand === null ? null : markOf({ quantity: on_hand, at }),
    ]),
  ];
}
