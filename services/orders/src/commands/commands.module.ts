import { Module } from '@nestjs/common';
import { SallaChannelModule } from '../channels/salla/salla-channel.module';
import { LifecycleModule } from '../lifecycle/lifecycle.module';
import { CommandPolicyController } from './command-policy.controller';
import { CommandsController } from './commands.controller';
import { OrderCommands } from './order-commands';

@Module({
  imports: [LifecycleModule, SallaChannelModule],
  controllers: [CommandsController, CommandPolicyController],
  providers: [OrderCommands],
  exports: [OrderCommands],
})
export class CommandsModule {}
