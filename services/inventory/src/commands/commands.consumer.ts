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
import { OrderStocks } from '../orders/order-stock.service';
import { handleRelocationCommands } from '../relocations/relocation-commands';
import { handleReservationCommands } from '../reservations/reservation-commands';
import { StockBatches } from '../stock/stock-batches';
import { senderOf, StoreCopies } from '../stock/store-copies';

/** In the order of the stores' ids, which is the order in which their locks must be taken. */
function byValidStore<R extends TopicRecord>(messages: Message<R>[]): [string, Message<R>[]][] {
  if (messages.some(({ body }) => !ID.test(body.store_id))) throw new Error('store_id is not an id');
  return byStore(messages);
}

@Controller()
export class InventoryConsumer {
  constructor(
    private readonly batches: StockBatches,
    private readonly orders: OrderStocks,
    private readonly copies: StoreCopies,
  ) {}

  /** A reservation's steps make sense only after its basket, so they wait behind its dead letter. */
  @Consumes(inventoryCommands, { ordered: true })
  async handleCommands(
    @Payload() messages: Message<InventoryCommand>[],
    @Ctx() work: UnitOfWork,
  ): Promise<void> {
    for (const [storeId, ofStore] of byValidStore(messages)) {
      const commands = ofStore.map((message) => ({ body: message.body, by: senderOf(message) }));
      await this.batches.open(work, storeId, async (batch) => {
        const words = commands.flatMap(({ body: { type, order_id, order }, by }) =>
          type === 'order.stock' && order_id && order ? { order_id, claim: order, cause: by.cause } : [],
        );
        // An order's report must find the reservation that this same batch makes or claims.
        const coming = new Set(
          commands.flatMap(({ body: { type, order_id } }) =>
            type === 'reservation.reserve' || type === 'reservation.claim' ? order_id : [],
          ),
        );
        await this.orders.applyOrderStock(
          batch,
          words.filter(({ order_id }) => !coming.has(order_id)),
        );
        await handleRelocationCommands(batch, commands);
        await handleReservationCommands(batch, commands);
        await this.orders.applyOrderStock(
          batch,
          words.filter(({ order_id }) => coming.has(order_id)),
        );
      });
    }
  }

  @Consumes(storeEvents, { ordered: false })
  async copy(@Payload() messages: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    for (const [, events] of byValidStore(messages)) await this.copies.applyEvents(work, events);
  }
}
