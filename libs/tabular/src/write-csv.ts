import { stringify } from 'csv-stringify/sync';
import { Readable } from 'node:stream';

/** A `decimal` is a number that has not been through a float, such as "129.50". */
export type Cell = string | number | { decimal: string } | null;

/** Rows, some at a time. The first row is the header. */
export type RowBatches = Iterable<Cell[][]> | AsyncIterable<Cell[][]>;

/** Text stays text in a spreadsheet, even if it starts with "=". The BOM is how Excel knows that the file is UTF-8. */
export function writeCsv(batches: RowBatches): Readable {
  const cast = {
    object: ({ decimal }: Record<string, unknown>) => ({ value: String(decimal), escape_formulas: false }),
  };
  async function* lines(): AsyncGenerator<string> {
    yield '\uFEFF';
    for await (const rows of batches) yield stringify(rows, { escape_formulas: true, cast });
  }
  return Readable.from(lines(), { objectMode: false });
}
