import { columnName, quoted, type Table, type TableFile } from '@sanad/tabular';

export interface SheetSummary {
  /** Null for a CSV file. */
  sheet: string | null;
  /** The header that each column was read from. */
  columns: Record<string, string>;
  unread_columns: string[];
  /** What its name, title or headers gave for every row, such as a `location` or a `currency`. */
  applied: Record<string, string>;
}

/** How a file was read, for a person to check. */
export interface FileSummary {
  sheets: SheetSummary[];
  unread_sheets: string[];
}

/** Where a line stands in its file. */
export interface RowPlace {
  row: number;
  /** Only if several sheets were read. */
  sheet?: string;
}

/** What a spreadsheet calls a sheet that nobody has named. */
export const UNNAMED_SHEET = /^(sheet|page|table|part|ورق[ةه]|الورق[ةه]|صفح[ةه])? ?\p{Nd}{0,2}$/iu;

export const rowName = ({ row, sheet }: RowPlace): string =>
  sheet === undefined ? `Row ${row}` : `Sheet "${sheet}", row ${row}`;

export const rowNameInSentence = (place: RowPlace): string =>
  rowName(place).replace(/^./, (first) => first.toLowerCase());

export const placeOf = <Column extends string>(
  { tables }: TableFile<Column>,
  { sheet }: Table<Column>,
  row: number,
): RowPlace => (tables.length > 1 && sheet !== null ? { row, sheet } : { row });

/** `unused` are columns that the reader knows, and took nothing from. */
export function summarizeSheet<Column extends string>(
  { sheet, headers, unread }: Table<Column>,
  applied: Record<string, string | undefined>,
  unused: Column[] = [],
): SheetSummary {
  const found = Object.entries(headers) as [Column, string][];
  const used = found.filter(([column]) => !unused.includes(column));
  return {
    sheet,
    columns: Object.fromEntries(used.map(([column, header]) => [columnName(column), header])),
    unread_columns: [
      ...unread.map(({ header }) => header),
      ...unused.flatMap((column) => headers[column] ?? []),
    ],
    applied: Object.fromEntries(
      Object.entries(applied).filter((entry): entry is [string, string] => entry[1] !== undefined),
    ),
  };
}

export const summarizeFile = <Column extends string>(
  { skipped }: TableFile<Column>,
  sheets: SheetSummary[],
): FileSummary => ({ sheets, unread_sheets: skipped.map(({ sheet }) => sheet) });

/** One line for each sheet. */
export function describeFile({ sheets, unread_sheets }: FileSummary): string[] {
  const inWords = (name: string): string => name.replaceAll('_', ' ');
  const lines = sheets.map(({ sheet, columns, unread_columns, applied }) => {
    const read = Object.entries(columns).map(([column, header]) => `${inWords(column)} from "${header}"`);
    return [
      `${sheet === null ? 'Read' : `Sheet "${sheet}": read`} ${read.join(', ')}.`,
      ...Object.entries(applied).map(([what, value]) => `The ${inWords(what)} is ${value}.`),
      ...(unread_columns.length > 0 ? [`Not read: ${quoted(unread_columns)}.`] : []),
    ].join(' ');
  });
  return unread_sheets.length > 0 ? [...lines, `Sheets not read: ${quoted(unread_sheets)}.`] : lines;
}
