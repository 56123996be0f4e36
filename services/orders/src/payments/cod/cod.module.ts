import { Module } from '@nestjs/common';
import { LifecycleModule } from '../../lifecycle/lifecycle.module';
import { CodController } from './cod.controller';
import { Statements } from './statements';
import { StatementsController } from './statements.controller';

@Module({
  imports: [LifecycleModule],
  controllers: [CodController, StatementsController],
  providers: [Statements],
})
export class CodModule {}
