import type { StockLevel } from '@sanad/contracts';
import { assertReadable, type Cell, parseWholeNumber, readTable, type TableShape } from '@sanad/tabular';
import { messageOf } from '@sanad/telemetry';
import { MAX_FAULTS } from './waybill-cells';

/** The first English and the first Arabic header are those that an export writes. */
const HEADERS = {
  item: ['item', 'item id', 'معرف الصنف', 'معرف المنتج'],
  sku: [
    'sku',
    'item code',
    'product code',
    'product sku',
    'رمز المنتج',
    'رمز المنتج SKU',
    'رمز الصنف',
    'كود الصنف',
    'كود المنتج',
    'رمز التخزين',
  ],
  name: ['name', 'item name', 'product name', 'الاسم', 'اسم المنتج', 'اسم الصنف'],
  location: [
    'location',
    'location id',
    'branch',
    'branch id',
    'warehouse',
    'الموقع',
    'الفرع',
    'المستودع',
    'المخزن',
  ],
  quantity: [
    'on_hand',
    'quantity',
    'qty',
    'qty on hand',
    'quantity on hand',
    'count',
    'counted',
    'stock',
    'الكمية',
    'العدد',
    'الرصيد',
    'المخزون',
  ],
};

const COLUMNS = Object.keys(HEADERS) as (keyof typeof HEADERS)[];

const SHAPE: TableShape<keyof typeof HEADERS> = {
  headers: HEADERS,
  needs: [['item', 'sku'], ['quantity']],
  maxRows: 50_000,
  maxBytes: 32 * 1_048_576,
};

const UNLIMITED = { en: 'unlimited', ar: 'غير محدود' };

const TOTAL = /^((grand |sub-? ?)?totals?|sum|(ال)?([اإ]جمال[يى]|مجموع)( (ال)?(كل[يى]|عام))?) ?:?$/i;

export interface FileLine {
  row: number;
  line: { item?: string; sku?: string; name?: string; location?: string; quantity: number };
}

export const refuseFile = (faults: string[]): Error =>
  new Error(['Nothing was changed:', ...faults.slice(0, MAX_FAULTS)].join('\n  '));

const isTotal = ({ line }: FileLine): boolean =>
  TOTAL.test(line.item ?? line.sku ?? line.name ?? line.location ?? '');

/** A sheet's total would be taken for a new item. One that is not the sum might be an item after all. */
function withoutTotals(lines: FileLine[]): FileLine[] {
  let [all, sinceLast] = [0, 0];
  return lines.filter((one) => {
    const { quantity } = one.line;
    if (!isTotal(one)) {
      all += quantity;
      sinceLast += quantity;
      return true;
    }
    if (quantity !== all && quantity !== sinceLast)
      throw refuseFile([`Row ${one.row} looks like a total, and is not the sum of the rows above it`]);
    sinceLast = 0;
    return false;
  });
}

function quantityOf(cell: string | undefined, decimalMark: '.' | null): number {
  if (cell === undefined) throw new Error('quantity is blank. Write 0 for none, or take the row out');
  try {
    return parseWholeNumber(cell, decimalMark);
  } catch (error) {
    throw new Error(`quantity ${messageOf(error)}`, { cause: error });
  }
}

export async function readStockFile(file: string): Promise<FileLine[]> {
  const table = await readTable(file, SHAPE);
  const faults: string[] = [];
  const lines: FileLine[] = [];
  for await (const tableRow of table.rows()) {
    const { number: row, cells } = tableRow;
    const { quantity, ...labels } = cells;
    if (Object.values(UNLIMITED).includes(quantity?.toLowerCase() ?? '')) continue;
    try {
      assertReadable(tableRow, COLUMNS);
      const name = labels.name?.replace(/\s+/g, ' ').slice(0, 200).toWellFormed();
      lines.push({ row, line: { ...labels, name, quantity: quantityOf(quantity, table.decimalMark) } });
    } catch (error) {
      faults.push(`Row ${row}: ${messageOf(error)}`);
    }
  }
  if (faults.length > 0) throw refuseFile(faults);
  if (lines.length === 0) throw new Error('The file has a header, and no quantity under it');
  return withoutTotals(lines);
}

/** `sanad stock import` reads these rows back. */
export function stockRows(
  levels: (StockLevel & Record<'sku' | 'name', string | null>)[],
  locationNames: Map<string, string | null>,
  isArabic: boolean,
): Cell[][] {
  const header = (column: keyof typeof HEADERS): string =>
    HEADERS[column].find((name) => /^\p{Script=Arabic}/u.test(name) === isArabic) ?? column;
  const [locationName, ...figures] = isArabic
    ? ['اسم الموقع', 'المحجوز', 'الموقوف', 'المتاح']
    : ['location_name', 'reserved', 'blocked', 'available'];
  const unlimited = isArabic ? UNLIMITED.ar : UNLIMITED.en;
  return [
    [
      header('item'),
      header('sku'),
      header('name'),
      header('location'),
      locationName,
      header('quantity'),
      ...figures,
    ],
    ...levels.map(({ item, sku, name, location, on_hand, reserved, blocked, available }) => [
      ...[item, sku, name, location, locationNames.get(location) ?? null],
      ...[on_hand ?? unlimited, reserved, blocked, available ?? unlimited],
    ]),
  ];
}
