import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { csvGrids } from './csv-grids';
import type { Grid } from './grid';
import { xlsxGrids } from './xlsx-grids';

const UNPACKS_AT_MOST_TIMES = 4;

/** The first bytes of a zip, and of the container that holds an old or a password-protected workbook. */
const XLSX = '504b0304';
const XLS = 'd0cf11e0';

export async function readGrids(file: string, maxBytes: number): Promise<Grid[]> {
  const stats = await stat(file);
  if (!stats.isFile()) throw new Error(`${file} is not a file. It is read more than once, so save it first`);
  if (stats.size > maxBytes) throw new Error(`${file} is over ${maxBytes / 1_048_576} MiB`);
  const signature = (await buffer(createReadStream(file, { end: 3 }))).toString('hex');
  if (signature === XLS)
    throw new Error(
      'This is an old or password-protected workbook. Save it as XLSX or CSV, with no password',
    );
  return signature === XLSX ? xlsxGrids(file, UNPACKS_AT_MOST_TIMES * maxBytes) : csvGrids(file);
}
