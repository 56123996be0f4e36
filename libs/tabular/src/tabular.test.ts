import { strFromU8, unzipSync, zipSync } from 'fflate';
import { readTable } from './read-table';
import { parseWholeNumber } from './whole-number';
import { writeTable } from './write-table';

const SHAPE = {
  headers: { sku: ['sku', 'رمز المنتج'], quantity: ['quantity', 'on hand', 'الكمية'] },
  needs: [['sku'], ['quantity']],
  maxRows: 3,
};
const read = (file) => readTable(Buffer.from(file), SHAPE);
const cellsOf = async (file) => (await read(file)).rows.map(({ cells }) => cells);
const CLEAN = [
  { sku: '007', quantity: '5' },
  { sku: 'A,B', quantity: '12' },
];

describe('reading a table', () => {
  it.each([
    ['commas', 'sku,quantity\n007,5\n"A,B",12\n'],
    ['semicolons and CRLF', 'SKU;Quantity\r\n007;5\r\nA,B;12'],
    ['tabs and a BOM', '\uFEFFsku\tOn_Hand\n007\t5\nA,B\t12\n'],
    ["Excel's Unicode text", Buffer.from('\uFEFFsku\tquantity\r\n007\t5\r\nA,B\t12\r\n', 'utf16le')],
    ['a title, a hint and blank rows', 'sep=;\nStock, "March"\n\nsku;quantity\n;\n007;5\n\nA,B;12\n\n'],
    ['Arabic headers, in another order', 'كميه,ملاحظة,\u200fرمز المنتج\n5,x,007\n12,,"A,B"\n'],
    ['spaces, and cells kept as text', 'sku, quantity ,\n\'007 , 5,\n "A,B", 12,\n'],
    ['a header on each page', 'sku,quantity\n="007",5\nsku,quantity\n"A,B",12\n'],
  ])('gives the same for %s', async (_form, file) => expect(await cellsOf(file)).toEqual(CLEAN));

  it('numbers rows as a spreadsheet does, in either format', async () => {
    const rows = [['Stock'], [null], ['sku', 'quantity'], ['007', 5], [null], ['A,B', 12]];
    for (const format of ['csv', 'xlsx']) {
      expect((await read(await writeTable(format, rows))).rows).toEqual([
        { number: 4, cells: CLEAN[0] },
        { number: 6, cells: CLEAN[1] },
      ]);
    }
  });

  it.each([
    ['', /None of the first 30 rows is a header with "sku", and "quantity"/],
    ['sku,quantity,on hand\na,1,2', /"quantity" and "on hand" mean the same/],
    ['sku,quantity\na,1,200', /Row 2 has more cells than the header/],
    ['sku,quantity\n"a,1', /Quote Not Closed.*line 2/],
    [Buffer.from('sku,quantity\n\xe3\xe4,1', 'latin1'), /Row 2 is not UTF-8/],
    ['sku,quantity\na,1\nb,1\nc,1\nd,1', /over 3 rows/],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old or password-protected/],
    [Buffer.from('504b030400', 'hex'), /workbook cannot be read/],
  ])('names the cause for file %#', (file, cause) => expect(read(file)).rejects.toThrow(cause));

  it('refuses a workbook by what it would unpack to', () =>
    expect(read(zipSync({ 'xl/a.xml': new Uint8Array(129 * 1_048_576) }, { level: 1 }))).rejects.toThrow(
      /unpacks to over/,
    ));
});

describe('writing a table', () => {
  const rows = [
    ['sku', 'quantity'],
    ['=1+1', -5],
  ];

  it('keeps a formula as text, and reads it back as it was', async () => {
    const [csv, xlsx] = [await writeTable('csv', rows), await writeTable('xlsx', rows)];
    expect(csv.toString()).toBe("\uFEFFsku,quantity\n'=1+1,-5\n");
    expect(strFromU8(unzipSync(xlsx)['xl/worksheets/sheet1.xml'])).not.toContain('<f');
    for (const file of [csv, xlsx]) expect(await cellsOf(file)).toEqual([{ sku: '=1+1', quantity: '-5' }]);
  });
});

describe('a whole number', () => {
  it.each([
    ['١٢', null, 12],
    ['۱۲', null, 12],
    ['12.0', null, 12],
    ['12,00', null, 12],
    ['1 200', null, 1200],
    ['١٬٢٠٠٫٠', null, 1200],
    ['1.200,00', null, 1200],
    ['1,200,300', null, 1_200_300],
    ['1,200', '.', 1200],
    ['12.000', '.', 12],
    ['-3', null, -3],
  ])('reads %s', (text, mark, value) => expect(parseWholeNumber(text, mark)).toBe(value));

  it.each([
    ['1,200', null, /ambiguous/],
    ['12.000', null, /ambiguous/],
    ['2.5', '.', /not a whole number/],
    ['2,5', '.', /not a whole number/],
    ['1.2E+03', '.', /lost digits/],
    ['five', null, /not a number/],
  ])('refuses %s', (text, mark, cause) => expect(() => parseWholeNumber(text, mark)).toThrow(cause));
});
