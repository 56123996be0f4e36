import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import {
  accountingEvents,
  inventoryEvents,
  orderEvents,
  shipmentEvents,
  storeEvents,
  toCloudEvent,
  type TopicRecord,
  type WarehouseCommand,
  warehouseCommands,
} from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { feedOf } from './feed.entities';

/** Copies the public events into each store's feed. */
@Controller()
export class FeedConsumer {
  @Consumes(orderEvents, { ordered: true })
  onOrderEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return append(messages, work);
  }

  @Consumes(storeEvents, { ordered: true })
  onStoreEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return append(messages, work);
  }

  @Consumes(inventoryEvents, { ordered: true })
  onInventoryEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return append(messages, work);
  }

  @Consumes(shipmentEvents, { ordered: true })
  onShipmentEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return append(messages, work);
  }

  @Consumes(accountingEvents, { ordered: true })
  onAccountingEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return append(messages, work);
  }

  /** They hold customers' details, so only those that a webhook is waiting for are kept. */
  @Consumes(warehouseCommands, { ordered: true })
  async onWarehouseCommands(
    @Payload() messages: Message<WarehouseCommand>[],
    @Ctx() work: UnitOfWork,
  ): Promise<void> {
    const feedFor = ({ body }: Message<WarehouseCommand>): string => feedOf(body.store_id, body.location);
    const wanted = await work.manager.query<{ feed: string; since: Date }[]>(
      'SELECT feed, min(created_at) AS since FROM webhooks WHERE feed = ANY ($1) GROUP BY feed',
      [messages.map(feedFor)],
    );
    const isWanted = (message: Message<WarehouseCommand>): boolean =>
      wanted.some(
        ({ feed, since }) => feed === feedFor(message) && since <= new Date(message.headers.ce_time ?? ''),
      );
    if (wanted.length > 0) await append(messages.filter(isWanted), work, feedFor);
  }
}

async function append<R extends TopicRecord>(
  messages: Message<R>[],
  { manager }: UnitOfWork,
  feedFor = ({ body }: Message<R>): string => body.store_id,
): Promise<void> {
  // A store's counter stays locked until commit, so positions become visible in order and no cursor skips one.
  const feeds = await manager.query<{ store_id: string; last_position: string }[]>(
    `INSERT INTO feeds (store_id, last_position)
     SELECT store_id, count(*) FROM unnest($1::text[]) AS store_id GROUP BY store_id ORDER BY store_id
     ON CONFLICT (store_id) DO UPDATE SET last_position = feeds.last_position + excluded.last_position
     RETURNING store_id, last_position`,
    [messages.map(feedFor)],
  );
  // Each counter now holds its feed's last position, so the batch is numbered from its end.
  const unused = new Map(feeds.map((feed) => [feed.store_id, Number(feed.last_position)]));
  const rows = messages.toReversed().map((message) => {
    const feed = feedFor(message);
    const position = unused.get(feed) ?? 0;
    unused.set(feed, position - 1);
    return { store_id: feed, position, event: JSON.stringify(toCloudEvent(message.headers, message.body)) };
  });
  const events = rowSet({ store_id: 'text', position: 'bigint', event: 'json' }, rows.reverse());
  await manager.query(`INSERT INTO feed_events (${events.names}) ${events.select}`, events.parameters);
}
