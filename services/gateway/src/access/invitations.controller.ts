import { Body, Controller, Delete, Header, Param, Post, Req } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  bearerTokenOf,
  IsText,
  Problem,
  PublicRoute,
  RequirePermission,
  UuidPath,
  WithActor,
  Write,
  type WriteRequest,
} from '@sanad/http';
import type { FastifyRequest } from 'fastify';
import { randomBytes } from 'node:crypto';
import { DataSource, type EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { AccessService } from './access.service';
import { findActiveUser, findUser, insertKey, revokeKeysOf, type User } from './access.store';
import {
  deleteInvitationTo,
  findInvitation,
  INVITATION_DAYS,
  saveInvitation,
  type StoredInvitation,
} from './invitations.store';
import { issuersOfInvitationFrom } from './issuers';
import { hashOf, newSecret, storedFormOf } from './keyring';
import type { IssuedKey } from './keys.controller';
import { Sessions } from './sessions/sessions';

class AcceptInvitation {
  @IsText('What follows the # of the link') token!: string;
}

export interface Invitation {
  /** To follow the gateway's address. Null in a replay: invite the user again. */
  path: string | null;
  expires_at: Date;
}

async function requireInvitation(manager: EntityManager, token: string): Promise<StoredInvitation> {
  const invitation = await findInvitation(manager, hashOf(token));
  if (invitation) return invitation;
  throw Problem.of('invitation_ended');
}

@ApiTags('access')
@Controller('v1')
export class InvitationsController {
  constructor(
    private readonly database: DataSource,
    private readonly access: AccessService,
    private readonly sessions: Sessions,
  ) {}

  @ApiOperation({
    summary: 'Make a link with which a user gets a key that nobody else sees',
    description: `It works once, within ${INVITATION_DAYS} days, and replaces the user's earlier link.`,
  })
  @RequirePermission('access.manage')
  @Post('stores/:store/users/:id/invitation')
  @Header('cache-control', 'no-store')
  async invite(
    @Param() { store, id }: UuidPath,
    @Body() { actor = 'api' }: WithActor,
    @Write() request: WriteRequest,
  ): Promise<Invitation> {
    let path: string | null = null;
    const { expires_at } = await this.access.write(store, request, async (manager) => {
      const user = await findActiveUser(manager, store, id);
      const token = randomBytes(32).toString('base64url');
      // A browser does not send what follows a #, so the token is in no proxy's log.
      path = `/console/invitation#${token}`;
      return {
        expires_at: await saveInvitation(manager, {
          store_id: store,
          user_id: user.id,
          token_hash: hashOf(token),
          inviter_id: request.caller.id,
          invited_by: actor,
          issuers: issuersOfInvitationFrom(request.caller, user.id),
        }),
      };
    });
    return { path, expires_at };
  }

  @ApiOperation({ summary: "Withdraw a user's invitation. A repeat changes nothing" })
  @RequirePermission('access.manage')
  @Delete('stores/:store/users/:id/invitation')
  withdraw(@Param() { store, id }: UuidPath, @Write() request: WriteRequest): Promise<User> {
    return this.access.write(store, request, async (manager) => {
      await deleteInvitationTo(manager, store, id);
      return findUser(manager, store, id);
    });
  }

  @ApiOperation({
    summary: 'Accept an invitation, and get your key',
    description:
      'Only this reply has the `secret`. Your other keys are revoked, since others may have seen them.',
    security: [],
  })
  @PublicRoute()
  @Post('invitations/accept')
  @Header('cache-control', 'no-store')
  async accept(@Body() { token }: AcceptInvitation, @Req() request: FastifyRequest): Promise<IssuedKey> {
    const { store_id, user_id } = await requireInvitation(this.database.manager, token);
    const caller = await this.sessions.identifyRequest(bearerTokenOf(request), request);
    if (caller && caller.id !== user_id) throw Problem.of('signed_in_as_another', { name: caller.name });
    const secret = newSecret();
    const key = await this.access.withStoreLock(store_id, async (manager) => {
      // Again, since another request may have used it before this one had the lock.
      const { invited_by, issuers } = await requireInvitation(manager, token);
      const { name } = await findUser(manager, store_id, user_id);
      await deleteInvitationTo(manager, store_id, user_id);
      await revokeKeysOf(manager, store_id, user_id, name);
      const origin = { created_by: name, invited_by, issuers };
      return insertKey(manager, { store_id, id: uuidv7(), user_id, ...origin, ...storedFormOf(secret) });
    });
    return { ...key, secret };
  }
}
