import type { AccountingDocument, JournalEntry, Order } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { meter } from '@sanad/telemetry';
import { isDeepStrictEqual } from 'node:util';
import type { OrderUpdate } from '../documents/order-facts';
import { summaryOf } from '../documents/order-summary';
import { NO_BOOKS, postOrder } from '../documents/post-order';
import { insertEntries, saveLabels } from '../entries/entries.store';
import { type BookEntry, isDocument } from '../entries/stored-entry';
import { saveUnresolved, type UnresolvedChange } from '../entries/unresolved.store';
import { journalTotalsOf } from '../journal/journal-totals';
import { addJournalTotals } from '../journal/journal-totals.store';
import { lockStore, setInvoicingSince, type StoreCopy } from '../stores/store-copies.store';
import { vatTotalsOf } from '../vat/vat-totals';
import { addVatTotals } from '../vat/vat-totals.store';
import { loadBooks, saveBooks, type StoredBooks } from './order-books.store';
import { type EventPayload, publishEvent } from './publish';

/** Some of one store's orders in one transaction: load once, post in memory, save once. */
export class PostingBatch {
  private readonly changed = new Set<StoredBooks>();
  private readonly added: { body: BookEntry; source?: JournalEntry }[] = [];
  private readonly relabelled = new Map<string, AccountingDocument>();
  private readonly unresolved = new Map<string, UnresolvedChange>();
  private invoicingSince: string | null;

  private constructor(
    private readonly work: UnitOfWork,
    readonly store: StoreCopy,
    private readonly orders: Map<string, StoredBooks>,
  ) {
    this.invoicingSince = store.invoicing_since;
  }

  static async open(work: UnitOfWork, storeId: string, orderIds: string[]): Promise<PostingBatch> {
    const store = await lockStore(work.manager, storeId);
    const stored = await loadBooks(work.manager, storeId, orderIds);
    return new PostingBatch(work, store, new Map(stored.map((order) => [order.order_id, order])));
  }

  /** An order that is new to the books has version 0. */
  booksOf(order_id: string): StoredBooks {
    const blank = {
      order_id,
      order_version: 0,
      order_epoch: null,
      version: 0,
      summary: null,
      books: NO_BOOKS,
    };
    const stored = this.orders.get(order_id) ?? blank;
    this.orders.set(order_id, stored);
    return stored;
  }

  advance(stored: StoredBooks, place: Partial<Pick<StoredBooks, 'order_version' | 'order_epoch'>>): void {
    this.changed.add(Object.assign(stored, place));
  }

  post(stored: StoredBooks, change: OrderUpdate, cause: Cause): void {
    const before = stored.books;
    const after = postOrder(before, change, this.store.calendar);
    this.changed.add(Object.assign(stored, { books: after, summary: summaryOf(change.order, after) }));
    for (const [at, document] of after.documents.entries()) {
      const known = before.documents[at];
      if (document === known) continue;
      if (known) this.relabelled.set(document.id, document);
      else this.added.push({ body: document });
      this.publish(stored, { type: known ? 'document.updated' : 'document.posted', document }, cause);
    }
    for (const { settlement, entry } of after.settlements.slice(before.settlements.length)) {
      this.added.push({ body: settlement, source: entry });
      this.publish(stored, { type: 'settlement.posted', settlement }, cause);
    }
    if (!isDeepStrictEqual(before.unresolved, after.unresolved)) {
      const { before: first = before.unresolved } = this.unresolved.get(stored.order_id) ?? {};
      this.unresolved.set(stored.order_id, {
        order: change.order,
        before: first,
        after: after.unresolved,
        cause,
      });
    }
    this.noteInvoices(change.order);
  }

  publish(stored: StoredBooks, payload: EventPayload, cause: Cause): void {
    const place = { order_id: stored.order_id, books_version: ++stored.version };
    this.changed.add(stored);
    publishEvent(this.work, this.store.id, { ...payload, ...place }, cause);
  }

  async save(): Promise<void> {
    const { work, store, invoicingSince } = this;
    const { manager } = work;
    await saveBooks(manager, store.id, [...this.changed]);
    await insertEntries(manager, store.id, store.calendar, this.added);
    await saveLabels(manager, store.id, [...this.relabelled.values()]);
    const entries = this.added.map(({ body }) => body);
    await addVatTotals(manager, store.id, vatTotalsOf(entries.filter(isDocument)));
    await addJournalTotals(manager, store.id, journalTotalsOf(entries));
    await saveUnresolved(work, store.id, [...this.unresolved.values()]);
    if (invoicingSince !== null && invoicingSince !== store.invoicing_since)
      await setInvoicingSince(manager, store, invoicingSince);
    work.afterCommit(() => countPosted(store.id, entries));
  }

  private noteInvoices({ invoices }: Order): void {
    for (const { issued_at } of invoices ?? []) {
      const day = this.store.calendar.dayOf(issued_at ?? this.work.now);
      if (this.invoicingSince === null || day < this.invoicingSince) this.invoicingSince = day;
    }
  }
}

function countPosted(store: string, entries: BookEntry[]): void {
  if (entries.length === 0) return;
  const posted = meter().createCounter('sanad_book_entries_posted', {
    description:
      'Invoices, credit notes, payments, refunds and payouts, by type and by whether their own month was closed',
  });
  for (const { type, date, original_date } of entries)
    posted.add(1, { store, type, late: String(date !== original_date) });
}
