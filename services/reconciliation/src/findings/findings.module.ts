import { Module } from '@nestjs/common';
import { EventsConsumer } from './events.consumer';
import { FindingsReader } from './findings-reader';

@Module({ controllers: [EventsConsumer], providers: [FindingsReader], exports: [FindingsReader] })
export class FindingsModule {}
