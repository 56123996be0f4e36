import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import {
  accountingEvents,
  inventoryEvents,
  orderEvents,
  shipmentEvents,
  storeEvents,
  type WarehouseCommand,
  warehouseCommands,
} from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { feedOf } from './feed.entities';
import { appendToFeeds, findSubscribedFeeds } from './feed.store';

const UNDECODED = { ordered: true, decodesLazily: true };

/** Copies the public events into each store's feed. */
@Controller()
export class FeedConsumer {
  @Consumes(orderEvents, UNDECODED)
  onOrderEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return appendToFeeds(messages, work);
  }

  @Consumes(storeEvents, UNDECODED)
  onStoreEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return appendToFeeds(messages, work);
  }

  @Consumes(inventoryEvents, UNDECODED)
  onInventoryEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return appendToFeeds(messages, work);
  }

  @Consumes(shipmentEvents, UNDECODED)
  onShipmentEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return appendToFeeds(messages, work);
  }

  @Consumes(accountingEvents, UNDECODED)
  onAccountingEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return appendToFeeds(messages, work);
  }

  /** They hold customers' details, so only those that a webhook is waiting for are kept. */
  @Consumes(warehouseCommands, { ordered: true })
  async onWarehouseCommands(
    @Payload() messages: Message<WarehouseCommand>[],
    @Ctx() work: UnitOfWork,
  ): Promise<void> {
    const feedFor = ({ body }: Message<WarehouseCommand>): string => feedOf(body.store_id, body.location);
    const wanted = await findSubscribedFeeds(work.manager, messages.map(feedFor));
    const isWanted = (message: Message<WarehouseCommand>): boolean =>
      wanted.some(
        ({ feed, since }) => feed === feedFor(message) && since <= new Date(message.headers.ce_time ?? ''),
      );
    if (wanted.length > 0) await appendToFeeds(messages.filter(isWanted), work, feedFor);
  }
}
