import { stringify } from 'csv-stringify/sync';
import writeWorkbook from 'write-excel-file/node';

export type Cell = string | number | null;

/** Text stays text in a spreadsheet, even if it starts with "=". The BOM is how Excel knows that a CSV file is UTF-8. */
export function writeTable(
  format: 'csv' | 'xlsx',
  rows: Cell[][],
  { rightToLeft = false } = {},
): Promise<Buffer> {
  if (format === 'csv')
    return Promise.resolve(Buffer.from(stringify(rows, { bom: true, escape_formulas: true })));
  // The "@" format also keeps a cell's leading zeros when somebody edits it.
  const cells = rows.map((row) =>
    row.map((value) => (typeof value === 'string' ? { value, type: String, format: '@' } : value)),
  );
  return writeWorkbook(cells, { rightToLeft, stickyRowsCount: 1 }).toBuffer();
}
