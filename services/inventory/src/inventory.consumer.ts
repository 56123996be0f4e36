import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import {
  type InventoryCommand,
  inventoryCommands,
  type StoreEvent,
  storeEvents,
  type TopicRecord,
} from '@sanad/contracts';
import { ID } from '@sanad/http';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { Books } from './ledger/books';
import type { Author } from './ledger/ledger';
import { OrderStocks } from './orders/order-stocks';
import { obeyRelocations } from './relocations/relocation-commands';
import { obeyCommands } from './reservations/reservation-commands';
import { copyStore } from './store-copies/copy-store';

const SOURCE = /^[ -~]{1,200}$/;

/** In the order of their ids, which is the order to open them in. */
function byStore<R extends TopicRecord>(messages: Message<R>[]): [string, { body: R; by: Author }[]][] {
  const stores = new Map<string, { body: R; by: Author }[]>();
  for (const { body, headers, cause } of messages) {
    if (!ID.test(body.store_id)) throw new Error('store_id is not an id');
    const ofStore = stores.get(body.store_id) ?? [];
    ofStore.push({ body, by: { actor: SOURCE.exec(headers.ce_source ?? '')?.[0] ?? 'command', cause } });
    stores.set(body.store_id, ofStore);
  }
  return [...stores].sort(([a], [b]) => (a < b ? -1 : 1));
}

@Controller()
export class InventoryConsumer {
  constructor(
    private readonly books: Books,
    private readonly orders: OrderStocks,
  ) {}

  /** A reservation's steps make sense only after its basket, so they wait behind its dead letter. */
  @Consumes(inventoryCommands, { ordered: true })
  async obey(@Payload() messages: Message<InventoryCommand>[], @Ctx() work: UnitOfWork): Promise<void> {
    for (const [storeId, commands] of byStore(messages)) {
      await this.books.open(work, storeId, async (book) => {
        await this.orders.hear(
          book,
          commands.flatMap(({ body: { type, order_id, order }, by }) =>
            type === 'order.stock' && order_id && order ? { order_id, claim: order, cause: by.cause } : [],
          ),
        );
        await obeyRelocations(book, commands);
        await obeyCommands(book, commands);
      });
    }
  }

  @Consumes(storeEvents, { ordered: false })
  async copy(@Payload() messages: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    for (const [storeId, events] of byStore(messages)) {
      for (const { body, by } of events) {
        const { store, aggregate_version } = body;
        if (store)
          await this.books.open(work, storeId, (book) => copyStore(book, store, aggregate_version, by));
      }
    }
  }
}
