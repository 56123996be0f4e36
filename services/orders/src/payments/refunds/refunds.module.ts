import { Module } from '@nestjs/common';
import { SallaChannelModule } from '../../channels/salla/salla-channel.module';
import { CommandsModule } from '../../commands/commands.module';
import { LifecycleModule } from '../../lifecycle/lifecycle.module';
import { Refunds } from './refunds';
import { RefundsController } from './refunds.controller';

@Module({
  imports: [LifecycleModule, SallaChannelModule, CommandsModule],
  controllers: [RefundsController],
  providers: [Refunds],
  exports: [Refunds],
})
export class RefundsModule {}
