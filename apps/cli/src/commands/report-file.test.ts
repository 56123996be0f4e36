import { aWorkbook, aWorkbookOf, errorCell, rowsFrom, UNSAVED_FORMULA } from '@sanad/testing/workbook';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import writeWorkbook from 'write-excel-file/node';
import { readReport } from './report-file';

const folder = mkdtempSync(join(tmpdir(), 'report-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(content, options = {}) {
  const file = join(folder, 'report');
  writeFileSync(file, content);
  const report = await readReport(file, { hasZone: true, hasCarrier: true, ...options });
  const observations = [];
  for await (const { observation } of report.lines()) observations.push(observation);
  expect(observations).toHaveLength(report.observations);
  return observations;
}
const facts = async (content, options?) =>
  (await read(content, options)).map(({ waybill, type, occurred_at }) => `${waybill} ${type} ${occurred_at}`);
const scansAt = (...times) => ['waybill,code,time', ...times.map((time) => `1,PU,${time}`)].join('\n');

describe('a report of scans', () => {
  const CLEAN = ['40000001249 PU 2026-04-03 14:30:00', '40000001249 DL 2026-04-25 00:00:00'];

  it.each([
    ['a clean file', 'waybill,code,time\n40000001249,PU,2026-04-03 14:30\n40000001249,DL,2026-04-25 00:00'],
    [
      'a title, words beside the code, and a footer',
      '\uFEFFScans\r\n\r\nAWB No.;Status;Status Code;Date;Time\r\n="40000001249";Picked up;PU;03/04/2026;2:30 PM\r\n;;;;\r\n40000001249.0;Delivered;DL;25/04/2026;12:00 AM\r\nTotal;;2;;\r\nPrinted 26/04/2026 09:00',
    ],
    [
      'the month first, and a label time',
      'Label date\tTracking Number\tEvent\tEvent Time\n1/1/2026\t40,000,001,249\tPU\t4/3/2026 14:30\n1/1/2026\t4000 0001 249\0\tDL\t4/25/2026 0:00\nTotal\t2',
    ],
    [
      'Arabic',
      'رقم البوليصة,رمز الحالة,التاريخ والوقت\n٤٠٠٠٠٠٠١٢٤٩,PU,٣ أبريل ٢٠٢٦ ٢:٣٠ م\n٤٠٠٠٠٠٠١٢٤٩,DL,٢٥/٠٤/٢٠٢٦ ١٢:٠٠ ص\nالإجمالي,٢,',
    ],
  ])('is the same with %s', async (_form, file) => expect(await facts(file)).toEqual(CLEAN));

  it('is the same with the date cells of a workbook, in one column or two', async () => {
    const cell = (time, format) => ({ value: new Date(`${time}Z`), type: Date, format });
    const saved = (header, cellsOf) =>
      writeWorkbook([
        ['Waybill', 'Code', ...header],
        [40000001249, 'PU', ...cellsOf('2026-04-03', '14:29:59.998')],
        [40000001249, 'DL', ...cellsOf('2026-04-25', '00:00:00')],
      ]).toBuffer();
    const buffer = await saved(['Time'], (day, time) => [cell(`${day}T${time}`, 'dd/mm/yyyy hh:mm')]);
    const two = await saved(['Date', 'Time'], (day, time) => [
      cell(`${day}T00:00`, 'dd/mm/yyyy'),
      cell(`1899-12-30T${time}`, 'hh:mm'),
    ]);
    expect([await facts(buffer), await facts(two)]).toEqual([CLEAN, CLEAN]);
  });

  it("keeps a row's zone, id and evidence, and spells a type as Sanad does", async () => {
    const file =
      'Shipment ID,Status,Time,Time zone,Event ID,Customer\n77,Picked Up,3 Apr 2026 9:00,UTC+3,e1,Ali';
    expect(await read(file, { hasZone: false, hasCarrier: false })).toEqual([
      {
        shipment_id: '77',
        type: 'picked_up',
        occurred_at: '2026-04-03 09:00:00',
        time_as_sent: '3 Apr 2026 9:00',
        timezone: '+03:00',
        source_event_id: 'e1',
        payload:
          '{"shipmentId":"77","code":"Picked Up","scanTime":"3 Apr 2026 9:00","zone":"UTC+3","eventId":"e1"}',
      },
    ]);
  });

  it('takes the order of day and month from the option', async () =>
    expect(await facts(scansAt('03/04/2026 9:00'), { dateOrder: 'mdy' })).toEqual([
      '1 PU 2026-03-04 09:00:00',
    ]));

  it.each([
    [scansAt('2026-04-25 9:00', '03/04/2026 9:00'), {}, /Row 3: "03\/04\/2026 9:00" could .* --date-order/],
    [scansAt('25/04/2026 9:00', '04/26/2026 9:00'), {}, /Row 2: "25\/04.*"04\/26\/2026 9:00" in row 3/],
    [scansAt('25/04/2026 9:00'), { dateOrder: 'mdy' }, /Row 2: .* against --date-order mdy/],
    [scansAt('2026-04-25'), {}, /Row 2: "2026-04-25" has no time of day/],
    [scansAt(''), {}, /Row 2: the time is blank/],
    [scansAt('2026-04-25 9:00Z', '1706788140', '2026-04-25 9:00'), { hasZone: false }, /Row 4: .*--timezone/],
    [scansAt(...Array(30).fill('soon')), {}, /Row 21: [^\n]*$/],
    [scansAt(), {}, /no time under it/],
    ['waybill,code,time\n1.23457E+11,PU,2026-04-25 9:00', {}, /Row 2: .*"1.23457E\+11" has lost digits/],
    ['waybill,code,time\n,PU,2026-04-25 9:00', {}, /Row 2: the waybill is blank/],
    ['waybill,code,time\n123456 123457,PU,2026-04-25 9:00', {}, /Row 2: .* has a space in it/],
    ['waybill,time\n1,2026-04-25 9:00', {}, /needs a "status code" column/],
  ])('names the cause for file %#', (file, options, cause) =>
    expect(read(file, options)).rejects.toThrow(cause),
  );
});

describe('a report of parcels', () => {
  it('gives a pickup and a delivery, and nothing for a plan or a blank', async () =>
    expect(
      await facts(`AWB,Status,Label created,Pickup date,Actual pickup time,Delivered at,Expected delivery date
1,Delivered,2026-04-01 8:00,2026-04-02 8:00,2026-04-03 9:00,2026-04-04 10:00,2026-04-05 8:00
2,Picked up,2026-04-01 8:00,2026-04-02 8:00,2026-04-03 9:30,-,2026-04-05 8:00
3,New,2026-04-01 8:00,2026-04-02 8:00,,,2026-04-05 8:00`),
    ).toEqual([
      '1 picked_up 2026-04-03 09:00:00',
      '1 delivered 2026-04-04 10:00:00',
      '2 picked_up 2026-04-03 09:30:00',
    ]));

  it('reads "Pickup date" only when it is named', async () => {
    const file = 'AWB,Status,Date,Pickup Date,Pickup Time\n1,Picked up,2026-04-01 8:00,2026-04-03,9:00';
    await expect(read(file)).rejects.toThrow('--pickup-column "Pickup Date" --pickup-column "Pickup Time"');
    expect(await facts(file, { pickupColumn: ['pickup date', 'pickup time'] })).toEqual([
      '1 picked_up 2026-04-03 09:00:00',
    ]);
  });

  it.each([
    ['AWB,Scheduled pickup time\n1,2026-04-03 9:00', [], /has no "scan time" or "pickup time" column/],
    ['AWB,Label time\n1,2026-04-03 9:00', ['Label time'], /never a pickup time/],
    ['AWB,Delivered at\n1,2026-04-03 9:00', ['Collected'], /has no "pickup time" column/],
    [
      'AWB,Status,Delivery date\n1,Returned,2026-04-03 9:00',
      [],
      /planned delivery.*--delivery-column "Delivery date"/,
    ],
    ['AWB,Status,Date,Delivered at\n1,New,2026-04-03 9:00,', [], /one scan, at "Date", or one parcel/],
  ])('names the cause for file %#', (file, pickupColumn, cause) =>
    expect(read(file, { pickupColumn })).rejects.toThrow(cause),
  );
});

describe('a cell that cannot be read', () => {
  const TIME = '2026-04-03 9:00';

  it.each([
    [['AWB', 'Picked up at', 'Delivered at'], ['1000001', TIME, UNSAVED_FORMULA], 'C2 has a formula'],
    [['AWB', 'Picked up at', 'Delivered at'], ['1000001', TIME, errorCell('#N/A')], 'C2 has the error #N/A'],
    [['AWB', 'Delivered at'], ['1000001', UNSAVED_FORMULA], 'B2 has a formula'],
    [['AWB', 'Delivered at'], [UNSAVED_FORMULA, UNSAVED_FORMULA], 'A2 has a formula'],
    [['AWB', 'Code', 'Time', 'Time zone'], ['1000001', 'PU', TIME, UNSAVED_FORMULA], 'D2 has a formula'],
    [['AWB', 'Code', 'Time'], ['1000001', errorCell('#REF!'), TIME], 'B2 has the error #REF!'],
  ])('is refused by name in file %#', (header, row, cause) =>
    expect(read(aWorkbook([header, row]))).rejects.toThrow(`Row 2: cell ${cause}`),
  );

  it('does no harm in a total, or in a column that is not used', async () => {
    const rows = [
      ['AWB', 'Delivered at', 'Delivery date', 'Status'],
      ['1000001', TIME, UNSAVED_FORMULA, errorCell('#N/A')],
      ['Total', UNSAVED_FORMULA],
    ];
    expect(await facts(aWorkbook(rows))).toEqual(['1000001 delivered 2026-04-03 09:00:00']);
  });
});

describe("a report's header", () => {
  it.each([
    ['Waybill,Status code,Scan time (UTC)', '+00:00'],
    ['Waybill,Status code,Scan time GMT+4', '+04:00'],
    ['Waybill,Status code,Scan time [Asia/Dubai]', 'Asia/Dubai'],
    ['Waybill,Status code,Scan time (KSA time)', 'Asia/Riyadh'],
    ['رقم البوليصة,رمز الحالة,وقت المسح بتوقيت السعودية', 'Asia/Riyadh'],
    ['Waybill,Status,Delivered at (UTC)', '+00:00'],
    ['All times are in UTC\nWaybill,Status code,Scan time', '+00:00'],
    ['Time zone:,GMT+3\nWaybill,Status code,Scan time', '+03:00'],
    ['Waybill,Status code,Scan time (local)', undefined],
  ])('gives the zone in %j', async (header, timezone) => {
    const [observation] = await read(`${header}\n1,PU,2026-03-25 10:00`, { hasZone: !timezone });
    expect([observation.occurred_at, observation.timezone]).toEqual(['2026-03-25 10:00:00', timezone]);
  });

  it('gives the order of day and month', async () =>
    expect(await facts('AWB,Code,Date (MM/DD/YYYY),Time (HH:mm)\n1,PU,03/04/2026,9:00')).toEqual([
      '1 PU 2026-03-04 09:00:00',
    ]));

  it.each([
    ['AWB,Code,Scan time (AST)\n1,PU,2026-03-25 10:00', /"AST" is not a time zone/],
    ['AWB,Code,Date (UTC),Time (GMT+3)\n1,PU,2026-03-25,10:00', /name different time zones/],
    ['AWB,Code,Time (UTC),Time (local)\n1,PU,2026-03-25 10:00,2026-03-25 13:00', /Which column/],
    ['AWB,Delivered at (estimated)\n1,2026-03-25 10:00', /has no "scan time" or/],
    ['AWB,Code,Time\n1,PU,2026-03-25 10:00\nAll times are UTC', /Row 3: "All times are UTC"/],
    ['AWB,Picked up at\n1,2026-03-25 10:00\nAWB,Label time\n2,2026-03-25 10:00', /Row 3: another table/],
  ])('is not guessed from in file %#', (file, cause) => expect(read(file)).rejects.toThrow(cause));

  it('may differ from sheet to sheet', async () => {
    const sheets = {
      Pickups: rowsFrom('AWB,Picked up at\n1,03/04/2026 9:00'),
      Deliveries: rowsFrom('Delivered at,AWB\n25/04/2026 9:00,1'),
    };
    expect(await facts(aWorkbookOf(sheets))).toEqual([
      '1 picked_up 2026-04-03 09:00:00',
      '1 delivered 2026-04-25 09:00:00',
    ]);
  });
});

describe('a workbook that a spreadsheet made from a CSV file', () => {
  const withTimes = (...times) => aWorkbook(rowsFrom(scansAt(...times)));

  it('is refused if only the dates that fit the wrong order became date cells', () =>
    expect(read(withTimes('2026-03-04 09:00:00', '25/04/2026 9:00'))).rejects.toThrow(
      /Row 2: .* may have had its day and month swapped/,
    ));

  it('is read if a date cell shows that they were not swapped', async () =>
    expect(
      await read(withTimes('2026-03-04 09:00:00', '2026-03-14 09:00:00', '25/04/2026 9:00')),
    ).toHaveLength(3));
});
