import { Module } from '@nestjs/common';
import { AccessService } from './access.service';
import { InvitationsController } from './invitations.controller';
import { KeysController } from './keys.controller';
import { SessionsController } from './sessions/sessions.controller';
import { UpgradedKeys } from './upgraded-keys';
import { UsersController } from './users.controller';

@Module({
  controllers: [KeysController, UsersController, InvitationsController, SessionsController],
  providers: [AccessService, UpgradedKeys],
  exports: [UpgradedKeys],
})
export class AccessModule {}
