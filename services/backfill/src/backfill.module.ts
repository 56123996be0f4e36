import { Module } from '@nestjs/common';
import { ApiModule } from './api/api.module';
import { BackfillDeadLetters } from './observing/backfill-dead-letters';
import { ReadsModule } from './reads/reads.module';

@Module({
  imports: [ApiModule, ReadsModule],
  providers: [BackfillDeadLetters],
  exports: [BackfillDeadLetters],
})
export class BackfillModule {}
