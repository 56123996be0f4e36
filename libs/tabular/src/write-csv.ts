import { Readable } from 'node:stream';

// With csv-stringify, which checks each of its options for each cell, a month's export took three times as long.

/** A `decimal` is a number that has not been through a float, such as "129.50". */
export type Cell = string | number | { decimal: string } | null;

/** Rows, some at a time. The first row is the header. */
export type RowBatches = Iterable<Cell[][]> | AsyncIterable<Cell[][]>;

/** A spreadsheet takes the full-width signs for the start of a formula too. */
const FORMULA_START = /^[=+\-@\t\r＝＋－＠]/;
const NEEDS_QUOTES = /[",\r\n]/;

function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return typeof cell === 'number' ? String(cell) : (cell?.decimal ?? '');
  const text = FORMULA_START.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Text stays text in a spreadsheet, even if it starts with "=". The BOM is how Excel knows that the file is UTF-8. */
export function writeCsv(batches: RowBatches): Readable {
  async function* lines(): AsyncGenerator<string> {
    yield '\uFEFF';
    for await (const rows of batches) yield rows.map((row) => `${row.map(cellText).join()}\n`).join('');
  }
  return Readable.from(lines(), { objectMode: false });
}
