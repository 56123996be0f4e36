import { Module } from '@nestjs/common';
import { CommonModule } from '../common/common.module';
import { CommandsConsumer } from './commands.consumer';
import { Reader } from './reader';

@Module({ imports: [CommonModule], controllers: [CommandsConsumer], providers: [Reader] })
export class ReadsModule {}
