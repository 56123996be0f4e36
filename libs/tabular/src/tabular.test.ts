import { aWorkbookOf, rowsFrom } from '@sanad/testing/workbook';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { encode } from 'iconv-lite';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { readTables } from './read-table';
import { parseWholeNumber } from './typed-number';
import { writeTable } from './write-table';
import { writeWorkbook } from './write-workbook';

const SHAPE = {
  headers: { sku: ['sku', 'رمز المنتج'], quantity: ['quantity', 'on hand', 'الكمية'] },
  needs: [['sku'], ['quantity']],
  maxRows: 3,
  maxBytes: 2 * 1_048_576,
};
const folder = mkdtempSync(join(tmpdir(), 'tabular-'));
afterAll(() => rmSync(folder, { recursive: true }));

function openAll(content, shape = {}, answers = {}) {
  writeFileSync(join(folder, 'table'), content);
  return readTables(join(folder, 'table'), { ...SHAPE, ...shape }, answers);
}
const open = async (...file) => (await openAll(...file)).tables[0];
async function rowsOf(table) {
  const rows = [];
  for await (const { number, cells, faults } of table.rows()) rows.push({ number, cells, faults });
  return rows;
}
const read = async (content, shape?) => rowsOf(await open(content, shape));
const cellsOf = async (file) => (await read(file)).map(({ cells }) => cells);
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
      expect(await read(await writeTable(format, rows))).toEqual([
        { number: 4, cells: CLEAN[0] },
        { number: 6, cells: CLEAN[1] },
      ]);
    }
  });

  it.each([
    ['', /has nothing in its first 30 rows/],
    ['Stock\nsku,amount\na,1', /has no "quantity" column. Its headers are "sku", "amount"/],
    ['a;b\n1;2', /has no "sku" column, and no "quantity" column. Its headers are "a", "b"/],
    ['sku,quantity,on hand\na,1,2', /Which column has the quantity\? The file has "quantity", "on hand"/],
    ['sku,quantity\na,1,200', /Row 2 has more cells than the header/],
    ['sku,quantity\n"a,1', /Quote Not Closed.*line 2/],
    [Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), /neither text nor a workbook/],
    ['sku,quantity\na,1\nb,1\nc,1\nd,1', /over 3 rows/],
    [`sku,quantity\n"a,1\n${'b,1\n'.repeat(400_000)}`, /Max Record Size/],
    ['\n'.repeat(2 * 1_048_576 + 1), /is over 2 MiB/],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old or password-protected/],
    [Buffer.from('504b030400', 'hex'), /workbook cannot be read/],
  ])('names the cause for file %#', (file, cause) => expect(read(file)).rejects.toThrow(cause));

  it('refuses a workbook by what it would unpack to', () =>
    expect(read(zipSync({ 'xl/a.xml': new Uint8Array(9 * 1_048_576) }, { level: 1 }))).rejects.toThrow(
      /unpacks to over 8 MiB/,
    ));

  it('reads the rows again, and takes the best header of a ranked column', async () => {
    const table = await open('sku,on hand,Quantity\na,1,2', { ranked: ['quantity'] });
    expect(table.headers).toEqual({ sku: 'sku', quantity: 'Quantity' });
    const rows = [{ number: 2, cells: { sku: 'a', quantity: '2' } }];
    expect([await rowsOf(table), await rowsOf(table)]).toEqual([rows, rows]);
  });
});

describe.each([
  ['Windows-1256', (text) => encode(text, 'windows-1256')],
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-8 with a BOM', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['UTF-16 without a BOM', (text) => Buffer.from(text, 'utf16le')],
])('a file in %s', (_name, saved) => {
  it('is read, however little of it is Arabic', async () => {
    for (const header of ['sku,quantity', 'رمز المنتج,الكمية'])
      for (const sku of ['م', 'بن', 'جدة', 'تمر سكري', 'é', 'A+B-C'])
        expect(await cellsOf(saved(`${header}\r\n${sku},3`))).toEqual([{ sku, quantity: '3' }]);
  });

  it('is read if its only Arabic word comes last', async () => {
    const file = saved(`sku,quantity,note\n${`a,1,${'x '.repeat(1_000)}\n`.repeat(200)}جدة,1`);
    expect((await read(file, { maxRows: 300 })).at(-1).cells.sku).toBe('جدة');
  });
});

describe("a person's answers", () => {
  const quantityIn = async (file, ...column) =>
    (await rowsOf(await open(file, {}, { column })))[0].cells.quantity;

  it('name a column by its header, or by its letter where two are alike', async () => {
    expect(await quantityIn('sku,quantity,Tally\na,1,2', 'Quantity=tally')).toBe('2');
    await expect(read('sku,quantity,Quantity\na,1,2')).rejects.toMatchObject({
      question: { about: 'quantity', choices: ['column B', 'column C'] },
    });
    expect(await quantityIn('Stock,of,March\nsku,quantity,Quantity\na,1,2', 'quantity=column C')).toBe('2');
  });

  it.each([
    [{ column: ['quantity=Taly'] }, 'The file has no column "Taly" for the quantity'],
    [{ column: ['qty=Tally'] }, 'with one of sku, quantity'],
    [{ column: ['quantity=none'] }, 'has no "quantity" column'],
    [{ sheet: ['Jeddah'] }, 'The file has no sheet "Jeddah"'],
  ])('are refused if they fit nothing: %j', (answers, cause) =>
    expect(open('sku,quantity,Tally\na,1,2', {}, answers)).rejects.toThrow(cause),
  );
});

describe('several sheets', () => {
  const table = rowsFrom('sku,quantity\na,1\nb,2');
  const file = aWorkbookOf({ A: table, Notes: [['Hello']], Old: table, B: table }, { hidden: ['Old'] });
  const namesOf = (sheets) => sheets.map(({ sheet }) => sheet);

  it('are all read, but for hidden ones, unless some are chosen', async () => {
    const { tables, skipped } = await openAll(file);
    expect([namesOf(tables), namesOf(skipped)]).toEqual([
      ['A', 'B'],
      ['Notes', 'Old'],
    ]);
    expect(namesOf((await openAll(file, {}, { sheet: ['old'] })).tables)).toEqual(['Old']);
  });

  it('share the limit of rows', async () => {
    const { tables } = await openAll(file);
    await rowsOf(tables[0]);
    await expect(rowsOf(tables[1])).rejects.toThrow('over 3 rows');
  });
});

describe('a workbook', () => {
  const inline = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const part = (id, type, target) => `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  function workbook(rows, settings = '') {
    const files = {
      'xl/data.xml': `<worksheet><sheetData><row>${inline('sku')}${inline('quantity')}</row>${rows}</sheetData></worksheet>`,
      'xl/workbook.xml': `<x:workbook><x:workbookPr ${settings}/><x:sheet name="Notes" r:id="n"/><x:sheet name="Data" r:id="d"/></x:workbook>`,
      'xl/notes.xml': `<worksheet><row>${inline('Notes')}</row></worksheet>`,
      'xl/_rels/workbook.xml.rels': `<Relationships>${part('d', 'worksheet', '/xl/data.xml')}${part('n', 'worksheet', 'notes.xml')}${part('s', 'sharedStrings', 's.xml')}${part('f', 'styles', 'f.xml')}</Relationships>`,
      'xl/s.xml': '<sst><si><r><t>A&amp;</t></r><r><t>_x0042_</t></r><rPh><t>no</t></rPh></si></sst>',
      'xl/f.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d/m/yy\\ h:mm"/><numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/></numFmts><cellXfs>${[0, 14, 164, 21, 165].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    };
    return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
  }

  it.each([
    ['<c t="s"><v>0</v></c>', 'A&B'],
    ['<c t="str"><f>A1</f><v>007</v></c>', '007'],
    ['<c><v>12345678901234567891</v></c>', '12345678901234567891'],
    ['<c><v>4.0000001249E10</v></c>', '40000001249'],
    ['<c><v>1.23456789012346E+17</v></c>', '1.23456789012346E+17'],
    ['<c s="4"><v>46085</v></c>', '46085'],
    ['<c s="1"><v>46085</v></c>', '2026-03-04'],
    ['<c s="2"><v>46085</v></c>', '2026-03-04 00:00:00'],
    ['<c s="2"><v>46085.604166666</v></c>', '2026-03-04 14:30:00'],
    ['<c s="3"><v>0.604166666</v></c>', '14:30:00'],
    ['<c t="d"><v>2026-03-04T14:30:00Z</v></c>', '2026-03-04T14:30:00'],
    ['<c s="1"><v>44623</v></c>', '2026-03-04', 'date1904="1"'],
  ])('reads %s', async (...[cell, sku, settings]) =>
    expect(await cellsOf(workbook(`<row>${cell}</row>`, settings))).toEqual([{ sku }]),
  );

  it('keeps a cell in its place when those before it are left out', async () =>
    expect(await read(workbook('<row r="9"><c r="B9"><v>5</v></c><c r="D9"><v>1</v></c></row>'))).toEqual([
      { number: 9, cells: { quantity: '5' } },
    ]));

  it('keeps Arabic whole where the stream is cut', async () => {
    const sku = 'شحنة'.repeat(100);
    const rows = await read(workbook(`<row>${inline(sku)}</row>`.repeat(500)), { maxRows: 500 });
    expect(rows.map(({ cells }) => cells)).toEqual(Array(500).fill({ sku }));
  });

  it('is refused if a sheet is broken', () =>
    expect(read(workbook('<row><c><v>1</v></row>'))).rejects.toThrow(/workbook cannot be read/));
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

  it.each(
    ['a "b", c', 'two\nlines', '<b>&amp;', '_x0041_', 'تمر 🌴', 'ت'.repeat(30_000)].map((sku) => [
      sku.slice(0, 12),
      sku,
    ]),
  )('keeps %j whole in both formats', async (_start, sku) => {
    for (const format of ['csv', 'xlsx'])
      expect(await cellsOf(await writeTable(format, [rows[0], [sku, 1]]))).toEqual([{ sku, quantity: '1' }]);
  });

  it('goes on in another sheet, under the same header, when one is full', async () => {
    const batches = () => [[rows[0], ['a', 1]], ['b', 'c', 'd'].map((sku) => [sku, 1])];
    const { tables } = await openAll(
      await buffer(writeWorkbook([{ name: 'Lines', batches }], { maxRows: 3 })),
      { maxRows: 4 },
    );
    const skus = await Promise.all(
      tables.map(async (table) => (await rowsOf(table)).map(({ cells }) => cells.sku)),
    );
    expect(skus).toEqual([
      ['a', 'b'],
      ['c', 'd'],
    ]);
  });

  it('fails, and gives no whole file, if its rows cannot be read', async () => {
    function* batches() {
      yield rows;
      throw new Error('The database is down');
    }
    await expect(buffer(writeWorkbook([{ name: 'Lines', batches }]))).rejects.toThrow('The database is down');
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
    ['1.250E+03', null, 1250],
  ])('reads %s', (text, mark, value) => expect(parseWholeNumber(text, mark)).toBe(value));

  it.each([
    ['1,200', null, /ambiguous/],
    ['12.000', null, /ambiguous/],
    ['2.5', '.', /not a whole number/],
    ['2,5', '.', /not a whole number/],
    ['1.2E+03', '.', /lost digits/],
    ['five', null, /not a number/],
    ['900719925474099312', null, /too large/],
  ])('refuses %s', (text, mark, cause) => expect(() => parseWholeNumber(text, mark)).toThrow(cause));
});
