import { Module } from '@nestjs/common';
import { StoresModule } from '../stores/stores.module';
import { AccountsController } from './accounts.controller';

@Module({ imports: [StoresModule], controllers: [AccountsController] })
export class JournalModule {}
