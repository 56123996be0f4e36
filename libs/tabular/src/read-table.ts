import { cellName } from './cell-name';
import type { Answers } from './file-question';
import { findHeaders, HEADER_WITHIN_ROWS, type HeaderSearch, subjectOf } from './find-headers';
import type { Grid, GridRow } from './grid';
import { choiceAt, HeaderMatcher, whichColumn } from './header-matcher';
import { cleanText, readCell, type TableCell } from './read-cell';
import { readGrids } from './read-grids';
import { normalizeLabel, type TableShape } from './table-shape';

/** A note is searched with patterns that would be slow on a whole page of text. */
const MAX_NOTE_LENGTH = 500;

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
  /** Every cell as it was saved, since a heading or a note may stand in any column. */
  saved: string[];
}

/** A row that is not data: a title, a heading, a note or a total. */
export interface Note {
  /** Its cells, joined. */
  text: string;
  /** Its first cell, such as A4. */
  name: string;
}

export interface Table<Column extends string> extends Pick<Grid, 'decimalMark' | 'sheet'> {
  /** The columns that it has, as it spells them. */
  headers: Partial<Record<Column, string>>;
  /** The headers that the shape's `matches` passes. */
  matchedHeaders: string[];
  unread: { header: string; place: number }[];
  /** The rows above the header. */
  titles: Note[];
  /** Such as C3, for a column that it has. */
  cellName(column: Column, row: number): string;
  /** Whether a person has said which this column is. */
  isAnswered(column: Column): boolean;
  /** Asks whether the column with this header is `column`. */
  askAbout(column: Column, header: string): Error;
  /** For a row that is to be skipped. Throws if it is the header of a different table, whose rows would be misread. */
  noteIn(row: TableRow<Column>): Note;
  /** Each call reads the file afresh, and no row is held. */
  rows(): AsyncGenerator<TableRow<Column>>;
}

export interface TableFile<Column extends string> {
  /** One for each sheet that has the columns. Never empty. */
  tables: Table<Column>[];
  /** Every other sheet. `fault` says what a visible one lacks. */
  skipped: { sheet: string; fault?: Error }[];
}

/** Throws, naming the cell, if one of these columns has an error or a formula with no result. */
export function assertReadable<Column extends string>({ faults }: TableRow<Column>, columns: Column[]): void {
  const fault = faults && columns.map((column) => faults[column]).find(Boolean);
  if (fault) throw new Error(fault);
}

/** Opens a CSV or XLSX file as people save them. Throws, naming the cause, unless it is clear which column is which. */
export async function readTables<Column extends string>(
  file: string,
  shape: TableShape<Column>,
  answers: Answers = {},
): Promise<TableFile<Column>> {
  const matcher = new HeaderMatcher(shape, answers.column ?? []);
  const grids = await readGrids(file, shape.maxBytes);
  const { found, incomplete } = await findHeaders(grids, matcher, answers.sheet ?? []);
  const rowCounts = new Map<Grid, number>();
  const tables = found.map((search) => tableAt(search, matcher, shape, rowCounts));
  matcher.assertAnswersUsed();
  const skipped = grids.flatMap((grid) => {
    if (grid.sheet === null || found.some((search) => search.grid === grid)) return [];
    const search = incomplete.find((candidate) => candidate.grid === grid);
    const fault = search && matcher.noColumn(search.header.cells, search.missing, subjectOf(grid));
    return { sheet: grid.sheet, fault };
  });
  return { tables, skipped };
}

function noteOf({ number, cells }: GridRow): Note {
  const texts = cells.map(cleanText);
  return {
    text: texts.filter(Boolean).join(' ').slice(0, MAX_NOTE_LENGTH).toWellFormed(),
    name: cellName(Math.max(0, texts.findIndex(Boolean)), number),
  };
}

function tableAt<Column extends string>(
  { grid, header, titles }: HeaderSearch<Column>,
  matcher: HeaderMatcher<Column>,
  shape: TableShape<Column>,
  rowCounts: Map<Grid, number>,
): Table<Column> {
  const places = matcher.placesIn(header.cells, subjectOf(grid));
  const placesRead = [...places.values()];
  const filled = header.cells.flatMap((text, place) => (text ? { header: text, place } : []));
  const matching = filled.filter((cell) => shape.matches?.(cell.header));
  const [keyColumns] = shape.needs;
  return {
    sheet: grid.sheet,
    decimalMark: grid.decimalMark,
    headers: cellsOf(header, places).cells,
    matchedHeaders: matching.map((cell) => cell.header),
    unread: filled.filter((cell) => !placesRead.includes(cell.place) && !matching.includes(cell)),
    titles: titles.map(noteOf),
    cellName: (column, row) => cellName(places.get(column) ?? 0, row),
    isAnswered: (column) => matcher.isAnswered(column),
    askAbout: (column, text) =>
      whichColumn(column, [choiceAt(header.cells, header.cells.indexOf(text))], subjectOf(grid), true),
    noteIn({ number, saved }) {
      const words = saved.filter((cell) => /\p{L}/u.test(cell));
      const isSame = saved.every(
        (cell, place) => normalizeLabel(cell) === normalizeLabel(header.cells[place] ?? ''),
      );
      if (words.length > 1 && !isSame && !matcher.missingFrom(words).some((group) => group === keyColumns))
        throw new Error('another table starts here, with other columns. Move it to a sheet of its own');
      return noteOf({ number, cells: isSame ? [] : saved });
    },
    async *rows() {
      // The limit is for all sheets together.
      const others = [...rowCounts].reduce((sum, [other, count]) => sum + (other === grid ? 0 : count), 0);
      let count = 0;
      for await (const row of grid.rows()) {
        // Blank rows count too, so there is room for one after each row.
        const isTooFar = row.number > 2 * shape.maxRows + HEADER_WITHIN_ROWS;
        const isData = isDataRow(row, header, placesRead);
        if (isTooFar || (isData && others + ++count > shape.maxRows))
          throw new Error(`The file has over ${shape.maxRows} rows`);
        if (!isData) continue;
        if (grid.isSplitText && row.cells.slice(header.cells.length).some(isFilled))
          throw new Error(
            `Row ${row.number} has more cells than the header. Put a cell that holds a separator in quotes`,
          );
        const read = cellsOf(row, places);
        if (shape.matches)
          read.matched = matching.map((cell) => ({ header: cell.header, ...readCell(row, cell.place) }));
        yield read;
      }
      rowCounts.set(grid, count);
    },
  };
}

const isFilled = (cell: string): boolean => cell.trim() !== '';

function isDataRow({ number, cells, faults }: GridRow, header: GridRow, placesRead: number[]): boolean {
  const isRepeatedHeader = cells.every((cell, place) => cell.trim() === (header.cells[place] ?? ''));
  // A row with faults only in columns that nobody reads is as empty as it looks.
  const isEmpty = !cells.some(isFilled) && !placesRead.some((place) => faults?.has(place));
  return number > header.number && !isRepeatedHeader && !isEmpty;
}

function cellsOf<Column extends string>(row: GridRow, places: Map<Column, number>): TableRow<Column> {
  const read: TableRow<Column> = { number: row.number, cells: {}, saved: row.cells };
  for (const [column, place] of places) {
    const { text, fault } = readCell(row, place);
    if (fault) read.faults = { ...read.faults, [column]: fault };
    else if (text !== '') read.cells[column] = text;
  }
  return read;
}
