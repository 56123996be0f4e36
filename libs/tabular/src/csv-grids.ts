import { parse } from 'csv-parse';
import { decodeStream } from 'iconv-lite';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Grid, GridRow } from './grid';

const SEPARATORS = [',', ';', '\t', '|'];

/** What spreadsheets save as in Saudi Arabia. Among all encodings, a few Arabic words are too little to go by. */
const ENCODINGS = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1256'];

/** Without it, one quote that is never closed would draw the rest of the file into memory. */
const MAX_ROW_BYTES = 1_048_576;

async function* rowsOf(file: string, encoding: string, delimiter: string): AsyncGenerator<GridRow> {
  const options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
    max_record_size: MAX_ROW_BYTES,
    // So that the rows above a fault, the header among them, come out before it.
    autoDestroy: false,
  };
  const parser = parse(options);
  const bytes = createReadStream(file).on('error', (error) => parser.destroy(error));
  let number = 0;
  try {
    for await (const cells of bytes.pipe(decodeStream(encoding)).pipe(parser) as AsyncIterable<string[]>)
      yield { number: ++number, cells };
  } finally {
    bytes.destroy();
  }
}

export async function csvGrids(file: string): Promise<Grid[]> {
  // Its models are slow to load, and most commands read no file.
  const { chardet } = await import('jschardet');
  const bytes = await readFile(file);
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: ENCODINGS,
    noMatchEncoding: 'windows-1256',
    // The first Arabic word may be in the last row.
    maxBytes: bytes.length + 1,
  });
  if (encoding === null) throw new Error('This file is neither text nor a workbook. Save it as CSV or XLSX');
  return SEPARATORS.map((separator) => ({
    sheet: null,
    isHidden: false,
    decimalMark: separator === ',' ? '.' : null,
    isSplitText: true,
    rows: () => rowsOf(file, encoding, separator),
  }));
}
