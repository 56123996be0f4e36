import { aWorkbook, errorCell, UNSAVED_FORMULA } from '@sanad/testing/workbook';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readStockFile } from './stock-file';

const folder = mkdtempSync(join(tmpdir(), 'stock-file-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(row) {
  writeFileSync(join(folder, 'count'), aWorkbook([['SKU', 'Branch', 'Quantity', 'Value'], row]));
  return readStockFile(join(folder, 'count'));
}

it.each([
  [['A1', UNSAVED_FORMULA, '5'], 'cell B2 has a formula with no saved result'],
  [['A1', 'main', UNSAVED_FORMULA], 'cell C2 has a formula with no saved result'],
  [[UNSAVED_FORMULA, UNSAVED_FORMULA, UNSAVED_FORMULA], 'cell A2 has a formula with no saved result'],
  [[errorCell('#REF!'), 'main', '5'], 'cell A2 has the error #REF!'],
])('refuses a cell that cannot be read, in row %j', (row, cause) =>
  expect(read(row)).rejects.toThrow(`Row 2: ${cause}`),
);

it('ignores such a cell in a column that it does not use', async () =>
  expect(await read(['A1', 'main', '5', UNSAVED_FORMULA])).toMatchObject([
    { line: { sku: 'A1', quantity: 5 } },
  ]));
