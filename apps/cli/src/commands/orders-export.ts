import type { BackfillView } from '@sanad/backfill';
import type { Store } from '@sanad/contracts';
import { inWords } from '@sanad/money';
import type { BookedOrder, BookedRefund, CodView } from '@sanad/orders';
import { formatOf, type Sheet, writeCsv, writeWorkbook } from '@sanad/tabular';
import { addDays, type Day, dayAt, parseTypedDay, withWesternDigits } from '@sanad/time';
import { rename, rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { storeClient, type StoreOptions } from '../api-client';
import { printJson, printLines } from '../print';
import { openPrivateFile } from '../private-file';
import { columnsIn, rowsOf, VatReturn } from './month-end-sheets';

export interface ExportOptions extends StoreOptions {
  from?: string;
  to?: string;
  month?: string;
}

function periodOf({ from, to, month }: ExportOptions, today: Day): { from: Day; to: Day } {
  if (from && to) return { from: parseTypedDay(from, today), to: parseTypedDay(to, today) };
  const [, year, number] = /^(\d{4})[-/](0?[1-9]|1[0-2])$/.exec(withWesternDigits(month ?? '')) ?? [];
  if (!year || !number) throw new Error('Give --month, such as 2026-01, or both --from and --to');
  const first = `${year}-${number.padStart(2, '0')}-01`;
  return { from: first, to: addDays(`${addDays(first, 31).slice(0, 8)}01`, -1) };
}

/** All of them or none, so that a failure leaves no part of a month that looks whole. */
async function writeAll(files: [path: string, content: () => Readable][]): Promise<void> {
  const partOf = (path: string): string => `${path}.${process.pid}.part`;
  try {
    for (const [path, content] of files) await pipeline(content(), await openPrivateFile(partOf(path)));
    for (const [path] of files) await rename(partOf(path), path);
  } finally {
    for (const [path] of files) await rm(partOf(path), { force: true });
  }
}

/** Orders from before a store was connected are known only as far as a backfill has proven them. */
async function lacksHistory(
  { connection, connected_at, timezone }: Store,
  { from, to }: { from: Day; to: Day },
  backfills: AsyncIterable<BackfillView>,
): Promise<boolean> {
  const dayBefore = addDays(dayAt(Date.parse(connected_at), timezone), -1);
  if (from > dayBefore || (connection?.state ?? 'no_token') === 'no_token') return false;
  const lastDay = to < dayBefore ? to : dayBefore;
  for await (const run of backfills) {
    const provenFrom = run.state === 'completed' ? (run.from ?? from) : run.watermark;
    if (provenFrom !== null && provenFrom <= from && (run.to ?? lastDay) >= lastDay) return false;
  }
  return true;
}

/** Exits 1 if the figures are not whole. */
export async function exportOrders(file: string, options: ExportOptions): Promise<void> {
  const format = formatOf(file);
  const { api, store, path: storePath } = await storeClient(options);
  const { timezone } = store;
  const period = periodOf(options, dayAt(Date.now(), timezone));
  const list = <T>(path: string): AsyncGenerator<T> => api.list(`${storePath}/${path}`, period);
  const [columns, vat] = [columnsIn(timezone), new VatReturn()];
  const sheets: Sheet[] = [
    { name: 'Orders', rows: () => rowsOf(columns.orders, vat.counting(list<BookedOrder>('books/orders'))) },
    {
      name: 'Refunds',
      rows: () => rowsOf(columns.refunds, vat.countingRefunds(list<BookedRefund>('books/refunds'))),
    },
    { name: 'VAT', rows: () => vat.rows() },
    { name: 'COD', rows: () => rowsOf(columns.cod, list<CodView>('cod')) },
  ];
  const files: [string, () => Readable][] =
    format === 'xlsx'
      ? [[file, () => writeWorkbook(sheets)]]
      : sheets.map((sheet, at) => [
          at === 0 ? file : file.replace(/\.csv$/i, `-${sheet.name.toLowerCase()}$&`),
          () => writeCsv(sheet.rows()),
        ]);
  await writeAll(files);

  const history_unread = await lacksHistory(store, period, api.list(`${storePath}/backfills`));
  const gaps = { ...vat.gaps, history_unread };
  const paths = files.map(([path]) => path);
  if (Object.values(gaps).some(Boolean)) process.exitCode = 1;
  if (options.json) {
    printJson({ ...period, files: paths, ...gaps });
    return;
  }
  printLines([
    `Wrote ${period.from} to ${period.to}, by the clocks of ${timezone}, to ${paths.join(', ')}.`,
    ...vat.lines.map(({ currency, rate, orders, sales, salesTax, refunds, refunded, refundedTax }) => {
      const due =
        rate === 'unknown' ? 'not known' : `${inWords(salesTax - refundedTax, currency)} (rate: ${rate})`;
      return `${orders} sales of ${inWords(sales, currency)}, and ${refunds} refunds of ${inWords(refunded, currency)}. VAT due: ${due}.`;
    }),
    history_unread &&
      `Orders from before the store was connected may be missing. Run "sanad backfill --from ${period.from} --to ${period.to} --details all", and export again.`,
    gaps.incomplete_orders > 0 &&
      `The VAT of ${gaps.incomplete_orders} orders is not known yet. Run "sanad backfill --from ${period.from} --to ${period.to} --details all", and export again.`,
    gaps.refunds_without_amount > 0 &&
      `Salla gave no amount for ${gaps.refunds_without_amount} refunds. Record each with "sanad refund --paid", and export again.`,
    gaps.refunds_set_aside > 0 &&
      `${gaps.refunds_set_aside} refunds are set aside, and left out. "sanad status" names them.`,
  ]);
}
