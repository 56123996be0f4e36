import { Injectable } from '@nestjs/common';
import type { CodView } from '@sanad/extracts';
import type { Caller, Page, PageQuery } from '@sanad/http';
import type { Cell, Sheet } from '@sanad/tabular';
import { monthOf } from '@sanad/time';
import { DataSource } from 'typeorm';
import { totalsWithoutVat } from '../closing/unresolved.store';
import {
  type BookEntry,
  DOCUMENT_TYPES,
  documentsAfter,
  entryIn,
  isDocument,
  SETTLEMENT_TYPES,
} from '../entries/entries.store';
import { pageOfEntries } from '../entries/entry-pages';
import type { Period } from '../entries/period';
import type { StoreCopy } from '../stores/store-copies.store';
import { VatSums } from '../vat/vat-report';
import { negatedTotal, vatTotalsOf } from '../vat/vat-totals';
import { readVatTotals } from '../vat/vat-totals.store';
import { accountsByMonth } from './accounts.store';
import { BookedLists } from './booked-lists';
import { batchesOf } from './cells';
import { JOURNAL_COLUMNS, type JournalRow, LINE_COLUMNS, type LineRow } from './entry-columns';
import { postingsOf } from './journal';
import { codColumns, orderColumns, REFUND_COLUMNS } from './order-columns';
import { vatRows } from './vat-sheet';

export const SHEET_NAMES = ['Orders', 'Refunds', 'VAT', 'COD', 'Lines', 'Journal'] as const;

/** The most that the orders service gives at once. */
const ORDERS_PER_PAGE = 200;
const ENTRIES_PER_PAGE = 500;

/** Each page is asked for while the one before it is being written. */
async function* pagesOf<Row>(
  read: (query: PageQuery) => Promise<Page<Row>>,
  limit: number,
): AsyncGenerator<Row[]> {
  let next: Promise<Page<Row>> | null = read({ limit });
  while (next) {
    const page: Page<Row> = await next;
    next = page.next_cursor === null ? null : read({ limit, cursor: page.next_cursor });
    // It fails the export when it is awaited, and must not count as unhandled before then.
    next?.catch(() => undefined);
    yield page.data;
  }
}

/** Whole days, and the entries up to one position, so that the sheets agree with each other. */
export type ExportScope = Pick<Period, 'from' | 'to'> & { through: string };

/** A period's books as sheets. Each is read a page at a time, so a month of any size takes the same memory. */
@Injectable()
export class Sheets {
  constructor(
    private readonly database: DataSource,
    private readonly lists: BookedLists,
  ) {}

  of({ id, calendar }: StoreCopy, scope: ExportScope, caller: Caller): Sheet[] {
    const { lists } = this;
    const days = { from: scope.from, to: scope.to };
    const orders = () => pagesOf((page) => lists.orders(id, { ...days, ...page }, caller), ORDERS_PER_PAGE);
    const refunds = () => pagesOf((page) => lists.refunds(id, scope, page, caller), ENTRIES_PER_PAGE);
    const cod = () =>
      pagesOf((page) => lists.fromOrders<CodView>(id, 'cod', { ...days, ...page }, caller), ORDERS_PER_PAGE);
    const batches: Record<(typeof SHEET_NAMES)[number], Sheet['batches']> = {
      Orders: () => batchesOf(orderColumns(calendar), orders()),
      Refunds: () => batchesOf(REFUND_COLUMNS, refunds()),
      VAT: () => this.vat(id, scope),
      COD: () => batchesOf(codColumns(calendar), cod()),
      Lines: () => batchesOf(LINE_COLUMNS, this.lines(id, scope)),
      Journal: () => batchesOf(JOURNAL_COLUMNS, this.journal(id, scope)),
    };
    return SHEET_NAMES.map((name) => ({ name, batches: batches[name] }));
  }

  private async *vat(storeId: string, scope: ExportScope): AsyncGenerator<Cell[][]> {
    yield await this.database.transaction('REPEATABLE READ', async (manager) => {
      const totals = await readVatTotals(manager, storeId, scope);
      const postedSince = vatTotalsOf(await documentsAfter(manager, storeId, scope, scope.through));
      return vatRows(
        new VatSums([...totals, ...postedSince.map(negatedTotal)]),
        await totalsWithoutVat(manager, storeId, scope),
      );
    });
  }

  private async *entries(storeId: string, scope: ExportScope, types: string[]): AsyncGenerator<BookEntry[]> {
    const read = (page: PageQuery) =>
      pageOfEntries(this.database.manager, storeId, { ...scope, types }, page);
    for await (const rows of pagesOf(read, ENTRIES_PER_PAGE)) yield rows.map(entryIn);
  }

  private async *lines(storeId: string, scope: ExportScope): AsyncGenerator<LineRow[]> {
    for await (const entries of this.entries(storeId, scope, DOCUMENT_TYPES))
      yield entries
        .filter(isDocument)
        .flatMap((document) => document.lines.map((line) => ({ document, line })));
  }

  private async *journal(storeId: string, scope: ExportScope): AsyncGenerator<JournalRow[]> {
    const codesOf = await accountsByMonth(this.database.manager, storeId);
    for await (const entries of this.entries(storeId, scope, [...DOCUMENT_TYPES, ...SETTLEMENT_TYPES]))
      yield entries.flatMap((entry) => {
        const [codes, { currency }] = [
          codesOf(monthOf(entry.date)),
          isDocument(entry) ? entry.gross : entry.amount,
        ];
        return postingsOf(entry).map((posting) => ({
          entry,
          currency,
          posting,
          code: codes[posting.account],
        }));
      });
  }
}
