import { Injectable } from '@nestjs/common';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { CurrentState, PagePublished } from '@sanad/service';
import { orderIdsAfter } from '../posting/order-books.store';
import { PostingBatch } from '../posting/posting-batch';
import { type EventPayload, publishEvent } from '../posting/publish';
import { listClosings } from './closings.store';

/** An order has two or three entries, so this is about one batch of events. */
const ORDERS_PER_PAGE = 100;

/** Publishes a store's entries and closings again, for a new consumer or after a restore. */
@Injectable()
export class CurrentBooks implements CurrentState {
  async publishPage(work: UnitOfWork, storeId: string, place: string, cause: Cause): Promise<PagePublished> {
    const orderIds = await orderIdsAfter(work.manager, storeId, place, ORDERS_PER_PAGE);
    const batch = await PostingBatch.open(work, storeId, orderIds);
    let published = 0;
    for (const stored of orderIds.map((id) => batch.booksOf(id))) {
      const payloads: EventPayload[] = [
        ...stored.books.documents.map((document) => ({ type: 'document.posted', document })),
        ...stored.books.settlements.map(({ settlement }) => ({ type: 'settlement.posted', settlement })),
      ];
      for (const payload of payloads) batch.publish(stored, { ...payload, republished: true }, cause);
      published += payloads.length;
    }
    await batch.save();
    const next = orderIds[ORDERS_PER_PAGE - 1] ?? null;
    const closings = next === null ? await listClosings(work.manager, storeId) : [];
    for (const closing of closings)
      publishEvent(work, storeId, { type: 'month.closed', closing, republished: true }, cause);
    return { published: published + closings.length, next };
  }
}
