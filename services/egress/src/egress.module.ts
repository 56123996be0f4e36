import { Module } from '@nestjs/common';
import { FeedConsumer } from './feed/feed.consumer';
import { FeedController } from './feed/feed.controller';
import { DeliveriesController } from './webhooks/deliveries.controller';
import { Sender } from './webhooks/sender';
import { WebhooksController } from './webhooks/webhooks.controller';

@Module({
  controllers: [FeedConsumer, FeedController, WebhooksController, DeliveriesController],
  providers: [Sender],
})
export class EgressModule {}
