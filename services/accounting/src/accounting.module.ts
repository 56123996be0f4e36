import { Module } from '@nestjs/common';
import { AccountingMetrics } from './accounting-metrics';
import { EntriesModule } from './entries/entries.module';
import { ExportsModule } from './exports/exports.module';
import { JournalModule } from './journal/journal.module';
import { VatModule } from './vat/vat.module';

@Module({ imports: [EntriesModule, VatModule, JournalModule, ExportsModule], providers: [AccountingMetrics] })
export class AccountingModule {}
