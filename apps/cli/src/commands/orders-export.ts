import type { PeriodReview } from '@sanad/contracts/api';
import { formatOf } from '@sanad/tabular';
import { messageOf } from '@sanad/telemetry/message-of';
import { type Day, dayAt } from '@sanad/time';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { connectToStore, type StoreClient, type StoreOptions, type StoreQuery } from '../api/connect';
import { printJson, printLines } from '../print';
import { openPrivateFile } from '../private-file';
import { periodOf, type PeriodOptions } from './books-period';
import { type UnresolvedKind, unresolvedLines, vatLines } from './books-text';

type ExportQuery = StoreQuery<'GET /books/export'>;

export interface ExportOptions extends StoreOptions, PeriodOptions {
  /** In seconds. */
  wait: number;
  journal: ExportQuery['journal'];
}

const CSV_SHEETS = ['orders', 'refunds', 'vat', 'cod', 'lines', 'journal'] as const;

/** The kinds that leave money out of the figures. */
const GAPS: UnresolvedKind[] = [
  'order_unread',
  'vat_unknown',
  'refund_amount_unknown',
  'payment_set_aside',
  'exchange_rate_unknown',
];

type Content = () => Promise<ReadableStream<Uint8Array>>;

async function download(content: Content, path: string): Promise<void> {
  const file = await openPrivateFile(path);
  await pipeline(await content(), file).catch((error: unknown) => {
    throw new Error(
      `The export broke off, so nothing was written: ${messageOf(error)}. Sanad's log may have the cause`,
    );
  });
}

/** All of them or none, so that a failure leaves no part of a month that looks whole. */
async function writeAll(files: [path: string, content: Content][]): Promise<void> {
  const partOf = (path: string): string => `${path}.${process.pid}.part`;
  try {
    // All at once, so that the database reads one while Sanad writes another.
    const outcomes = await Promise.allSettled(
      files.map(([path, content]) => download(content, partOf(path))),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    for (const [path] of files) await rename(partOf(path), path);
  } finally {
    for (const [path] of files) await rm(partOf(path), { force: true });
  }
}

/** Each request waits a while for the books to catch up. */
async function reviewWithin(
  api: StoreClient,
  query: { from: Day; to: Day },
  seconds: number,
): Promise<PeriodReview> {
  const deadline = performance.now() + seconds * 1000;
  let review = await api.call('GET /books/review', { query });
  while (!review.is_caught_up && performance.now() < deadline) {
    console.error('Waiting for the books to catch up with the orders…');
    review = await api.call('GET /books/review', { query });
  }
  return review;
}

/** Exits 1 if the figures are not whole. */
export async function exportOrders(file: string, options: ExportOptions): Promise<void> {
  const format = formatOf(file);
  const { api, store } = await connectToStore(options);
  const period = periodOf(options, dayAt(Date.now(), store.timezone));
  const review = await reviewWithin(api, period, options.wait);
  const { is_caught_up, lacks_history, unresolved, position: through } = review;
  const vat = await api.call('GET /books/vat', { query: period });
  const contentOf = (sheet?: ExportQuery['sheet']) => () =>
    api.download('GET /books/export', sheet ? 'csv' : 'spreadsheet', {
      query: { ...period, through, sheet, journal: options.journal },
    });
  const files: Parameters<typeof writeAll>[0] =
    format === 'xlsx'
      ? [[file, contentOf()]]
      : CSV_SHEETS.map((sheet, at) => [
          at === 0 ? file : file.replace(/\.csv$/i, `-${sheet}$&`),
          contentOf(sheet),
        ]);
  await writeAll(files);

  const paths = files.map(([name]) => name);
  if (!is_caught_up || lacks_history || unresolved.some(({ kind }) => GAPS.includes(kind)))
    process.exitCode = 1;
  if (options.json) {
    const count = (wanted: UnresolvedKind): number =>
      unresolved.find(({ kind }) => kind === wanted)?.count ?? 0;
    printJson({
      ...period,
      files: paths,
      is_caught_up,
      history_unread: lacks_history,
      incomplete_orders: vat.unknown_vat.count,
      refunds_without_amount: count('refund_amount_unknown'),
      refunds_set_aside: count('payment_set_aside'),
      unresolved,
    });
    return;
  }
  printLines([
    `Wrote ${period.from} to ${period.to}, by the clocks of ${store.timezone}, to ${paths.join(', ')}.`,
    ...vatLines(vat),
    !is_caught_up &&
      'The books have not caught up with the orders, so recent changes are missing. See "sanad status", and export again.',
    lacks_history &&
      `Orders from before the store was connected may be missing. Run "sanad backfill --from ${period.from} --to ${period.to} --details all", and export again.`,
    ...unresolvedLines(unresolved, period),
  ]);
}
