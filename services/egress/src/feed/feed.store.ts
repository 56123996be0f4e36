import { toCloudEvent, type TopicRecord } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import type { Message, UnitOfWork } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';

export async function markFeeds({ manager, restores }: UnitOfWork): Promise<void> {
  await manager.query('INSERT INTO feed_epochs SELECT store_id, $1, last_position FROM feeds', [
    restores.epoch,
  ]);
}

/** After a restore, other events take the lost ones' positions. A cursor among those goes back to where they begin. */
export async function positionSinceRestore(
  manager: EntityManager,
  storeId: string,
  cursor: { position: number; epoch: number },
): Promise<number> {
  const [{ position }] = await manager.query<[{ position: string }]>(
    `SELECT least($3::bigint, coalesce(min(begins_after), 0)) AS position FROM feed_epochs WHERE store_id = $1 AND epoch > $2::bigint`,
    [storeId, cursor.epoch, cursor.position],
  );
  return Number(position);
}

export async function appendToFeeds<R extends TopicRecord>(
  messages: Message<R>[],
  { manager }: UnitOfWork,
  feedFor = ({ storeId }: Message<R>): string => storeId,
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
    const { topic, value: record, headers } = message.record;
    return {
      store_id: feed,
      position,
      event: JSON.stringify(toCloudEvent(headers, undefined)),
      topic,
      record,
    };
  });
  const events = rowSet(
    { store_id: 'text', position: 'bigint', event: 'json', topic: 'text', record: 'bytea' },
    rows.reverse(),
  );
  await manager.query(`INSERT INTO feed_events (${events.names}) ${events.select}`, events.parameters);
}

/** Each of these feeds that has a webhook, and since when. */
export const findSubscribedFeeds = (
  manager: EntityManager,
  feeds: string[],
): Promise<{ feed: string; since: Date }[]> =>
  manager.query('SELECT feed, min(created_at) AS since FROM webhooks WHERE feed = ANY ($1) GROUP BY feed', [
    feeds,
  ]);
