import { Injectable } from '@nestjs/common';
import { BATCH_RECORDS, type Cause, type UnitOfWork } from '@sanad/messaging';
import type { CurrentState, PagePublished } from '@sanad/service';
import { OrderBook } from '../core/order-book';
import type { OrderRef } from '../core/orders.store';
import { byPolicy } from '../core/testimony';

@Injectable()
export class CurrentOrders implements CurrentState {
  async publishPage(work: UnitOfWork, storeId: string, place: string, cause: Cause): Promise<PagePublished> {
    const page = await work.manager.query<OrderRef[]>(
      `SELECT store_id, id AS order_id FROM orders WHERE store_id = $1 AND id > $2 ORDER BY id LIMIT ${BATCH_RECORDS}`,
      [storeId, place],
    );
    const book = await OrderBook.open(work, page);
    const testimony = byPolicy('retold.subscribers', cause);
    for (const ref of page) book.republish(ref, testimony);
    await book.save();
    return { published: page.length, next: page[BATCH_RECORDS - 1]?.order_id ?? null };
  }
}
