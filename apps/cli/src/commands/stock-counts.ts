import type { CountSummary, CountView, StockView } from '@sanad/inventory';
import { countOf, type FileLine, readStockFile, refuseFile, stockRows, withRowNumber } from '@sanad/sheets';
import { formatOf, writeTable } from '@sanad/tabular';
import { writeFile } from 'node:fs/promises';
import { goesAhead } from '../agrees';
import { ApiError } from '../api-client';
import { printJson, printTable } from '../print';
import { signed, stockClient, type StockOptions } from './stock-client';

const NOTES = {
  changed: '',
  unchanged: '',
  new: 'new',
  implausible: 'implausible',
  compared: "Salla's; only compared",
  superseded: 'a later count or anchor stands',
  not_counted: 'it has no quantity',
};

function printDifferences({ counted, differences }: CountView, rowOf: (line: number) => number): void {
  if (differences.length > 0)
    printTable(
      ['ROW', 'ITEM', 'SKU', 'LOCATION', 'LEDGER', 'COUNTED', 'CHANGE', ''],
      differences.map(({ line, item, sku, location, expected, quantity, outcome }) => {
        const change = expected === null ? null : signed(quantity - expected);
        return [rowOf(line), item, sku, location, expected, quantity, change, NOTES[outcome]];
      }),
    );
  console.log(`${counted - differences.length} of ${counted} rows agree with the ledger.`);
}

function outcomeOf({ id, state, repeated, created_at }: CountView): string {
  if (state === 'compared')
    return "Nothing was changed: the store's stock_owner is salla, so a file is only compared.";
  if (state === 'held')
    return `Nothing was changed: count ${String(id)} is held for review. To apply it: sanad stock counts ${String(id)} --approve`;
  if (!repeated) return `Count ${String(id)} is ${state}.`;
  return `Nothing was changed: these rows were imported at ${String(created_at)}. If they are a new count, add --as-of now.`;
}

function withRowNumbers(error: unknown, rows: FileLine[]): unknown {
  if (!(error instanceof ApiError && error.messages.some((message) => /^lines\.\d/.test(message))))
    return error;
  return refuseFile(error.messages.map((message) => withRowNumber(message, rows)));
}

/** Shows the differences first. Exits non-zero if the count is held for review. */
export async function importStock(file: string, options: StockOptions): Promise<void> {
  const rows = await readStockFile(file);
  const { api, path, as_of } = await stockClient(options);
  const { lines, reference } = countOf(rows, { location: options.location, as_of });
  const send = (query: string, time: string | Date | undefined): Promise<CountView> =>
    api
      .call<CountView>('POST', `${path}/counts${query}`, { lines, as_of: time, reference })
      .catch((error: unknown) => {
        throw withRowNumbers(error, rows);
      });

  let count = await send('?preview=true', as_of);
  if (!options.json && !count.repeated) printDifferences(count, (line) => rows[line]?.row ?? 0);
  const isNews = !count.repeated && count.state !== 'compared';
  const isSent = isNews && (await goesAhead(options));
  // As of the preview, so that a sale made while a person reads it is allowed for.
  if (isSent) count = await send('', count.as_of);
  if (options.json) printJson(count);
  else if (isSent || !isNews) console.log(outcomeOf(count));
  if (count.state === 'held') process.exitCode = 1;
}

export async function exportStock(file: string, options: StockOptions & { arabic?: boolean }): Promise<void> {
  const format = formatOf(file);
  const { api, store, path, as_of } = await stockClient(options);
  const levels = await api.all<StockView>(path, { location: options.location, as_of });
  const names = new Map(store.locations?.map(({ id, name }) => [id, name]));
  const rightToLeft = options.arabic ?? false;
  await writeFile(file, await writeTable(format, stockRows(levels, names, rightToLeft), { rightToLeft }));
  console.log(
    options.json ? JSON.stringify({ file, rows: levels.length }) : `Wrote ${levels.length} rows to ${file}.`,
  );
}

export async function showCounts(
  id: string | undefined,
  options: StockOptions & { approve?: boolean; reject?: boolean },
): Promise<void> {
  const verdict = options.approve ? '/approve' : options.reject ? '/reject' : '';
  if (verdict && id === undefined) throw new Error('Say which count. "sanad stock counts" lists them');
  const { api, path } = await stockClient(options);
  if (id === undefined) {
    const counts = await api.all<CountSummary>(`${path}/counts`);
    if (options.json) printJson(counts);
    else
      printTable(
        ['ID', 'STATE', 'AS OF', 'LINES', 'ACTOR'],
        counts.map((count) => [count.id, count.state, String(count.as_of), count.counted, count.actor]),
      );
    return;
  }
  const count = await api.call<CountView>(
    verdict ? 'POST' : 'GET',
    `${path}/counts/${id}${verdict}`,
    verdict ? {} : undefined,
  );
  if (!options.json) printDifferences(count, (line) => line + 1);
  console.log(options.json ? JSON.stringify(count) : outcomeOf(count));
}
