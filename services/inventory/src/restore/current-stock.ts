import { Injectable } from '@nestjs/common';
import { BATCH_RECORDS, type Cause, type UnitOfWork } from '@sanad/messaging';
import type { CurrentState, PagePublished } from '@sanad/service';
import { ITEMS } from '../catalogue/catalogue';
import { levelOf } from '../ledger/balance';
import type { Book } from '../ledger/book';
import { Books } from '../ledger/books';
import type { Author } from '../ledger/ledger';
import { RESERVATIONS } from '../reservations/reservations';
import { mirrors } from '../store-copies/store-copy';

/** Where republishing goes on from: every balance first, then every reservation, and then the intangible items. */
type Cursor =
  [part: 'balances', item: string, location: string] | [part: 'reservations' | 'items', id: string];

const FIRST: Cursor = ['balances', '', ''];

/** Publishes reservations as they stand, under new versions. `rest` is as in `StoreTable.select`. */
export async function republishReservations(book: Book, rest: string, parameter: string, cause: Cause) {
  const held = await RESERVATIONS.select(book.work.manager, book.storeId, rest, parameter);
  const raised = held.map((reservation) => ({ ...reservation, version: reservation.version + 1 }));
  for (const reservation of raised) {
    const { version: aggregate_version, order_id } = reservation;
    book.publish(
      'reservation.changed',
      { aggregate_version, order_id, reservation, republished: true },
      cause,
    );
  }
  await RESERVATIONS.upsert(book.work.manager, book.storeId, raised);
  return raised;
}

async function publishBalances(book: Book, after: string[], by: Author): Promise<[number, Cursor]> {
  const next = `AND (item, location) > ($2, $3) ORDER BY item, location LIMIT ${BATCH_RECORDS}`;
  const page = await book.balances(next, ...after);
  for (const balance of page) {
    book.ledger.touch(balance, by);
    const stock = levelOf(balance, mirrors(book.store, balance.item));
    const news = { aggregate_version: ++balance.version, stock, movements: [], republished: true };
    book.publish('stock.changed', news, by.cause);
  }
  const last = page[BATCH_RECORDS - 1];
  return [page.length, last ? ['balances', last.item, last.location] : ['reservations', '']];
}

async function publishReservations(book: Book, after: string, by: Author): Promise<[number, Cursor]> {
  const page = await republishReservations(
    book,
    `AND id > $2 ORDER BY id LIMIT ${BATCH_RECORDS}`,
    after,
    by.cause,
  );
  const last = page[BATCH_RECORDS - 1];
  return [page.length, last ? ['reservations', last.id] : ['items', '']];
}

async function publishItems(book: Book, after: string, by: Author): Promise<[number, Cursor | null]> {
  const next = `AND kind = 'intangible' AND item > $2 ORDER BY item LIMIT ${BATCH_RECORDS}`;
  const page = await ITEMS.select(book.work.manager, book.storeId, next, after);
  for (const item of page) book.publish('item.changed', { item, republished: true }, by.cause);
  const last = page[BATCH_RECORDS - 1];
  return [page.length, last ? ['items', last.item] : null];
}

@Injectable()
export class CurrentStock implements CurrentState {
  constructor(private readonly books: Books) {}

  publishPage(work: UnitOfWork, storeId: string, place: string, cause: Cause): Promise<PagePublished> {
    const [part, ...after] = place === '' ? FIRST : (JSON.parse(place) as Cursor);
    const by = { actor: 'inventory', cause };
    return this.books.open(work, storeId, async (book) => {
      const [published, next] =
        part === 'balances'
          ? await publishBalances(book, after, by)
          : await (part === 'items' ? publishItems : publishReservations)(book, after[0], by);
      return { published, next: next && JSON.stringify(next) };
    });
  }
}
