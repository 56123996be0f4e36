import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { inventoryEvents, orderEvents, shipmentEvents, storeEvents, toCloudEvent } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';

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
}

async function append(messages: Message[], { manager }: UnitOfWork): Promise<void> {
  // A store's counter stays locked until commit, so positions become visible in order and no cursor skips one.
  const feeds = await manager.query<{ store_id: string; last_position: string }[]>(
    `INSERT INTO feeds (store_id, last_position)
     SELECT store_id, count(*) FROM unnest($1::text[]) AS store_id GROUP BY store_id ORDER BY store_id
     ON CONFLICT (store_id) DO UPDATE SET last_position = feeds.last_position + excluded.last_position
     RETURNING store_id, last_position`,
    [messages.map(({ body }) => body.store_id)],
  );
  const unused = new Map(feeds.map((feed) => [feed.store_id, Number(feed.last_position)]));
  const rows = messages.toReversed().map(({ body, headers }) => {
    const position = unused.get(body.store_id) ?? 0;
    unused.set(body.store_id, position - 1);
    return { store_id: body.store_id, position, event: JSON.stringify(toCloudEvent(headers, body)) };
  });
  const events = rowSet({ store_id: 'text', position: 'bigint', event: 'json' }, rows.reverse());
  await manager.query(`INSERT INTO feed_events (${events.names}) ${events.select}`, events.parameters);
}
