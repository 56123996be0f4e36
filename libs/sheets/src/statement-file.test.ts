import { writeTable } from '@sanad/tabular';
import { aWorkbook, aWorkbookOf, errorCell, rowsFrom, UNSAVED_FORMULA } from '@sanad/testing/workbook';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readStatement } from './statement-file';

async function linesOf(content, amountColumn = undefined) {
  const file = join(mkdtempSync(join(tmpdir(), 'scratch-')), 'statement');
  writeFileSync(file, content);
  return (await readStatement(file, { amountColumn })).lines;
}

async function read(...file) {
  return (await linesOf(...file)).map(
    (line) => `${line.waybill} ${line.amount}${'delivered' in line ? ` delivered: ${line.delivered}` : ''}`,
  );
}

const LINES = ['290000001 1204.5', 'AB77 204.13', '290000003 0'];

it.each([
  ['clean', 'waybill,amount\n290000001,1204.50\nAB77,204.13\n290000003,0\n'],
  [
    'with semicolons and decimal commas',
    '\uFEFFAWB No.;COD Amount\r\n290000001;1.204,50\r\nAB77;204,13\r\n290000003;0,00\r\n',
  ],
  [
    'with a title, gaps and a total',
    'COD statement, March\n\nWAYBILL,COLLECTED\n290000001,"1,204.50"\n\nAB77,204.13\n290000003,0\nTotal,"1,408.63"\nLess fees,-15\nSigned,Finance\n',
  ],
  [
    'with exponents that have lost no digit',
    'waybill,amount\n2.90000001E+08,1.20450E+03\nAB77,2.0413E+02\n290000003,0',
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
    [290000003, 0],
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

describe('an amount that cannot be read', () => {
  const withAmount = (cell, settings = '') =>
    aWorkbook(
      [
        ['AWB', 'Goods', 'COD amount'],
        ['1000001', '5', '5'],
        ['1000002', '5', cell],
      ],
      settings,
    );
  const CALCULATED_ON_OPENING = '<calcPr fullCalcOnLoad="1"/>';

  it.each([
    ['an empty result', UNSAVED_FORMULA],
    ['no result', { xml: '<c><f>B3</f></c>' }],
    ['no result, as text', { xml: '<c t="str"><f>B3</f></c>' }],
    ['no result, shared with another cell', { xml: '<c><f t="shared" si="0"/></c>' }],
    [
      'the 0 that a program writes in place of one',
      { xml: '<c><f>B3</f><v>0</v></c>' },
      CALCULATED_ON_OPENING,
    ],
  ])('is refused if it is a formula with %s', (...[, cell, settings]) =>
    expect(read(withAmount(cell, settings))).rejects.toThrow(
      'Row 3: cell C3 has a formula with no saved result. Open the file in a spreadsheet, recalculate it, and save it',
    ),
  );

  it.each([
    ['0', ''],
    ['120', CALCULATED_ON_OPENING],
  ])("is not a formula's saved result of %s", async (result, settings) =>
    expect(await read(withAmount({ xml: `<c><f>B3</f><v>${result}</v></c>` }, settings))).toEqual([
      '1000001 5',
      `1000002 ${result}`,
    ]),
  );

  it.each(['#REF!', '#N/A', '#DIV/0!', '#VALUE!', '#NAME?'])(
    'is refused if it is the error %s',
    async (error) => {
      const csv = `AWB,Status,COD amount\n1000001,Delivered,5\n1000002,Returned,${error}`;
      for (const file of [withAmount(errorCell(error)), csv])
        await expect(read(file)).rejects.toThrow(`Row 3: cell C3 has the error ${error}`);
    },
  );

  it.each(['', '-', '—', 'n/a', 'NA', 'null', 'None', 'لا يوجد', 'TBD', '?', 'SAR', 'SAR -', '#####'])(
    'is refused if it is %j, unless the parcel was not delivered',
    async (amount) => {
      const delivered = `AWB,Status,COD amount\n1000001,Delivered,5\n1000002,Delivered,${amount}`;
      for (const file of [withAmount(amount), delivered])
        await expect(read(file)).rejects.toThrow(/Row 3: .*cell C3/);
    },
  );

  it.each([
    ['a row of formulas', [UNSAVED_FORMULA, UNSAVED_FORMULA], 'cell A3'],
    ['a row with no waybill', ['', UNSAVED_FORMULA], 'cell B3'],
    ['a currency', ['1000002', '5', errorCell('#N/A'), 'Delivered'], 'cell C3'],
    ['a status', ['1000002', '5', 'SAR', UNSAVED_FORMULA], 'cell D3'],
  ])('is not skipped as %s', (_, row, cell) =>
    expect(
      read(aWorkbook([['AWB', 'Amount', 'Currency', 'Status'], ['1000001', '5', 'SAR', 'Delivered'], row])),
    ).rejects.toThrow(`Row 3: ${cell} has`),
  );

  it('does no harm in a row of totals, or in a column that is not used', async () => {
    const rows = [
      ['AWB', 'Amount', 'Net', 'Weight'],
      ['1000001', '5', UNSAVED_FORMULA, errorCell('#REF!')],
      ['Total', UNSAVED_FORMULA],
    ];
    expect(await read(aWorkbook(rows))).toEqual(['1000001 5']);
  });
});

describe('a parcel that was not delivered', () => {
  const withStatus = (status) => read(`AWB,Status,COD amount\n1000001,"${status}",250`);
  const [DELIVERED, UNDELIVERED] = ['1000001 250', '1000001 250 delivered: false'];

  it.each([
    ...['Returned', 'RTO', 'Not delivered', 'Undelivered', 'Delivered to shipper', 'Returned to sender'],
    ...['return_to_origin', 'RTO Delivered', 'Returned - customer refused', 'Cancelled', 'lostOrDamaged'],
    ...['undeliveredAttempt', 'Out for Delivery', 'In transit', 'SH407', 'Returned / مرتجع'],
    ...[
      'لم يتم التسليم',
      'تم التسليم للمرسل',
      'تم التسليم إلى المرسل',
      'مرتجع',
      'مُرتجعة',
      'تم الارجاع',
      'ملغى',
    ],
  ])('is marked if its status is %s', async (status) =>
    expect(await withStatus(status)).toEqual([UNDELIVERED]),
  );

  it.each([
    ...[
      'Delivered',
      'DELIVERED.',
      'Shipment delivered',
      'Delivered - Signed for by: Ali',
      'DL',
      'SH234',
      'Paid',
    ],
    ...['تم التسليم', 'تم التوصيل', 'تم التسليم للعميل', 'تم التسليم للمرسل إليه', 'Delivered / تم التسليم'],
  ])('is not one whose status is %s', async (status) =>
    expect(await withStatus(status)).toEqual([DELIVERED]),
  );

  it.each([
    ...[
      'Partially delivered',
      'Pending',
      'Closed',
      'Collected',
      'Delivered - returned',
      'Returned, delivered',
    ],
    ...['Delivered to hub', 'Not returned', 'تم الاستلام', 'تسليم جزئي', '7'],
  ])('is not guessed from the status %s', (status) =>
    expect(withStatus(status)).rejects.toThrow(`Row 2: "${status}" in cell B2 does not say whether`),
  );

  it.each([
    ['Delivery Status (EN)', 'Returned', UNDELIVERED],
    ['حالة الشحنة', 'مرتجع', UNDELIVERED],
    ['Delivered?', 'No', UNDELIVERED],
    ['Delivered?', 'Yes', DELIVERED],
    ['COD status', 'Collected', DELIVERED],
    ['COD status', 'Returned', UNDELIVERED],
    ['Payment status,Delivery status', 'Paid,Returned', UNDELIVERED],
    ['Payment status,Delivery status', 'Unpaid,Returned', UNDELIVERED],
    ['حالة الدفع,الحالة', 'مدفوع,تم التسليم', DELIVERED],
    ['Status code,Status,Status date,State', 'X9,Delivered,2026-03-01,Riyadh', DELIVERED],
    ['Order status,Shipment status', 'Completed,Returned', UNDELIVERED],
    ['Order status,Last status update,Status', 'Shipped,2026-03-04,Delivered', DELIVERED],
    ['Returned date', '2026-03-04', UNDELIVERED],
    ['تاريخ الإرجاع', '٤/٣/٢٠٢٦', UNDELIVERED],
    ['Status,RTO date', ',2026-03-04', UNDELIVERED],
    ['Status,Returned', 'Paid,Yes', UNDELIVERED],
    ['Returned date,Return fee', '-,15', DELIVERED],
    ['Status,Return status', 'Delivered,Not returned', DELIVERED],
    ['Remarks', 'Returned to shipper', UNDELIVERED],
    ['Remarks', 'Fragile', DELIVERED],
    ['Status,Remarks', 'Delivered,Refused', DELIVERED],
  ])('is read from the columns %s, as %s', async (headers, cells, line) =>
    expect(await read(`AWB,${headers},Amount\n1000001,${cells},250`)).toEqual([line]),
  );

  it.each([
    ['Status', '', 'the status in cell B2 is blank'],
    [
      'Status,Returned date',
      'Delivered,2026-03-04',
      '"Delivered" in cell B2 and "2026-03-04" in cell C2 disagree',
    ],
    [
      'Status,Delivery status',
      'Returned,Delivered',
      '"Delivered" in cell C2 and "Returned" in cell B2 disagree',
    ],
    ['Status,Payment status', 'Delivered,Unpaid', '"Unpaid" in cell C2 says that the carrier has not paid'],
    ['Delivery status,Payment status', 'Held,Paid', '"Held" in cell B2 does not say whether'],
    ['Returned date', 'soon', '"soon" in cell B2 does not say whether'],
  ])('is refused with the columns %s, as %j', (headers, cells, cause) =>
    expect(read(`AWB,${headers},Amount\n1000001,${cells},250`)).rejects.toThrow(cause),
  );

  it.each(['', '-', 'n/a', 'لا يوجد', '0'])('has collected nothing if its amount is %j', async (amount) =>
    expect(await read(`AWB,Status,Amount\n1000001,Returned,${amount}`)).toEqual([
      '1000001 0 delivered: false',
    ]),
  );

  it('is refused if its amount cannot be read', () =>
    expect(read('AWB,Status,Amount\n1000001,Returned,TBD')).rejects.toThrow(
      /"TBD" is not a number.*cell C2/,
    ));

  it.each([',,390', ',,140', '3,,390', '3,,140', '2,,140', ',Total,140', 'Delivered,,140'])(
    'may be in the total or not: %j',
    async (total) =>
      expect(
        await read(
          `AWB,Status,Amount\n1000001,Delivered,100\n1000002,Returned,250\n1000003,Delivered,40\n${total}`,
        ),
      ).toEqual(['1000001 100', '1000002 250 delivered: false', '1000003 40']),
  );
});

const sheetsOf = (sheets) =>
  aWorkbookOf(Object.fromEntries(Object.entries(sheets).map(([name, text]) => [name, rowsFrom(text)])));

describe('the unit of the amounts', () => {
  it.each([
    ['AWB No.,COD Amt (SAR)', '12050 SAR'],
    ['AWB,Amount [AED]', '12050 AED'],
    ['AWB,COD amount in usd', '12050 USD'],
    ['AWB,COD amount (ر.س)', '12050 SAR'],
    ['رقم البوليصة,المبلغ بالريال السعودي', '12050 SAR'],
    ['AWB,COD amount (halalas)', '120.5 SAR'],
    ['AWB,المبلغ المحصل بالهللة', '120.5 SAR'],
    ['AWB,COD amount (incl. VAT)', '12050 undefined'],
    ['AWB / رقم البوليصة,COD amount / المبلغ المحصل', '12050 undefined'],
    ['All amounts are in KWD\nAWB,Amount', '12050 KWD'],
    ['Currency:,AED\nAWB,Amount', '12050 AED'],
    ['AWB,Amount\n,(halalas)', '120.5 SAR'],
  ])('is taken from %j', async (header, read) => {
    const [{ amount, currency }] = await linesOf(`${header}\n1000001,12050`);
    expect(`${amount} ${currency}`).toBe(read);
  });

  it.each([
    ['AWB,Amount (SAR)\n1000001,USD 10', 'it is in both USD and SAR'],
    ['AWB,Amount (halalas)\n1000001,120.50', 'not a whole number of halalas'],
    ["AWB,Amount (SAR '000)\n1000001,12", `"Amount (SAR '000)" is in a unit`],
    ['AWB,Amount ($)\n1000001,12', '"Amount ($)" is in a unit'],
    ['AWB,Amount (fils)\n1000001,12', '"Amount (fils)" is in a unit'],
    ['AWB,Amount (after fees)\n1000001,12', 'no "amount" or "net" column'],
    ['AWB,Amount (SAR),Amount (USD)\n1000001,375,100', 'Which column has the amount'],
    ['AWB,COD amount,Amount received\n1000001,375,100', 'Which column has the amount'],
    ['AWB,Amount\n1000001,12\nAmounts in USD', 'Row 3: "Amounts in USD"'],
  ])('is not guessed in %j', (file, cause) => expect(read(file)).rejects.toThrow(cause));

  it('is taken from a column that a person names too', async () =>
    expect(await read('AWB,Cash halalas\n1000001,12050', 'Cash halalas')).toEqual(['1000001 120.5']));
});

describe('a statement in sections', () => {
  const SECTIONS = ['1000001 100', '1000002 250 delivered: false'];

  it.each([
    'AWB,Amount\n1000001,100\nReturned shipments\n1000002,250',
    'AWB,Amount\nDelivered\n1000001,100\nSubtotal,100\n\nRTO (1)\n1000002,250\nTotal returned,250',
    'Delivered parcels\nAWB,Amount\n1000001,100\n\n--- RETURNS ---\nAWB,Amount\n1000002,250',
    'No,AWB,Amount\n1,1000001,100\nالشحنات المرتجعة:,,\n2,1000002,250',
    'AWB,Amount,Status\n1000001,100,Paid\nNot delivered\nPage 2 of 2\n1000002,250,',
    'Delivered and returned parcels\nAWB,Amount,Status\n1000001,100,Delivered\n1000002,250,Returned',
  ])('remits nothing under a heading of returned parcels: %j', async (file) =>
    expect(await read(file)).toEqual(SECTIONS),
  );

  it('takes a heading above the header, and ends it at the next', async () =>
    expect(await read('Returned\nAWB,Amount\n1000002,250\nDelivered\n1000001,100')).toEqual(
      SECTIONS.toReversed(),
    ));

  it('takes the name of a sheet for a heading', async () =>
    expect(
      await read(sheetsOf({ Sheet1: 'AWB,Amount\n1000001,100', Returns: 'Amount,AWB\n250,1000002' })),
    ).toEqual(SECTIONS));

  it.each([
    ['Returned\n1000001,5\nJeddah\n1000002,5', 'Row 5: "Jeddah" in cell A4 does not say whether'],
    ['Returned\n1000001,5\nSubtotal,5\n1000002,5', 'Row 5: "Subtotal" in cell A4 does not say whether'],
    ['Sent back or refused at the door\n1000001,5', 'Row 3: "Sent back or refused at the door" in cell A2'],
    ['Returned to shipper,250\n1000002,250', 'Row 2: "Returned to shipper" is not a waybill'],
    ['Pending\n1000001,5', '"Pending" in cell A2 says that the carrier has not paid'],
    ['1000001,5\nSubtotal,5\n1000002,7\nTotal returned,7', 'Row 5: "Total returned"'],
    ['1000001,5\nAWB,Return fee\n1000002,15', 'Row 3: another table starts here'],
  ])('is refused if it is unclear: %j', (rows, cause) =>
    expect(read(`AWB,Amount\n${rows}`)).rejects.toThrow(cause),
  );

  it.each([
    ['AWB,Amount,Status\nReturned\n1000001,5,Delivered', 'disagree'],
    ['AWB,Amount,Group\n1000001,5,Returned', '"Returned" in cell C2'],
    ['Delivered:,1\nReturned:,1\nAWB,Amount\n1000001,5\n1000002,5', '"Returned: 1" in cell A2 does not say'],
    [sheetsOf({ March: 'AWB,Amount\n1000001,5', Fees: 'AWB,Amount\n1000001,1' }), 'Which sheets'],
  ])('is refused in case %#', (file, cause) => expect(read(file)).rejects.toThrow(cause));

  it('is not misled by other notes', async () =>
    expect(
      await read('Fast Return Logistics Co.,x\nAWB,Amount,Status\nRiyadh\n1000001,5,Paid\nReturn fees,-15'),
    ).toEqual(['1000001 5']));
});

it('takes no date for a heading', async () =>
  expect(await read('Created\nReturned: 0\nAWB,Amount\nPicked up 1/3/2026\n1000001,5')).toEqual([
    '1000001 5',
  ]));

it.each([
  ['Return fees: 45.00\n', ''],
  ['كشف مراجعة التحصيل\n', ''],
  ['"إجمالي المبالغ 12,000"\n', ''],
  ['', 'Pending balance,300\n'],
])('reads a statement with the title %j or the footer %j', async (title, footer) => {
  expect(await read(`${title}waybill,amount\n290000001,100\n${footer}`)).toEqual(['290000001 100']);
});
