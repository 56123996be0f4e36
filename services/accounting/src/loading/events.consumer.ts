import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type OrderEvent, orderEvents, type StoreEvent, storeEvents } from '@sanad/contracts';
import { byStore, Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { forEachInSlices } from '@sanad/workers';
import { agreesWithTotals } from '../documents/order-facts';
import { PostingBatch } from '../posting/posting-batch';
import { setTimezone } from '../stores/store-copies.store';
import { OrderLoader } from './order-loader';
import { queueReads } from './reads.store';

/** Posts the event if it is the order's next. False if the order has to be read, because the books lack part of its past. */
function applyEvent(batch: PostingBatch, { body, cause }: Message<OrderEvent>): boolean {
  const { order_id, order, times, epoch, aggregate_version: version } = body;
  const stored = batch.booksOf(order_id);
  if (epoch < (stored.order_epoch ?? 0)) return true;
  // After a restore an order's versions may go back, and its journal may have lost entries.
  const isRestored = stored.order_epoch === null ? body.republished === true : epoch > stored.order_epoch;
  if (isRestored) batch.advance(stored, { order_version: 0, order_epoch: epoch });
  if (version <= stored.order_version) return true;
  // An earlier release's event has no times and no amounts.
  if (version > stored.order_version + 1 || (order && !times)) return false;
  batch.advance(stored, { order_version: version, order_epoch: epoch });
  if (!order || !times) return true;
  const journal = body.journal ?? [];
  batch.post(stored, { order, times, versionAt: body.occurred_at, journal, isWholeJournal: false }, cause);
  return !isRestored && agreesWithTotals(stored.books.facts, order);
}

@Controller()
export class EventsConsumer {
  constructor(private readonly loader: OrderLoader) {}

  @Consumes(orderEvents, { ordered: true })
  async onOrderEvents(@Payload() messages: Message<OrderEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    for (const [storeId, ofStore] of byStore(messages)) {
      const batch = await PostingBatch.open(
        work,
        storeId,
        ofStore.map(({ body }) => body.order_id),
      );
      const toRead = new Map<string, number>();
      await forEachInSlices(ofStore, (message) => {
        if (!applyEvent(batch, message)) toRead.set(message.body.order_id, message.body.aggregate_version);
      });
      await batch.save();
      await queueReads(work.manager, storeId, toRead);
      if (toRead.size > 0 || batch.store.load_after !== null) work.afterCommit(() => this.loader.wake());
    }
  }

  @Consumes(storeEvents, { ordered: true })
  async onStoreEvents(@Payload() messages: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    for (const [storeId, ofStore] of byStore(messages)) {
      const store = ofStore.findLast(({ body }) => body.store)?.body.store;
      if (store) await setTimezone(work.manager, storeId, store.timezone);
    }
    work.afterCommit(() => this.loader.wake());
  }
}
