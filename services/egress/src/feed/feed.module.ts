import { Module } from '@nestjs/common';
import { FeedConsumer } from './feed.consumer';
import { FeedController } from './feed.controller';

@Module({ controllers: [FeedConsumer, FeedController] })
export class FeedModule {}
