import { withWesternDigits } from '@sanad/time';
import { type Grid, readGrids } from './read-grids';

export const MAX_FILE_BYTES = 32 * 1_048_576;

/** Titles and notes may stand above the header. */
const HEADER_WITHIN_ROWS = 30;

export interface TableShape<Column extends string> {
  /** The headers that each column may have. Letter case, punctuation, hamzas and "ال" do not matter. */
  headers: Record<Column, string[]>;
  /** The file must have one column of each group. */
  needs: Column[][];
  maxRows: number;
}

export interface TableRow<Column extends string> {
  /** As a spreadsheet numbers it. */
  number: number;
  /** Trimmed. A blank cell is left out. */
  cells: Partial<Record<Column, string>>;
}

export interface Table<Column extends string> extends Pick<Grid, 'decimalMark'> {
  rows: TableRow<Column>[];
}

const gistOf = (header: string): string =>
  withWesternDigits(header)
    .toLowerCase()
    .replace(/(?<!\p{L})ال/gu, '')
    .replaceAll('ة', 'ه')
    .replace(/[^\p{L}\d]/gu, '');

/** Reads a CSV or XLSX file as people save them. Throws, naming the cause, unless it holds exactly one such table. */
export async function readTable<Column extends string>(
  file: Buffer,
  shape: TableShape<Column>,
): Promise<Table<Column>> {
  if (file.length > MAX_FILE_BYTES) throw new Error(`The file is over ${MAX_FILE_BYTES} bytes`);
  const named = new Map(
    (Object.keys(shape.headers) as Column[]).flatMap((column) =>
      shape.headers[column].map((header) => [gistOf(header), column] as const),
    ),
  );
  const columnsOf = (row: string[]): (Column | undefined)[] => row.map((cell) => named.get(gistOf(cell)));
  const isHeader = (row: string[]): boolean =>
    shape.needs.every((group) => columnsOf(row).some((column) => column && group.includes(column)));

  const [grid, another] = (await readGrids(file)).filter((one) => hasRow(one, isHeader));
  if (!grid) throw new Error(noHeader(shape));
  if (another) throw new Error(`The file has two tables: ${grid.name} and ${another.name}. Keep one`);

  // Blank rows count too, so there is room for one after each row.
  const readAtMost = 2 * shape.maxRows + HEADER_WITHIN_ROWS;
  const all = grid.rows(readAtMost);
  const headerAt = all.findIndex(isHeader);
  const header = all[headerAt] ?? [];
  const columns = columnsOf(header);
  refuseTwins(header, columns);
  const rows = all.flatMap((row, at) => {
    const isRepeatedHeader = row.every((cell, place) => cell === header[place]);
    if (at <= headerAt || isRepeatedHeader || row.every((cell) => cell.trim() === '')) return [];
    if (row.slice(header.length).some((cell) => cell.trim() !== ''))
      throw new Error(
        `Row ${at + 1} has more cells than the header. Put a cell that holds a separator in quotes`,
      );
    return { number: at + 1, cells: cellsOf(row, columns, at + 1) };
  });
  if (rows.length > shape.maxRows || all.length === readAtMost)
    throw new Error(`The file has over ${shape.maxRows} rows`);
  return { rows, decimalMark: grid.decimalMark };
}

/** Text that is split at the wrong separator may not parse at all. */
function hasRow(grid: Grid, isWanted: (row: string[]) => boolean): boolean {
  for (let rows = 1; rows <= HEADER_WITHIN_ROWS; rows++) {
    try {
      if (isWanted(grid.rows(rows).at(-1) ?? [])) return true;
    } catch {
      return false;
    }
  }
  return false;
}

function noHeader<Column extends string>({ headers, needs }: TableShape<Column>): string {
  const wanted = needs.map((group) =>
    group.map((column) => `"${headers[column][0] ?? column}"`).join(' or '),
  );
  return `None of the first ${HEADER_WITHIN_ROWS} rows is a header with ${wanted.join(', and ')}. A CSV file must be saved as UTF-8`;
}

function refuseTwins(header: string[], columns: (string | undefined)[]): void {
  for (const [place, column] of columns.entries()) {
    const first = columns.indexOf(column);
    if (column && first !== place)
      throw new Error(
        `The columns "${header[first] ?? ''}" and "${header[place] ?? ''}" mean the same. Keep one`,
      );
  }
}

function cellsOf<Column extends string>(
  row: string[],
  columns: (Column | undefined)[],
  number: number,
): TableRow<Column>['cells'] {
  const cells: TableRow<Column>['cells'] = {};
  for (const [place, column] of columns.entries()) {
    // Without the marks that steer right-to-left text, and the two ways to keep a cell from being a formula or a number.
    const text = (row[place] ?? '').replace(/\p{Cf}/gu, '').trim();
    const cell = /^="(.*)"$/.exec(text)?.[1] ?? text.replace(/^'(?=[=+@\d-])/, '');
    if (!column || cell === '') continue;
    if (cell.includes('\uFFFD')) throw new Error(`Row ${number} is not UTF-8. Save the file as "CSV UTF-8"`);
    cells[column] = cell;
  }
  return cells;
}
