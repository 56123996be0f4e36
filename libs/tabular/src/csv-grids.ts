import { parse } from 'csv-parse';
import { createReadStream } from 'node:fs';
import type { Grid, GridRow } from './grid';

const SEPARATORS = [',', ';', '\t', '|'];

/** Without it, one quote that is never closed would draw the rest of the file into memory. */
const MAX_ROW_BYTES = 1_048_576;

async function* rowsOf(file: string, delimiter: string): AsyncGenerator<GridRow> {
  const options = {
    delimiter,
    bom: true,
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
    for await (const cells of bytes.pipe(parser) as AsyncIterable<string[]>)
      yield { number: ++number, cells };
  } finally {
    bytes.destroy();
  }
}

export const csvGrids = (file: string): Grid[] =>
  SEPARATORS.map((separator) => ({
    name: `split at ${JSON.stringify(separator)}`,
    decimalMark: separator === ',' ? '.' : null,
    isSplitText: true,
    rows: () => rowsOf(file, separator),
  }));
