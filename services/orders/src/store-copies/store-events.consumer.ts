import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type StoreEvent, storeEvents } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { OrderBook } from '../core/order-book';
import { lockStoreCopies, type OrderRef } from '../core/orders.store';

@Controller()
export class StoreEventsConsumer {
  /** The copy keeps the highest version, so these need not wait for each other. */
  @Consumes(storeEvents, { ordered: false })
  async copy(@Payload() messages: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    await lockStoreCopies(work.manager);
    for (const { body, cause } of messages) {
      const { store } = body;
      if (!store) continue;
      await work.manager.query(
        `INSERT INTO store_copies AS copy (id, version, timezone, connected_at) VALUES ($1, $2, $3, $4)
         ON CONFLICT (id) DO UPDATE SET version = $2, timezone = $3, connected_at = $4 WHERE copy.version < $2`,
        [store.id, body.aggregate_version, store.timezone, store.connected_at],
      );

      // An order placed after the store was connected may have overtaken this event.
      const overtakers = await work.manager.query<OrderRef[]>(
        `SELECT store_id, id AS order_id FROM orders
         WHERE store_id = $1 AND (listed_at >= $2 OR placed_at IS NULL) AND (snapshot ->> 'historical')::boolean`,
        [store.id, store.connected_at],
      );
      if (overtakers.length === 0) continue;
      const book = await OrderBook.open(work, overtakers);
      const testimony = {
        actor: 'stores',
        action: body.type,
        source: 'event',
        stamp: body.occurred_at,
        cause,
      };
      for (const ref of overtakers) book.restate(ref, testimony);
      await book.save();
    }
  }
}
