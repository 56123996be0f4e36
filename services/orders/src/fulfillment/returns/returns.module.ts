import { Module } from '@nestjs/common';
import { CommandsModule } from '../../commands/commands.module';
import { LifecycleModule } from '../../lifecycle/lifecycle.module';
import { RefundsModule } from '../../payments/refunds/refunds.module';
import { ReturnsController } from './returns.controller';

@Module({
  imports: [LifecycleModule, CommandsModule, RefundsModule],
  controllers: [ReturnsController],
})
export class ReturnsModule {}
