import { buffer } from 'node:stream/consumers';
import { type Cell, writeCsv } from './write-csv';
import { writeWorkbook } from './write-workbook';

export type Format = 'csv' | 'xlsx';

export function formatOf(file: string): Format {
  const format = (['csv', 'xlsx'] as const).find((ending) => file.toLowerCase().endsWith(`.${ending}`));
  if (!format) throw new Error("The file's name must end in .csv or .xlsx");
  return format;
}

/** One table that is small enough to hold. */
export const writeTable = (
  format: Format,
  rows: Cell[][],
  options: { rightToLeft?: boolean } = {},
): Promise<Buffer> =>
  buffer(
    format === 'csv' ? writeCsv([rows]) : writeWorkbook([{ name: 'Sheet1', batches: () => [rows] }], options),
  );
