import { Module } from '@nestjs/common';
import { LifecycleModule } from '../../lifecycle/lifecycle.module';
import { JournalController } from './journal.controller';

@Module({
  imports: [LifecycleModule],
  controllers: [JournalController],
})
export class PaymentRecordsModule {}
