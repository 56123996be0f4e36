import { writeTable } from '@sanad/tabular';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readStatement } from './statement-file';

async function read(content, amountColumn = undefined) {
  const file = join(mkdtempSync(join(tmpdir(), 'scratch-')), 'statement');
  writeFileSync(file, content);
  return (await readStatement(file, amountColumn)).map(({ waybill, amount }) => `${waybill} ${amount}`);
}

const LINES = ['290000001 1204.5', 'AB77 204.13', '290000003 0'];

it.each([
  ['clean', 'waybill,amount\n290000001,1204.50\nAB77,204.13\n290000003,0\n'],
  [
    'with semicolons and decimal commas',
    '\uFEFFAWB No.;COD Amount\r\n290000001;1.204,50\r\nAB77;204,13\r\n290000003;\r\n',
  ],
  [
    'with a title, gaps and a total',
    'COD statement, March\n\nWAYBILL,COLLECTED\n290000001,"1,204.50"\n\nAB77,204.13\n290000003,-\nTotal,"1,408.63"\nLess fees,-15\nSigned,Finance\n',
  ],
  ['with a bare total', 'waybill,amount\n290000001,1204.5\nAB77,204.13\n290000003,0\n,1408.63\n'],
  ['with a count and a total', 'waybill,amount\n290000001,1204.5\nAB77,204.13\n290000003,0\n3,1408.63\n'],
  ['with currencies', 'waybill\tamount (SAR)\n290000001.0\tSAR 1,204.50\nAB77\t204.13 sr\n290000003\t0.00\n'],
  [
    'in Arabic',
    'رقم البوليصة,المبلغ المحصل\n٢٩٠٠٠٠٠٠١,١٬٢٠٤٫٥٠ ر.س\nAB77,٢٠٤٫١٣ ريال\n290000003,٠\nالإجمالي,١٤٠٨٫٦٣\n',
  ],
  [
    'with what was due and what was left',
    'awb,cod amount,collected amount,fee,net\n290000001,1300,1204.5,5,1199.5\nAB77,204.13,204.13,5,199.13\n290000003,50,0,5,-5\n',
  ],
])('reads a statement alike when it is saved %s', async (_, content) =>
  expect(await read(content)).toEqual(LINES),
);

it("reads a workbook's floats as the amounts that were typed", async () => {
  const rows = [
    ['Waybill', 'Amount'],
    [290000001, 1204.5],
    ['AB77', { decimal: '204.13000000000002' }],
    [290000003, null],
  ];
  expect(await read(await writeTable('xlsx', rows))).toEqual(LINES);
});

it.each([
  ['waybill;amount\n1000001;1,250\n', 'Row 2: "1,250" is ambiguous'],
  ['waybill,amount\n1000001,10\n,25\n', 'Row 3: the waybill is blank'],
  ['waybill,amount\n1000001,10\nPending,25\n', 'Row 3: "Pending" is not a waybill'],
  ['waybill,amount\n1000001,(10.00)\n', 'Row 2: the amount "(10.00)" is negative'],
  ['waybill,amount\n2.9E+11,10\n', 'has lost digits'],
  ['waybill,amount\n1000001,paid\n', '"paid" is not a number'],
  ['waybill,amount,currency\n1000001,USD 10,SAR\n', 'it is in both USD and SAR'],
  ['waybill,net amount\n1000001,10\n', `may be what is left after the carrier's fees`],
  ['waybill,amount\n', 'no waybill under it'],
])('refuses %j', (content, cause) => expect(read(content)).rejects.toThrow(cause));

it('takes the column that it is told to', async () =>
  expect(await read('waybill,net amount\n1000001,10\n', 'Net amount')).toEqual(['1000001 10']));
