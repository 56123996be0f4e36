import type { Instant } from '@sanad/contracts';
import {
  type Answers,
  assertReadable,
  NO_COLUMN,
  normalizeLabel,
  parseWholeNumber,
  readTables,
  type Table,
  type TableRow,
  UnclearFile,
} from '@sanad/tabular';
import { messageOf } from '@sanad/telemetry';
import {
  type FileSummary,
  placeOf,
  rowName,
  type RowPlace,
  summarizeFile,
  summarizeSheet,
} from './file-summary';
import {
  isCountedHeader,
  isQuantityUnit,
  LOOSE_LOCATION_HEADERS,
  namesOtherUnit,
  STOCK_SHAPE,
  type StockColumn,
} from './stock-columns';
import { isUnmarkedExport, parseExportMark, UNLIMITED } from './stock-export';
import { type FindLocation, type KnownLocation, locationFinder, sheetLocations } from './stock-locations';
import { isTotalLabel, withoutTotals } from './stock-totals';
import { MAX_FAULTS, refuseFile } from './waybill-cells';

const COLUMNS: StockColumn[] = ['item', 'sku', 'name', 'location', 'quantity', 'exported'];

/** A column of locations shows itself at once, and looking at every row would slow a large file. */
const ROWS_SEARCHED_FOR_LOCATIONS = 200;

const TITLE_WITH_UNIT =
  /(?:\b(?:quantit(?:y|ies)|qty|counted|counts?)\b.*\bin|(?:الكمي(?:ة|ات)|الجرد|العدد).* بال)(.*)/i;

export interface FileLine extends RowPlace {
  line: {
    item?: string;
    sku?: string;
    name?: string;
    location?: string;
    quantity: number;
    exported_quantity?: number;
    is_counted?: true;
  };
  exportedAt?: Instant;
}

export interface StockFileOptions extends Answers {
  /** For the rows that name none. */
  location?: string;
  /** When it was counted. */
  as_of?: string;
}

export interface StockFile {
  rows: FileLine[];
  summary: FileSummary;
}

type StockTable = Table<StockColumn>;

const notSingleUnits = (text: string): Error =>
  new Error(
    `"${text}" is not in single units, which are what Sanad counts. Convert the quantities, and take that unit out`,
  );

function assertSingleUnits({ headers: { quantity = '' }, titles }: StockTable): void {
  if (namesOtherUnit(quantity)) throw notSingleUnits(quantity);
  const title = titles.find(({ text }) => namesOtherUnit(TITLE_WITH_UNIT.exec(text)?.[1] ?? ''));
  if (title) throw notSingleUnits(title.text);
}

/** An unlimited item, a total of other columns, or a second line of the header that gives the units. */
function hasNothingToCount({ cells: { item, sku, name, quantity }, faults }: TableRow<StockColumn>): boolean {
  const label = item ?? sku ?? name;
  if (quantity === undefined) return isTotalLabel(label);
  if (label !== undefined || faults) return Object.values(UNLIMITED).includes(quantity.toLowerCase());
  if (namesOtherUnit(quantity)) throw notSingleUnits(quantity);
  return isQuantityUnit(quantity);
}

/** Throws a question if a row shows that a column is not what its header made it seem. */
function assertColumnsFit(
  table: StockTable,
  row: TableRow<StockColumn>,
  index: number,
  find: FindLocation,
): void {
  const { headers } = table;
  const { unit, location } = row.cells;
  if (unit !== undefined && namesOtherUnit(unit))
    throw new UnclearFile(
      `Row ${row.number} is counted by the "${unit}". If each of those is one unit of its item, leave out the column "${headers.unit ?? ''}". If not, convert the quantities`,
      { about: 'unit', choices: [NO_COLUMN] },
    );
  if (index >= ROWS_SEARCHED_FOR_LOCATIONS || table.isAnswered('location')) return;
  if (headers.location === undefined) {
    // A short number is more likely a quantity than a location's id.
    const isLocation = (cell = ''): boolean => /\p{L}|\d{5}/u.test(cell) && find(cell.trim()) !== undefined;
    const column = table.unread.find(({ place }) => isLocation(row.saved[place]));
    if (column) throw table.askAbout('location', column.header);
  } else if (index === 0 && location !== undefined && find(location) === undefined) {
    const normalized = normalizeLabel(headers.location);
    if (LOOSE_LOCATION_HEADERS.some((header) => normalizeLabel(header) === normalized))
      throw table.askAbout('location', headers.location);
  }
}

function quantityOf(cell: string | undefined, decimalMark: '.' | null): number {
  if (cell === undefined) throw new Error('quantity is blank. Write 0 for none, or take the row out');
  try {
    return parseWholeNumber(cell, decimalMark);
  } catch (error) {
    throw new Error(`quantity ${messageOf(error)}`, { cause: error });
  }
}

function lineIn(row: TableRow<StockColumn>, table: StockTable): Omit<FileLine, keyof RowPlace> {
  assertReadable(row, COLUMNS);
  const { item, sku, location, exported } = row.cells;
  const name = row.cells.name?.replace(/\s+/g, ' ').slice(0, 200).toWellFormed();
  const quantity = quantityOf(row.cells.quantity, table.decimalMark);
  // What a spreadsheet leaves of Arabic letters that its encoding lacks, and of a long number. Either would be a new item.
  if (item !== undefined && /\?\?|^\d([.,]\d+)?e\+\d+$/i.test(item))
    throw new Error(
      `item "${item}" was damaged when the file was saved. Save it as XLSX, with that column as text`,
    );
  const mark = exported === undefined ? undefined : parseExportMark(exported);
  // In a column that somebody has added to an export, the exported quantity is a count too.
  const is_counted =
    (quantity === mark?.quantity && isCountedHeader(table.headers.quantity ?? '')) || undefined;
  return {
    line: { item, sku, name, location, quantity, exported_quantity: mark?.quantity, is_counted },
    exportedAt: mark?.at,
  };
}

/** Merged cells and pivot tables name each location once, over its first row, and the default must not take the rest. */
function assertNotGrouped(rows: FileLine[]): void {
  const named = rows.flatMap(({ line }) => line.location ?? []);
  const blank = rows.find(({ line }) => line.location === undefined);
  if (
    blank &&
    rows[0]?.line.location !== undefined &&
    named.length > 1 &&
    new Set(named).size === named.length
  )
    throw refuseFile([
      `${rowName(blank)}: location is blank, and may be that of the row above. Fill it in on every row`,
    ]);
}

/** Throws, naming the rows at fault or asking a question, unless all of it can be sent. */
export async function readStockFile(
  path: string,
  locations: KnownLocation[],
  options: StockFileOptions = {},
): Promise<StockFile> {
  const file = await readTables(path, STOCK_SHAPE, options);
  const find = locationFinder(locations);
  const ofSheet = sheetLocations(file, find, options);
  const faults: string[] = [];
  const sheets: FileLine[][] = [];
  for (const table of file.tables) {
    assertSingleUnits(table);
    if (options.as_of === undefined && isUnmarkedExport(table))
      throw new UnclearFile(
        'When was it counted? This is an export that does not say when it was made, so units that have been sold since would come back',
        { about: 'as_of', choices: [] },
      );
    const rows: FileLine[] = [];
    for await (const row of table.rows()) {
      if (hasNothingToCount(row)) continue;
      assertColumnsFit(table, row, rows.length, find);
      const place = placeOf(file, table, row.number);
      try {
        rows.push({ ...place, ...lineIn(row, table) });
      } catch (error) {
        if (faults.push(`${rowName(place)}: ${messageOf(error)}`) === MAX_FAULTS) throw refuseFile(faults);
      }
    }
    if (faults.length > 0) continue;
    const counted = withoutTotals(rows);
    if (options.location !== undefined) assertNotGrouped(counted);
    for (const { line } of counted)
      line.location = locationFor(line.location, find, locations) ?? ofSheet.get(table);
    sheets.push(counted);
  }
  if (faults.length > 0) throw refuseFile(faults);
  const rows = sheets.flat();
  if (rows.length === 0) throw new Error('The file has a header, and no quantity under it');
  const summaries = file.tables.map((table) =>
    summarizeSheet(table, { location: table.headers.location ? undefined : ofSheet.get(table) }),
  );
  return { rows, summary: summarizeFile(file, summaries) };
}

/** A location's own name stays as it is written, since a file's reference is made of its rows. */
const locationFor = (
  text: string | undefined,
  find: FindLocation,
  known: KnownLocation[],
): string | undefined =>
  text === undefined || known.some(({ name }) => name === text) ? text : (find(text) ?? text);
