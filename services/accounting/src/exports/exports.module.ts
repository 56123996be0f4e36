import { Module } from '@nestjs/common';
import { ClosingModule } from '../closing/closing.module';
import { StoresModule } from '../stores/stores.module';
import { BookedLists } from './booked-lists';
import { ExportController } from './export.controller';
import { Sheets } from './sheets';

@Module({
  imports: [StoresModule, ClosingModule],
  controllers: [ExportController],
  providers: [BookedLists, Sheets],
})
export class ExportsModule {}
