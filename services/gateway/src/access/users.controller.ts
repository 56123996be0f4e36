import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  Needs,
  type Page,
  PageQuery,
  Signed,
  StorePath,
  toPage,
  UUID,
  UuidPath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { AccessDesk } from './access-desk';
import { AddUser, SetRole } from './access-requests';
import { demandFreeName, demandPresent, findUser, type User } from './access.store';
import { grantOf } from './grant';

@ApiTags('access')
@Needs('access.manage')
@Controller('v1/stores/:store/users')
export class UsersController {
  constructor(
    private readonly database: DataSource,
    private readonly desk: AccessDesk,
  ) {}

  @ApiOperation({ summary: 'Add a person, who can then be given keys' })
  @Post()
  async add(
    @Param() { store }: StorePath,
    @Body() body: AddUser,
    @Write() request: WriteRequest,
  ): Promise<User> {
    const { role, locations, sources } = grantOf(body, await this.desk.store(store));
    return this.desk.write(store, request, async (manager) => {
      await demandFreeName(manager, store, body.name, 'user');
      const id = uuidv7();
      await manager.query(
        'INSERT INTO users (store_id, id, name, role, locations, sources, created_by) VALUES ($1, $2, $3, $4, $5, $6, $7)',
        [store, id, body.name, role, locations, sources, body.actor ?? 'api'],
      );
      return findUser(manager, store, id);
    });
  }

  @ApiOperation({ summary: "List a store's users, removed ones too, oldest first" })
  @Get()
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<User>> {
    const users = await this.database.query<User[]>(
      'SELECT * FROM users WHERE store_id = $1 AND ($2::uuid IS NULL OR id > $2) ORDER BY id LIMIT $3',
      [store, fromCursor(cursor, UUID), limit + 1],
    );
    return toPage(users, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: "Replace a user's role, locations and sources, for all of their keys" })
  @Put(':id/role')
  async setRole(
    @Param() { store, id }: UuidPath,
    @Body() body: SetRole,
    @Write() request: WriteRequest,
  ): Promise<User> {
    const { role, locations, sources } = grantOf(body, await this.desk.store(store));
    return this.desk.write(store, request, async (manager) => {
      await demandPresent(manager, store, id);
      await manager.query(
        `UPDATE users SET role = $3, locations = $4, sources = $5, role_set_at = now(), role_set_by = $6
         WHERE store_id = $1 AND id = $2`,
        [store, id, role, locations, sources, body.actor ?? 'api'],
      );
      return findUser(manager, store, id);
    });
  }

  @ApiOperation({ summary: 'Remove a user, and revoke their keys. A repeat changes nothing' })
  @Delete(':id')
  remove(
    @Param() { store, id }: UuidPath,
    @Body() { actor = 'api' }: Signed,
    @Write() request: WriteRequest,
  ): Promise<User> {
    return this.desk.write(store, request, async (manager) => {
      await manager.query(
        `WITH removed AS (
           UPDATE users SET removed_at = now(), removed_by = $3 WHERE store_id = $1 AND id = $2 AND removed_at IS NULL
         )
         UPDATE keys SET revoked_at = now(), revoked_by = $3 WHERE store_id = $1 AND user_id = $2 AND revoked_at IS NULL`,
        [store, id, actor],
      );
      return findUser(manager, store, id);
    });
  }
}
