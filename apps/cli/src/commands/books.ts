import type { ClosingView } from '@sanad/contracts/api';
import { dayAt, daysOf } from '@sanad/time';
import { goesAhead } from '../agrees';
import { connectToStore, type StoreOptions } from '../api/connect';
import { findOrderId } from '../api/find-order';
import { printJson, printLines, printSection, printTable } from '../print';
import { parseMonth, periodOf, type PeriodOptions } from './books-period';
import { unresolvedLines, vatLines } from './books-text';
import { moneyText } from './payments';

type BooksOptions = StoreOptions & PeriodOptions;

async function connectToBooks(options: BooksOptions) {
  const { api, store } = await connectToStore(options);
  return { api, period: () => periodOf(options, dayAt(Date.now(), store.timezone)) };
}

export async function showVat(options: BooksOptions): Promise<void> {
  const { api, period } = await connectToBooks(options);
  const report = await api.call('GET /books/vat', { query: period() });
  if (options.json) {
    printJson(report);
    return;
  }
  printTable(
    ['IN SAR', 'SALES', 'ADJUSTMENTS', 'VAT'],
    report.vat_return.map(({ category, sales, adjustments, vat }) => [
      category,
      sales.amount,
      adjustments.amount,
      vat.amount,
    ]),
  );
  printSection(
    ['CURRENCY', 'RATE', 'SALES', 'ADJUSTMENTS', 'NET', 'VAT', 'VAT IN SAR'],
    report.data.map(({ currency, rate, sales, adjustments, net, vat, in_sar }) => [
      ...[currency, rate],
      ...[sales.net, adjustments.net, net, vat].map(({ amount }) => amount),
      in_sar?.vat.amount ?? 'unknown',
    ]),
  );
  const { count } = report.unknown_vat;
  printLines([
    count > 0 &&
      `Orders that are left out, since their VAT is unknown: ${count}. "sanad books unresolved" lists them.`,
  ]);
}

export async function listDocuments(options: BooksOptions & { order?: string }): Promise<void> {
  const { api, period } = await connectToBooks(options);
  const isAllDays = options.order !== undefined && !(options.month ?? options.from ?? options.to);
  const documents = await api.all('GET /books/documents', {
    query: {
      ...(!isAllDays && period()),
      order_id: await findOrderId(api, options.order),
    },
  });
  if (options.json) {
    printJson(documents);
    return;
  }
  if (documents.length === 0) {
    console.log('No documents.');
    return;
  }
  printTable(
    ['DAY', 'DOCUMENT', 'TYPE', 'REASON', 'ORDER', 'GROSS', 'VAT', 'IN SALLA'],
    documents.map((document) => [
      document.date + (document.is_date_estimated ? ' (estimated)' : ''),
      ...[document.id, document.type, document.reason, document.order_reference],
      ...[moneyText(document.gross), document.vat.amount, document.salla_number],
    ]),
  );
}

export async function listUnresolved(options: BooksOptions): Promise<void> {
  const { api, period } = await connectToBooks(options);
  const unresolved = await api.all('GET /books/unresolved', { query: period() });
  if (options.json) {
    printJson(unresolved);
    return;
  }
  if (unresolved.length === 0) {
    console.log('Nothing is unresolved.');
    return;
  }
  printTable(
    ['KIND', 'DAY', 'ORDER', 'NUMBER', 'DETAIL'],
    unresolved.map(({ kind, day, order_id, order_reference, detail }) => [
      kind,
      day,
      order_id,
      order_reference,
      detail,
    ]),
  );
}

export async function closeMonth(
  typed: string,
  options: StoreOptions & { actor: string; yes?: boolean },
): Promise<void> {
  const month = parseMonth(typed);
  const { api } = await connectToStore(options);
  const period = daysOf(month);
  const close = (preview?: true): Promise<ClosingView> =>
    api.call('POST /books/closings', { query: { preview }, body: { month, actor: options.actor } });
  const preview = await close(true);
  if (options.json && !options.yes) printJson(preview);
  if (!options.json)
    printLines([
      ...vatLines(await api.call('GET /books/vat', { query: period })),
      ...unresolvedLines(preview.unresolved, period),
      !preview.refusal &&
        !preview.closed_at &&
        `Once ${month} is closed, these figures never change. It cannot be opened again.`,
    ]);
  if (preview.refusal) throw new Error(preview.refusal.detail);
  if (!preview.closed_at && !(await goesAhead(options))) return;
  const closing = await close();
  if (!options.json)
    printLines([`${month} was closed at ${closing.closed_at ?? ''} by ${closing.actor ?? ''}.`]);
  else if (options.yes) printJson(closing);
}

/** Each change is written as account=code. */
export async function showOrSetAccounts(changes: string[], options: StoreOptions): Promise<void> {
  const codes = changes.map((change): [string, string | null] => {
    const [, account, code] = /^(\w+)=(.*)$/.exec(change) ?? [];
    if (account === undefined)
      throw new Error(`Write "${change}" as an account and its code, such as sales=4000`);
    return [account, code === '' ? null : (code ?? null)];
  });
  const { api } = await connectToStore(options);
  const accounts = await (codes.length > 0
    ? api.call('PUT /books/accounts', { body: Object.fromEntries(codes) })
    : api.call('GET /books/accounts'));
  if (options.json) {
    printJson(accounts);
    return;
  }
  printTable(
    ['ACCOUNT', 'CODE'],
    Object.entries(accounts).filter(([name]) => name !== 'version'),
  );
}
