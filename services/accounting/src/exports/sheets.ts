import { Injectable } from '@nestjs/common';
import type { Caller } from '@sanad/access';
import type { OrderLabels } from '@sanad/extracts';
import type { Page, PageQuery } from '@sanad/http';
import type { Cell, Sheet } from '@sanad/tabular';
import { DataSource } from 'typeorm';
import { DOCUMENT_TYPES, entriesAfter, SETTLEMENT_TYPES } from '../entries/entries.store';
import { pageOfEntries } from '../entries/entry-pages';
import type { Period } from '../entries/period';
import { type BookEntry, entryIn, isDocument } from '../entries/stored-entry';
import { totalsWithoutVat } from '../entries/unresolved.store';
import { accountsByDay } from '../journal/accounts.store';
import { journalTotalsOf } from '../journal/journal-totals';
import { readJournalTotals } from '../journal/journal-totals.store';
import { summariesOf } from '../posting/order-books.store';
import type { StoreCopy } from '../stores/store-copies.store';
import { VatSums } from '../vat/vat-report';
import { vatTotalsOf, withoutTotals } from '../vat/vat-totals';
import { readVatTotals } from '../vat/vat-totals.store';
import { BookedLists } from './booked-lists';
import { batchesOf } from './cells';
import { journalColumns, type JournalRow, rowOfTotal, rowsOfEntry } from './journal-rows';
import { LINE_COLUMNS, type LineRow } from './line-columns';
import { codColumns, orderColumns, type OrderRow, REFUND_COLUMNS } from './order-columns';
import { vatRows } from './vat-sheet';

export const SHEET_NAMES = ['Orders', 'Refunds', 'VAT', 'COD', 'Lines', 'Journal'] as const;

export const JOURNAL_DETAILS = ['day', 'document'] as const;

const ROWS_PER_PAGE = 1_000;

/** Each page is asked for while the one before it is being written. */
async function* pagesOf<Row>(read: (query: PageQuery) => Promise<Page<Row>>): AsyncGenerator<Row[]> {
  const limit = ROWS_PER_PAGE;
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
export type ExportScope = Pick<Period, 'from' | 'to'> & {
  through: string;
  journal: (typeof JOURNAL_DETAILS)[number];
};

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
    const queryFor = ({ cursor, limit }: PageQuery) => ({ ...days, cursor, limit });
    const labels = () => pagesOf((page) => lists.fromOrders(id, 'exports/labels', queryFor(page), caller));
    const cod = () => pagesOf((page) => lists.fromOrders(id, 'cod', queryFor(page), caller));
    const refunds = () => pagesOf((page) => lists.refunds(id, scope, page, caller));
    const batches: Record<(typeof SHEET_NAMES)[number], Sheet['batches']> = {
      Orders: () => batchesOf(orderColumns(calendar), this.orders(id, labels())),
      Refunds: () => batchesOf(REFUND_COLUMNS, refunds()),
      VAT: () => this.vat(id, scope),
      COD: () => batchesOf(codColumns(calendar), cod()),
      Lines: () => batchesOf(LINE_COLUMNS, this.lines(id, scope)),
      Journal: () => this.journal(id, scope),
    };
    return SHEET_NAMES.map((name) => ({ name, batches: batches[name] }));
  }

  /** An order that the books have yet to receive is left out, as its documents are. */
  private async *orders(storeId: string, pages: AsyncIterable<OrderLabels[]>): AsyncGenerator<OrderRow[]> {
    for await (const page of pages) {
      const summaries = await summariesOf(
        this.database.manager,
        storeId,
        page.map(({ id }) => id),
      );
      yield page.flatMap((labels, at) => {
        const summary = summaries[at];
        return summary ? { labels, summary } : [];
      });
    }
  }

  private async *vat(storeId: string, scope: ExportScope): AsyncGenerator<Cell[][]> {
    yield await this.database.transaction('REPEATABLE READ', async (manager) => {
      const totals = await readVatTotals(manager, storeId, scope);
      const postedSince = vatTotalsOf(
        (await entriesAfter(manager, storeId, scope, scope.through)).filter(isDocument),
      );
      return vatRows(
        new VatSums(withoutTotals(totals, postedSince)),
        await totalsWithoutVat(manager, storeId, scope),
      );
    });
  }

  private async *entries(storeId: string, scope: ExportScope, types: string[]): AsyncGenerator<BookEntry[]> {
    const read = (page: PageQuery) =>
      pageOfEntries(this.database.manager, storeId, { ...scope, types }, page);
    for await (const rows of pagesOf(read)) yield rows.map(entryIn);
  }

  private async *lines(storeId: string, scope: ExportScope): AsyncGenerator<LineRow[]> {
    for await (const entries of this.entries(storeId, scope, DOCUMENT_TYPES))
      yield entries
        .filter(isDocument)
        .flatMap((document) => document.lines.map((line) => ({ document, line })));
  }

  private async *journal(storeId: string, scope: ExportScope): AsyncGenerator<Cell[][]> {
    const columns = journalColumns(await accountsByDay(this.database.manager, storeId));
    yield* batchesOf(
      columns,
      scope.journal === 'day' ? this.journalByDay(storeId, scope) : this.journalByDocument(storeId, scope),
    );
  }

  private async *journalByDay(storeId: string, scope: ExportScope): AsyncGenerator<JournalRow[]> {
    const totals = await this.database.transaction('REPEATABLE READ', async (manager) => {
      const postedSince = await entriesAfter(manager, storeId, scope, scope.through);
      return readJournalTotals(manager, storeId, scope, journalTotalsOf(postedSince));
    });
    yield totals.map(rowOfTotal);
  }

  private async *journalByDocument(storeId: string, scope: ExportScope): AsyncGenerator<JournalRow[]> {
    for await (const entries of this.entries(storeId, scope, [...DOCUMENT_TYPES, ...SETTLEMENT_TYPES]))
      yield entries.flatMap(rowsOfEntry);
  }
}
