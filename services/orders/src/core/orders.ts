import { Inject, Injectable } from '@nestjs/common';
import type { Order } from '@sanad/contracts';
import type { UnitOfWork } from '@sanad/messaging';
import { OrderBook } from './order-book';
import { keyOf, type OrderRef } from './orders.store';
import type { Testimony } from './testimony';

/** An order whose journal, parcels or allocation have changed, and on whose word. */
export interface Touched extends OrderRef {
  testimony: Testimony;
}

/** A feature that knows what some orders are: Salla's, or the other channels'. */
export interface OrderSource {
  /** Revises those that are its own. The caller saves the book. */
  restate(book: OrderBook, touched: Touched[]): Promise<void>;
}

export const ORDER_SOURCES = Symbol('order sources');

/** How a feature has any order derived again, in its own transaction. */
@Injectable()
export class Orders {
  constructor(@Inject(ORDER_SOURCES) private readonly sources: OrderSource[]) {}

  /** Has each order derived again by the source that knows it, and saves the book. Of an order's testimonies, the last is used. */
  async restate(book: OrderBook, touched: Touched[]): Promise<void> {
    const once = [...new Map(touched.map((one) => [keyOf(one), one])).values()];
    for (const source of this.sources) await source.restate(book, once);
    await book.save();
  }

  /** For a request about one order, which stays locked while `decide` changes its account. */
  async change<T>(
    work: UnitOfWork,
    touched: Touched,
    decide: (book: OrderBook, order: Order) => T | Promise<T>,
  ): Promise<T> {
    const book = await OrderBook.open(work, [touched]);
    const result = await decide(book, book.mustHave(touched).snapshot);
    await this.restate(book, [touched]);
    return result;
  }
}

/** What a person or a program has asked for by API. */
export const byRequest = (
  { store, id }: { store: string; id: string },
  action: string,
  { actor = 'api', reason, cause }: Partial<Testimony> & Pick<Testimony, 'cause'>,
): Touched => ({
  store_id: store,
  order_id: id,
  testimony: { actor, action, reason, source: 'api', stamp: null, cause },
});
