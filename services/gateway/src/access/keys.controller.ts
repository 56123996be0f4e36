import { Body, Controller, Delete, Get, Header, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import {
  CurrentCaller,
  fromCursor,
  type Page,
  PageQuery,
  Problem,
  RequireAnyKey,
  RequirePermission,
  StorePath,
  toPage,
  UUID,
  UuidPath,
  WithActor,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { IssueKey } from './access-requests';
import { AccessService } from './access.service';
import {
  findActiveUser,
  findKey,
  hasInvitedKey,
  insertKey,
  type Key,
  listKeys,
  requireFreeName,
  revokeKey,
  verifyKey,
} from './access.store';
import { grantOf } from './grant';
import { deleteInvitationsFrom } from './invitations.store';
import { issuersOfKeyFrom, requireThirdPerson } from './issuers';
import { newSecret, storedFormOf } from './keyring';
import type { Grant } from './roles';

export type IssuedKey = Key & { secret: string | null };

@ApiTags('access')
@Controller('v1')
export class KeysController {
  constructor(
    private readonly database: DataSource,
    private readonly access: AccessService,
  ) {}

  @ApiOperation({ summary: 'Say whose this key is, and what it may do' })
  @RequireAnyKey()
  @Get('me')
  me(@CurrentCaller() caller: Caller): Caller {
    return caller;
  }

  @ApiOperation({
    summary: 'Issue a key to a user, or to a program with a name and a role',
    description:
      'Only this reply has the `secret`. In a replay it is null: revoke that key, and issue another.',
  })
  @RequirePermission('access.manage')
  @Post('stores/:store/keys')
  @Header('cache-control', 'no-store')
  async issue(
    @Param() { store }: StorePath,
    @Body() body: IssueKey,
    @Write() request: WriteRequest,
  ): Promise<IssuedKey> {
    const { user_id, name, actor = 'api' } = body;
    const grant = await this.programsGrant(store, body);
    const [id, secret] = [uuidv7(), newSecret()];
    const key = await this.access.write(store, request, async (manager) => {
      const user = user_id === undefined ? null : await findActiveUser(manager, store, user_id);
      if (user && user.id !== request.caller.id && (await hasInvitedKey(manager, store, user.id)))
        throw Problem.of('user_has_own_key', { name: user.name });
      if (name !== undefined) await requireFreeName(manager, store, name, 'program');
      const origin = { created_by: actor, issuers: issuersOfKeyFrom(request.caller, user?.id ?? id) };
      return insertKey(manager, {
        store_id: store,
        id,
        user_id,
        name,
        ...grant,
        ...origin,
        ...storedFormOf(secret),
      });
    });
    return { ...key, secret: key.id === id ? secret : null };
  }

  @ApiOperation({ summary: "List a store's keys, revoked ones too, oldest first" })
  @RequirePermission('access.manage')
  @Get('stores/:store/keys')
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<Key>> {
    const keys = await listKeys(this.database.manager, store, fromCursor(cursor, UUID), limit);
    return toPage(keys, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: 'Revoke a key. A repeat changes nothing' })
  @RequirePermission('access.manage')
  @Delete('stores/:store/keys/:id')
  revoke(
    @Param() { store, id }: UuidPath,
    @Body() { actor = 'api' }: WithActor,
    @Write() request: WriteRequest,
  ): Promise<Key> {
    return this.access.write(store, request, async (manager) => {
      const key = await findKey(manager, store, id);
      if (key.revoked_at) return key;
      await revokeKey(manager, store, id, actor);
      await deleteInvitationsFrom(manager, store, key.user_id ?? key.id);
      return findKey(manager, store, id);
    });
  }

  @ApiOperation({
    summary: 'Confirm that an invited key is in the hands of the person it names. A repeat changes nothing',
    description: "Its holder and their inviter can then approve each other's refunds.",
  })
  @RequirePermission('access.manage')
  @Post('stores/:store/keys/:id/verify')
  @HttpCode(200)
  verify(
    @Param() { store, id }: UuidPath,
    @Body() { actor = 'api' }: WithActor,
    @Write() request: WriteRequest,
  ): Promise<Key> {
    return this.access.write(store, request, async (manager) => {
      const key = await findKey(manager, store, id);
      if (key.invited_by === null)
        throw Problem.of('key_not_invited', { issuer: key.created_by, name: key.name });
      if (key.issuers.length === 0) return key;
      requireThirdPerson(request.caller, key);
      return verifyKey(manager, key, actor);
    });
  }

  /** Null for a user's key. */
  private async programsGrant(store: string, body: Readonly<IssueKey>): Promise<Grant | null> {
    const { user_id, name, role } = body;
    if (user_id !== undefined) {
      const own = (['name', 'role', 'locations', 'sources', 'providers', 'systems'] as const).find(
        (field) => body[field] !== undefined,
      );
      if (own) throw Problem.of('user_key_has_no_grant', { field: own });
      return null;
    }
    if (name === undefined) throw Problem.of('key_needs_holder', { field: 'name' });
    if (role === undefined) throw Problem.of('key_needs_role', { field: 'role' });
    return grantOf({ ...body, role }, await this.access.store(store));
  }
}
