import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type Store, type StoreEvent, storeEvents } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { OrderBook, type Testimony } from '../core/order-book';
import { lockStoreCopies, type OrderRef } from '../core/orders.store';
import { StoreCopy } from '../core/store-copy.entity';

@Controller()
export class StoreEventsConsumer {
  /** The copy keeps the highest version, so these need not wait for each other. */
  @Consumes(storeEvents, { ordered: false })
  async copy(@Payload() messages: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    await lockStoreCopies(work.manager);
    for (const { body, cause } of messages) {
      const { store } = body;
      if (!store) continue;
      const wasKnown = await work.manager.existsBy(StoreCopy, { id: store.id });
      const readable = (store.connection?.state ?? 'no_token') !== 'no_token';
      await work.manager.query(
        `INSERT INTO store_copies AS copy (id, version, timezone, connected_at, readable) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (id) DO UPDATE SET version = $2, timezone = $3, readable = $5 WHERE copy.version < $2`,
        [store.id, body.aggregate_version, store.timezone, store.connected_at, readable],
      );
      const testimony = {
        actor: 'stores',
        action: body.type,
        source: 'event',
        stamp: body.occurred_at,
        cause,
      };
      if (!wasKnown) await restateOvertakers(work, store, testimony);
    }
  }
}

/** An order placed after the store was connected may have overtaken the news of that. */
async function restateOvertakers(work: UnitOfWork, store: Store, testimony: Testimony): Promise<void> {
  const overtakers = await work.manager.query<OrderRef[]>(
    `SELECT store_id, id AS order_id FROM orders
     WHERE store_id = $1 AND (listed_at >= $2 OR placed_at IS NULL) AND (snapshot ->> 'historical')::boolean`,
    [store.id, store.connected_at],
  );
  if (overtakers.length === 0) return;
  const book = await OrderBook.open(work, overtakers);
  for (const ref of overtakers) book.restate(ref, testimony);
  await book.save();
}
