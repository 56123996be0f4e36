import { withWesternDigits } from '@sanad/time';
import { cellName } from './cell-name';
import type { Grid, GridRow } from './grid';
import { readCell, type TableCell } from './read-cell';
import { readGrids } from './read-grids';

/** Titles and notes may stand above the header. */
const HEADER_WITHIN_ROWS = 30;

export interface TableShape<Column extends string> {
  /** The headers that each column may have. Letter case, punctuation, hamzas and "ال" do not matter. */
  headers: Record<Column, string[]>;
  /** The file must have one column of each group. A refusal names the first three. */
  needs: Column[][];
  /** A file may have several of these columns' headers, and the one listed first is read. */
  ranked?: Column[];
  /** For headers that cannot be listed. Every column that passes is in each row's `matched`. */
  matches?: (header: string) => boolean;
  maxRows: number;
  maxBytes: number;
}

export interface MatchedCell extends TableCell {
  header: string;
}

export interface TableRow<Column extends string> {
  /** As a spreadsheet numbers it. */
  number: number;
  /** Trimmed. A blank cell is left out. A date cell is as `spreadsheetTime` writes it. */
  cells: Partial<Record<Column, string>>;
  /** Why a cell that is not blank is left out too. Call `assertReadable` before taking it for a blank. */
  faults?: Partial<Record<Column, string>>;
  matched?: MatchedCell[];
}

export interface Table<Column extends string> extends Pick<Grid, 'decimalMark'> {
  /** The columns that the file has, as it spells them. */
  headers: Partial<Record<Column, string>>;
  /** Such as C3, for a column that the file has. */
  cellName(column: Column, row: number): string;
  /** Each call reads the file afresh, and no row is held. */
  rows(): AsyncGenerator<TableRow<Column>>;
}

/** Two headers with the same gist are the same header. */
export const gistOf = (header: string): string =>
  withWesternDigits(header)
    .toLowerCase()
    .replace(/(?<!\p{L})ال/gu, '')
    .replaceAll('ة', 'ه')
    .replace(/[^\p{L}\d]/gu, '');

/** Throws, naming the cell, if one of these columns has an error or a formula with no result. */
export function assertReadable<Column extends string>({ faults }: TableRow<Column>, columns: Column[]): void {
  const fault = columns.map((column) => faults?.[column]).find(Boolean);
  if (fault) throw new Error(fault);
}

/** Opens a CSV or XLSX file as people save them. Throws, naming the cause, unless it holds exactly one such table. */
export async function readTable<Column extends string>(
  file: string,
  shape: TableShape<Column>,
): Promise<Table<Column>> {
  const needs = shape.needs.map(
    (group) => new Set(group.flatMap((column) => shape.headers[column].map(gistOf))),
  );
  const isHeader = (cells: string[]): boolean =>
    needs.every((names) => cells.some((cell) => names.has(gistOf(cell))));

  let found: { grid: Grid; header: GridRow } | undefined;
  for (const grid of await readGrids(file, shape.maxBytes)) {
    const header = await findHeader(grid, isHeader);
    if (header && found)
      throw new Error(`The file has two tables: ${found.grid.name} and ${grid.name}. Keep one`);
    if (header) found = { grid, header };
  }
  if (!found) throw new Error(noHeader(shape));

  const { grid, header } = found;
  const places = placesIn(header.cells, shape);
  const placesRead = places.map(([, place]) => place);
  const matching = header.cells.flatMap((text, place) => (shape.matches?.(text) ? { text, place } : []));
  return {
    decimalMark: grid.decimalMark,
    headers: cellsOf(header, places).cells,
    cellName: (column, row) => cellName(new Map(places).get(column) ?? 0, row),
    async *rows() {
      for await (const row of rowsUnder(header, grid, placesRead, shape.maxRows)) {
        const matched = matching.map(({ text, place }) => ({ header: text, ...readCell(row, place) }));
        yield { ...cellsOf(row, places), ...(shape.matches && { matched }) };
      }
    },
  };
}

async function findHeader(grid: Grid, isHeader: (cells: string[]) => boolean): Promise<GridRow | null> {
  try {
    for await (const row of grid.rows()) {
      if (row.number > HEADER_WITHIN_ROWS) break;
      if (isHeader(row.cells)) return row;
    }
  } catch (error) {
    // Text that is split at the wrong separator may not parse at all.
    if (!grid.isSplitText) throw error;
  }
  return null;
}

async function* rowsUnder(
  header: GridRow,
  grid: Grid,
  placesRead: number[],
  maxRows: number,
): AsyncGenerator<GridRow> {
  const isFilled = (cell: string): boolean => cell.trim() !== '';
  // Blank rows count too, so there is room for one after each row.
  const lastNumber = 2 * maxRows + HEADER_WITHIN_ROWS;
  let count = 0;
  for await (const row of grid.rows()) {
    const { number, cells } = row;
    const isRepeatedHeader = cells.every((cell, place) => cell === (header.cells[place] ?? ''));
    // A row with faults only in columns that nobody reads is as empty as it looks.
    const isEmpty = !cells.some(isFilled) && !placesRead.some((place) => row.faults?.has(place));
    const isData = number > header.number && !isRepeatedHeader && !isEmpty;
    if (isData) count++;
    if (count > maxRows || number > lastNumber) throw new Error(`The file has over ${maxRows} rows`);
    if (!isData) continue;
    if (grid.isSplitText && cells.slice(header.cells.length).some(isFilled))
      throw new Error(
        `Row ${number} has more cells than the header. Put a cell that holds a separator in quotes`,
      );
    yield row;
  }
}

function noHeader<Column extends string>({ headers, needs }: TableShape<Column>): string {
  const wanted = needs.map((group) =>
    group
      .slice(0, 3)
      .map((column) => `"${headers[column][0] ?? column}"`)
      .join(' or '),
  );
  return `None of the first ${HEADER_WITHIN_ROWS} rows is a header with ${wanted.join(', and ')}. A CSV file must be saved as UTF-8`;
}

/** Where each column stands in the header. */
function placesIn<Column extends string>(header: string[], shape: TableShape<Column>): [Column, number][] {
  const gists = header.map(gistOf);
  return (Object.keys(shape.headers) as Column[]).flatMap((column) => {
    const names = [...new Set(shape.headers[column].map(gistOf))];
    const best = shape.ranked?.includes(column) ? names.find((name) => gists.includes(name)) : undefined;
    const fits = (gist: string): boolean => (best === undefined ? names.includes(gist) : gist === best);
    const [place, twin] = gists.flatMap((gist, at) => (fits(gist) ? at : []));
    if (place === undefined) return [];
    if (twin !== undefined)
      throw new Error(
        `The columns "${header[place] ?? ''}" and "${header[twin] ?? ''}" mean the same. Keep one`,
      );
    return [[column, place]];
  });
}

function cellsOf<Column extends string>(row: GridRow, places: [Column, number][]): TableRow<Column> {
  const read: TableRow<Column> = { number: row.number, cells: {} };
  for (const [column, place] of places) {
    const { text, fault } = readCell(row, place);
    if (fault) read.faults = { ...read.faults, [column]: fault };
    else if (text !== '') read.cells[column] = text;
  }
  return read;
}
