import { Module } from '@nestjs/common';
import { FeedModule } from './feed/feed.module';
import { WebhooksModule } from './webhooks/webhooks.module';

@Module({ imports: [FeedModule, WebhooksModule] })
export class EgressModule {}
