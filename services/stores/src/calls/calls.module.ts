import { Module } from '@nestjs/common';
import { Budgets } from '../budget/budgets';
import { ConnectionModule } from '../connection/connection.module';
import { Attempts } from './attempts';
import { CallsController } from './calls.controller';
import { SallaCaller } from './salla-caller';

@Module({
  imports: [ConnectionModule],
  controllers: [CallsController],
  providers: [Budgets, SallaCaller, Attempts],
  exports: [SallaCaller, ConnectionModule],
})
export class CallsModule {}
