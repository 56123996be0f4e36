import { Module } from '@nestjs/common';
import { DeliveriesController } from './deliveries.controller';
import { Sender } from './sender';
import { WebhooksController } from './webhooks.controller';

@Module({ controllers: [WebhooksController, DeliveriesController], providers: [Sender] })
export class WebhooksModule {}
