import { Module } from '@nestjs/common';
import { FeedModule } from '../feed/feed.module';
import { DeliveriesController } from './deliveries.controller';
import { Sender } from './sender';
import { WebhooksController } from './webhooks.controller';

@Module({
  imports: [FeedModule],
  controllers: [WebhooksController, DeliveriesController],
  providers: [Sender],
})
export class WebhooksModule {}
