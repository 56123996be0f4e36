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
import { byStore, Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { Books } from './ledger/books';
import type { Author } from './ledger/ledger';
import { OrderStocks } from './orders/order-stocks';
import { obeyRelocations } from './relocations/relocation-commands';
import { obeyCommands } from './reservations/reservation-commands';
import { copyStore } from './store-copies/copy-store';

const SOURCE = /^[ -~]{1,200}$/;

function signedByStore<R extends TopicRecord>(
  messages: Message<R>[],
): [string, (Pick<Message<R>, 'body' | 'headers'> & { by: Author })[]][] {
  return byStore(messages).map(([storeId, its]) => {
    if (!ID.test(storeId)) throw new Error('store_id is not an id');
    const signed = its.map(({ body, headers, cause }) => ({
      body,
      headers,
      by: { actor: SOURCE.exec(headers.ce_source ?? '')?.[0] ?? 'command', cause },
    }));
    return [storeId, signed];
  });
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
    for (const [storeId, commands] of signedByStore(messages)) {
      await this.books.open(work, storeId, async (book) => {
        const words = commands.flatMap(({ body: { type, order_id, order }, by }) =>
          type === 'order.stock' && order_id && order ? { order_id, claim: order, cause: by.cause } : [],
        );
        // An order's word must find the reservation that this same batch makes or claims.
        const coming = new Set(
          commands.flatMap(({ body: { type, order_id } }) =>
            type === 'reservation.reserve' || type === 'reservation.claim' ? order_id : [],
          ),
        );
        await this.orders.hear(
          book,
          words.filter(({ order_id }) => !coming.has(order_id)),
        );
        await obeyRelocations(book, commands);
        await obeyCommands(book, commands);
        await this.orders.hear(
          book,
          words.filter(({ order_id }) => coming.has(order_id)),
        );
      });
    }
  }

  @Consumes(storeEvents, { ordered: false })
  async copy(@Payload() messages: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    for (const [storeId, events] of signedByStore(messages)) {
      for (const { body, headers, by } of events) {
        const { store, aggregate_version } = body;
        // One from before a restore would end the pause, and a newer one is on its way.
        if (store && !work.restores.isSuperseded(headers))
          await this.books.open(work, storeId, (book) => copyStore(book, store, aggregate_version, by));
      }
    }
  }
}
