import { ApiError, type CountView } from '@sanad/contracts/api';
import { countOf, readStockFile, refusalOfCount, type RowPlace, stockRows } from '@sanad/sheets';
import { type Answers, formatOf, writeTable } from '@sanad/tabular';
import { parseRangeEnd } from '@sanad/time';
import { writeFile } from 'node:fs/promises';
import { goesAhead } from '../agrees';
import { connectToStore } from '../api/connect';
import { printJson, printResult, printTable } from '../print';
import { printFileSummary, withAnswers } from './file-questions';
import { connectToStock, signed, type StockOptions } from './stock-client';

const NOTES = {
  changed: '',
  unchanged: '',
  new: 'new',
  implausible: 'implausible',
  compared: "Salla's; only compared",
  superseded: 'a later count or anchor stands',
  not_counted: 'it has no quantity',
  as_exported: 'as exported, so left alone; to count it, clear its "exported" cell',
};

function printDifferences(
  { counted, differences }: CountView,
  rowOf: (line: number) => string | number,
): void {
  if (differences.length > 0)
    printTable(
      ['ROW', 'ITEM', 'SKU', 'LOCATION', 'LEDGER', 'COUNTED', 'CHANGE', ''],
      differences.map(({ line, item, sku, location, expected, quantity, outcome, item_created }) => {
        const change = expected === null || outcome === 'as_exported' ? null : signed(quantity - expected);
        return [
          rowOf(line),
          item,
          sku,
          location,
          expected,
          quantity,
          change,
          item_created ? 'new item' : NOTES[outcome],
        ];
      }),
    );
  console.log(`${counted - differences.length} of ${counted} rows agree with the ledger.`);
}

function outcomeOf({ id, state, repeated, stock_moved, created_at }: CountView): string {
  if (state === 'compared')
    return "Nothing was changed: the store's stock_owner is salla, so a file is only compared.";
  if (state === 'held')
    return `Nothing was changed: count ${String(id)} is held for review. To apply it: sanad stock counts ${String(id)} --approve`;
  if (!repeated) return `Count ${String(id)} is ${state}.`;
  return `Nothing was changed: these rows were imported at ${created_at}${stock_moved ? ', and stock has moved since' : ''}. If they are a new count, add --as-of now.`;
}

const rowIn = ({ sheet, row }: RowPlace): string | number => (sheet === undefined ? row : `${sheet} ${row}`);

/** Reads the file, and asks Sanad what it would change. */
async function previewStock(file: string, options: StockOptions & Answers) {
  const { api, store, as_of } = await connectToStock(options);
  const { rows, summary } = await readStockFile(file, store.locations ?? [], { ...options, as_of });
  const { lines, reference } = countOf(rows, { location: options.location, as_of });
  const send = (time: string | undefined, preview?: true): Promise<CountView> =>
    api
      .call('POST /stock/counts', { query: { preview }, body: { lines, as_of: time, reference } })
      .catch((error: unknown) => {
        const { code, errors = [] } = (error instanceof ApiError && error.problem) || {};
        const messages = errors.map(({ message }) => message);
        throw messages.some((text) => /^lines\.\d/.test(text)) ? refusalOfCount(code, messages, rows) : error;
      });
  const preview = await send(as_of, true);
  // As of the preview, so that a sale made while a person reads it is allowed for.
  return { rows, summary, preview, apply: () => send(preview.as_of) };
}

/** Shows the differences first. Exits non-zero if the count is held for review, or may be a new one with old numbers. */
export async function importStock(file: string, options: StockOptions & Answers): Promise<void> {
  const { rows, summary, preview, apply } = await withAnswers(options, (answered) =>
    previewStock(file, answered),
  );
  if (!options.json) printFileSummary(summary);
  if (!options.json && !preview.repeated)
    printDifferences(preview, (line) => rowIn(rows[line] ?? { row: 0 }));
  const isChanged = !preview.repeated && preview.state !== 'compared';
  const isSent = isChanged && (await goesAhead(options));
  const count = isSent ? await apply() : preview;
  if (options.json) printJson({ ...count, file: summary });
  else if (isSent || !isChanged) console.log(outcomeOf(count));
  if (count.state === 'held' || count.stock_moved) process.exitCode = 1;
}

/** A day means its end, as it does to the API. */
function exportTime(as_of: string | undefined, zone: string, now: string): string {
  const end = as_of === undefined ? null : parseRangeEnd(as_of, zone);
  return end !== null && end <= now ? new Date(Date.parse(end) - 1).toISOString() : now;
}

export async function exportStock(file: string, options: StockOptions & { arabic?: boolean }): Promise<void> {
  const format = formatOf(file);
  const { api, store, as_of } = await connectToStock(options);
  const at = new Date().toISOString();
  const levels = await api.all('GET /stock', { query: { location: options.location, as_of } });
  const names = new Map(store.locations?.map(({ id, name }) => [id, name]));
  const rightToLeft = options.arabic ?? false;
  await writeFile(
    file,
    await writeTable(format, stockRows(levels, names, rightToLeft, exportTime(as_of, store.timezone, at)), {
      rightToLeft,
    }),
  );
  printResult({ file, rows: levels.length }, options, `Wrote ${levels.length} rows to ${file}.`);
}

export async function showCounts(
  id: string | undefined,
  options: StockOptions & { approve?: boolean; reject?: boolean },
): Promise<void> {
  const verdict = options.approve ? 'approve' : options.reject ? 'reject' : null;
  if (verdict && id === undefined) throw new Error('Say which count. "sanad stock counts" lists them');
  const { api } = await connectToStore(options);
  if (id === undefined) {
    const counts = await api.all('GET /stock/counts');
    if (options.json) printJson(counts);
    else
      printTable(
        ['ID', 'STATE', 'AS OF', 'LINES', 'ACTOR'],
        counts.map((count) => [count.id, count.state, count.as_of, count.counted, count.actor]),
      );
    return;
  }
  const count = await (verdict
    ? api.call('POST /stock/counts/{id}/{verdict}', { id, verdict, body: {} })
    : api.call('GET /stock/counts/{id}', { id }));
  if (!options.json) printDifferences(count, (line) => line + 1);
  printResult(count, options, outcomeOf(count));
}
