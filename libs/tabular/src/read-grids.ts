import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';

const MAX_UNPACKED_BYTES = 128 * 1_048_576;
const SEPARATORS = [',', ';', '\t', '|'];

/** The first bytes of a zip, and of the container that holds an old or a password-protected workbook. */
const XLSX = '504b0304';
const XLS = 'd0cf11e0';

/** One way to see a file as rows of text: a sheet, or the text split at one separator. */
export interface Grid {
  name: string;
  /** Null where the file's form leaves open whether a dot or a comma marks decimals. */
  decimalMark: '.' | null;
  rows(atMost: number): string[][];
}

export async function readGrids(file: Buffer): Promise<Grid[]> {
  const signature = file.toString('hex', 0, 4);
  if (signature === XLS)
    throw new Error(
      'This is an old or password-protected workbook. Save it as XLSX or CSV, with no password',
    );
  return signature === XLSX ? sheetsOf(file) : SEPARATORS.map((separator) => splitAt(file, separator));
}

function splitAt(file: Buffer, delimiter: string): Grid {
  const options = {
    delimiter,
    bom: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
  };
  return {
    name: `split at ${JSON.stringify(delimiter)}`,
    decimalMark: delimiter === ',' ? '.' : null,
    rows: (atMost) => parse(file, { ...options, to: atMost }),
  };
}

async function sheetsOf(file: Buffer): Promise<Grid[]> {
  let unpacked = 0;
  try {
    unzipSync(file, { filter: ({ originalSize }) => (unpacked += originalSize) < 0 });
    if (unpacked > MAX_UNPACKED_BYTES) throw new Error(`it unpacks to over ${MAX_UNPACKED_BYTES} bytes`);
    // A number keeps its digits: a barcode has more than a float can hold.
    const sheets = await readWorkbook<string>(file, { parseNumber: (digits) => digits });
    return sheets.map(({ sheet, data }) => ({
      name: `sheet "${sheet}"`,
      decimalMark: '.',
      rows: (atMost) => data.slice(0, atMost).map((row) => row.map(textOf)),
    }));
  } catch (error) {
    throw new Error(`This workbook cannot be read: ${(error as Error).message}`, { cause: error });
  }
}

const textOf = (cell: unknown): string =>
  cell instanceof Date ? cell.toISOString() : typeof cell === 'string' ? cell : cell ? 'true' : '';
