import { Module } from '@nestjs/common';
import { StoresModule } from '../stores/stores.module';
import { EntriesController } from './entries.controller';

@Module({ imports: [StoresModule], controllers: [EntriesController] })
export class EntriesModule {}
