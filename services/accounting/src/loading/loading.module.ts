import { Module } from '@nestjs/common';
import { StoresModule } from '../stores/stores.module';
import { EventsConsumer } from './events.consumer';
import { OrderLoader } from './order-loader';

@Module({
  imports: [StoresModule],
  controllers: [EventsConsumer],
  providers: [OrderLoader],
  exports: [OrderLoader],
})
export class LoadingModule {}
