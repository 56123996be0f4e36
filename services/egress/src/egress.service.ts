import type { ServiceDefinition } from '@sanad/service';
import { CreateFeed1798675200100, FEED_RETENTION } from './feed-schema';
import { FeedConsumer } from './feed.consumer';
import { FeedController } from './feed.controller';
import { Feed, FeedEvent } from './feed.entities';

export function egressService(): ServiceDefinition {
  return {
    name: 'egress',
    entities: [Feed, FeedEvent],
    migrations: [CreateFeed1798675200100],
    retention: [FEED_RETENTION],
    controllers: [FeedConsumer, FeedController],
    providers: [],
  };
}
