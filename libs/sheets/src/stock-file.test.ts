import { aWorkbook, aWorkbookOf, errorCell, rowsFrom, UNSAVED_FORMULA } from '@sanad/testing/workbook';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readStockFile } from './stock-file';

const folder = mkdtempSync(join(tmpdir(), 'stock-file-'));
afterAll(() => rmSync(folder, { recursive: true }));

const LOCATIONS = [
  { id: '500100', name: 'Central warehouse', city: 'الرياض', city_en: 'Riyadh', active: true },
  { id: '500200', name: 'فرع جدة', city: 'جدة', city_en: 'Jeddah', active: true },
];

function open(content, options = {}) {
  writeFileSync(join(folder, 'count'), content);
  return readStockFile(join(folder, 'count'), LOCATIONS, options);
}

const read = async (row) => (await open(aWorkbook([['SKU', 'Branch', 'Quantity', 'Value'], row]))).rows;

const linesOf = async (content, options?) =>
  (await open(content, options)).rows.map(({ line: { item, sku, location, quantity } }) =>
    [item ?? sku, location, quantity].filter((part) => part !== undefined).join(' '),
  );

const sheetsOf = (sheets) =>
  aWorkbookOf(Object.fromEntries(Object.entries(sheets).map(([name, text]) => [name, rowsFrom(text)])));

const asking = (about, ...choices) => ({ question: { about, choices } });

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

describe('the quantity', () => {
  it.each([
    'Qty,Counted qty',
    'On hand,Actual',
    'System qty,Qty',
    'Qty,Qty (counted)',
    'Qty (pcs),Physical count (pcs)',
    'Discount,Qty [units]',
    'Count date,Quantity / الكمية',
    'الرصيد الدفتري,الرصيد الفعلى',
    'المخزون,كمية الجرد بالحبة',
    'Qty (cartons),Counted units',
  ])('is the second of %s', async (headers) =>
    expect(await linesOf(`SKU,${headers}\nA,10,7`)).toEqual(['A 7']),
  );

  it.each([
    ['Qty,Stock', ['Qty', 'Stock']],
    ['Qty,New qty', ['Qty', 'New qty']],
    ['Qty,Found on shelf', ['Qty', 'Found on shelf']],
    ['Count 1,Count 2', ['SKU', 'Count 1', 'Count 2']],
    ['Qty (cartons),Qty (pcs)', ['Qty (cartons)', 'Qty (pcs)']],
    ['الكمية,الموجود على الرف', ['الكمية', 'الموجود على الرف']],
  ])('is asked about with %s', (headers, choices) =>
    expect(open(`SKU,${headers}\nA,10,7`)).rejects.toMatchObject(asking('quantity', ...choices)),
  );

  it.each([
    ['SKU,Qty (cartons)', {}],
    ['SKU,Counted qty in dozens', {}],
    ['SKU,الكمية بالكرتون', {}],
    ['SKU,Qty (kg)', {}],
    ['SKU,Qty\n,cartons', {}],
    ['SKU,Boxes found', { column: ['quantity=Boxes found'] }],
    ['All quantities are in cartons\nSKU,Qty', {}],
  ])('is never taken for single units under %j', (header, options) =>
    expect(open(`${header}\nA,10`, options)).rejects.toThrow('is not in single units'),
  );

  it.each(['SKU,Qty\n,(pcs)\nA,7', 'SKU,Qty\n,-\nA,7', 'SKU,Qty,Counted\nA,10,7\nTotal,10,'])(
    'is read past a line of units, or a total of another column: %j',
    async (file) => expect(await linesOf(file)).toEqual(['A 7']),
  );

  it("is asked about if a row's unit is a pack", async () => {
    const file = 'SKU,Qty,UoM\nA,10,pcs\nB,2,Carton';
    await expect(open(file)).rejects.toMatchObject(asking('unit', 'none'));
    expect(await linesOf(file, { column: ['unit=none'] })).toEqual(['A 10', 'B 2']);
  });
});

describe('the location', () => {
  it.each([
    ['Store', 'Jeddah'],
    ['Branch name', 'جدة'],
    ['اسم الفرع', 'فرع جده'],
    ['Location name,Location', 'Anything,500200'],
    ['Branch,Branch manager', '500200,Ali'],
  ])('is read from %s', async (headers, cells) =>
    expect(await linesOf(`SKU,${headers},Qty\nA,${cells},1`)).toEqual(['A 500200 1']),
  );

  it.each([
    ['Stock location', 'Dammam'],
    ['Where', 'Jeddah'],
    ['Store', 'Dates & Co'],
  ])('is asked about under %s', async (header, cell) => {
    const file = `SKU,${header},Qty\nA,${cell},1`;
    await expect(open(file)).rejects.toMatchObject(asking('location', header, 'none'));
    expect(await linesOf(file, { column: ['location=none'] })).toEqual(['A 1']);
  });

  it('is not taken from the default where it is named once for several rows', () =>
    expect(open('Branch,SKU,Qty\nRiyadh,A,1\nJeddah,A,2\n,B,3', { location: '500100' })).rejects.toThrow(
      'Row 4: location is blank',
    ));

  it("is a sheet's name, unless the sheet has a column for it", async () => {
    const file = sheetsOf({
      Central: 'SKU,Qty\nA,1\nTotal,1',
      Jeddah: 'SKU,Branch,Qty\nA,Riyadh,2',
      Help: 'Ask,Ali',
    });
    expect(await linesOf(file, { location: '500200' })).toEqual(['A 500100 1', 'A 500100 2']);
    expect((await open(file)).summary).toMatchObject({
      sheets: [{ sheet: 'Central', applied: { location: '500100' } }, { columns: { location: 'Branch' } }],
      unread_sheets: ['Help'],
    });
  });

  it('is not guessed for a sheet that is named after none', async () => {
    const file = sheetsOf({ Jeddah: 'SKU,Qty\nA,1', Summary: 'SKU,Qty\nA,9' });
    await expect(open(file)).rejects.toMatchObject(asking('sheet', 'Jeddah', 'Summary'));
    expect(await linesOf(file, { sheet: ['Jeddah'] })).toEqual(['A 500200 1']);
  });

  it.each([
    [{ Riyadh: 'SKU,Qty\nA,1', Jeddah: 'SKU,How many\nA,2' }, 'Sheet "Jeddah" has no "quantity" column'],
    [{ Jeddah: 'SKU,Qty\nA,1' }, 'is named after location 500200, and not 500100'],
  ])('refuses the sheets %j', (sheets, cause) =>
    expect(open(sheetsOf(sheets), { location: '500100' })).rejects.toThrow(cause),
  );
});

describe('a row that would add an item', () => {
  it.each(['Total Jeddah,7', 'Jeddah total,7', ',7', 'Total items,2'])(
    'is skipped if it is the total %j',
    async (row) => expect(await linesOf(`Item,Qty\na,3\nb,4\n${row}`)).toEqual(['a 3', 'b 4']),
  );

  it.each(['????', '6.28E+12'])('is refused if its id was damaged into %s', (item) =>
    expect(open(`Item,Qty\n${item},3`)).rejects.toThrow('was damaged when the file was saved'),
  );
});

it('asks when an export was counted, if it does not say when it was made', async () => {
  const file = 'item,location,location_name,on_hand,reserved,blocked,available\na,500100,x,10,0,0,10';
  await expect(open(file)).rejects.toMatchObject(asking('as_of'));
  expect(await linesOf(file, { as_of: '2026-03-01' })).toEqual(['a 500100 10']);
});

it.each(['Counted amount', 'Number counted', 'No. counted', 'الكمية بالجرد'])(
  'asks about a column called %s beside the book quantity',
  (header) =>
    expect(open(`SKU,Qty,${header}\nA,10,7\n`)).rejects.toMatchObject({ question: { about: 'quantity' } }),
);

it('takes an item whose name starts like a total, though its quantity is the number of rows', async () => {
  expect(await linesOf('SKU,Qty\nA,5\nB,9\nTOTAL 5W30,2\n')).toEqual(['A 5', 'B 9', 'TOTAL 5W30 2']);
});
