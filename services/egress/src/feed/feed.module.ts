import { Module } from '@nestjs/common';
import { FeedDecoder } from './feed-decoder';
import { FeedConsumer } from './feed.consumer';
import { FeedController } from './feed.controller';

@Module({ controllers: [FeedConsumer, FeedController], providers: [FeedDecoder], exports: [FeedDecoder] })
export class FeedModule {}
