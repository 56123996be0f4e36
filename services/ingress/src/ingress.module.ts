import { Module } from '@nestjs/common';
import { SilenceModule } from './silence/silence.module';
import { WebhooksModule } from './webhooks/webhooks.module';

@Module({ imports: [WebhooksModule, SilenceModule], exports: [WebhooksModule] })
export class IngressModule {}
