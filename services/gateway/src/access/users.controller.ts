import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  HOW_SETTINGS_SAVE,
  type Page,
  PageQuery,
  refuseChange,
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
import { AddUser, SetRole } from './access-requests';
import { AccessService } from './access.service';
import {
  findActiveUser,
  insertUser,
  listUsers,
  removeUser,
  requireFreeName,
  saveGrant,
  type User,
} from './access.store';
import { grantOf, reviseGrant } from './grant';
import { deleteInvitationsFrom, deleteInvitationTo } from './invitations.store';

@ApiTags('access')
@RequirePermission('access.manage')
@Controller('v1/stores/:store/users')
export class UsersController {
  constructor(
    private readonly database: DataSource,
    private readonly access: AccessService,
  ) {}

  @ApiOperation({ summary: 'Add a person, who can then be invited' })
  @Post()
  async add(
    @Param() { store }: StorePath,
    @Body() body: AddUser,
    @Write() request: WriteRequest,
  ): Promise<User> {
    const grant = grantOf(body, await this.access.store(store));
    return this.access.write(store, request, async (manager) => {
      await requireFreeName(manager, store, body.name, 'user');
      const { name, actor: created_by = 'api' } = body;
      return insertUser(manager, { store_id: store, id: uuidv7(), name, created_by, ...grant });
    });
  }

  @ApiOperation({ summary: "List a store's users, removed ones too, oldest first" })
  @Get()
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<User>> {
    const users = await listUsers(this.database.manager, store, fromCursor(cursor, UUID), limit);
    return toPage(users, limit, ({ id }) => id);
  }

  @ApiOperation({
    summary: "Update a user's role and its limits, for all of their keys",
    description: HOW_SETTINGS_SAVE,
  })
  @Put(':id/role')
  async setRole(
    @Param() { store, id }: UuidPath,
    @Body() body: SetRole,
    @Write() request: WriteRequest,
  ): Promise<User> {
    const known = await this.access.store(store);
    return this.access.write(store, request, async (manager) => {
      const user = await findActiveUser(manager, store, id);
      refuseChange('name', user.name, body.name);
      const { settings, version, isChanged } = reviseGrant(user, body, known);
      if (!isChanged) return user;
      if (settings.role !== 'admin') await deleteInvitationsFrom(manager, store, user.id);
      return saveGrant(manager, { ...user, ...settings, version }, body.actor ?? 'api');
    });
  }

  @ApiOperation({ summary: 'Remove a user, and revoke their keys. A repeat changes nothing' })
  @Delete(':id')
  remove(
    @Param() { store, id }: UuidPath,
    @Body() { actor = 'api' }: WithActor,
    @Write() request: WriteRequest,
  ): Promise<User> {
    return this.access.write(store, request, async (manager) => {
      const user = await removeUser(manager, store, id, actor);
      await deleteInvitationTo(manager, store, user.id);
      await deleteInvitationsFrom(manager, store, user.id);
      return { ...user, invited_until: null };
    });
  }
}
