import { Module } from '@nestjs/common';
import { SallaChannelModule } from '../channels/salla/salla-channel.module';
import { LifecycleModule } from '../lifecycle/lifecycle.module';
import { CommandPolicyController } from './command-policy.controller';
import { CommandsController } from './commands.controller';
import { DECLARED_COMMAND_CONTROLLERS } from './declared-commands.controller';
import { HandlingCommands } from './handling-commands';
import { OrderCommands } from './order-commands';

@Module({
  imports: [LifecycleModule, SallaChannelModule],
  controllers: [CommandsController, CommandPolicyController, ...DECLARED_COMMAND_CONTROLLERS],
  providers: [OrderCommands, HandlingCommands],
  exports: [OrderCommands],
})
export class CommandsModule {}
