import { Body, Controller, Delete, Get, Header, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type Caller,
  Calling,
  fromCursor,
  Needs,
  NeedsAnyKey,
  type Page,
  PageQuery,
  Problem,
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
import { IssueKey } from './access-requests';
import { demandFreeName, demandPresent, findKey, type Key, KEYS } from './access.store';
import { grantOf } from './grant';
import { hashOf, newSecret } from './keyring';
import type { Grant } from './roles';

export type IssuedKey = Key & { secret: string | null };

@ApiTags('access')
@Controller('v1')
export class KeysController {
  constructor(
    private readonly database: DataSource,
    private readonly desk: AccessDesk,
  ) {}

  @ApiOperation({ summary: 'Say whose this key is, and what it may do' })
  @NeedsAnyKey()
  @Get('me')
  me(@Calling() caller: Caller): Caller {
    return caller;
  }

  @ApiOperation({
    summary: 'Issue a key to a user, or to a program with a name and a role',
    description:
      'Only this reply has the `secret`. In a replay it is null: revoke that key, and issue another.',
  })
  @Needs('access.manage')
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
    const key = await this.desk.write(store, request, async (manager) => {
      if (user_id !== undefined) await demandPresent(manager, store, user_id);
      if (name !== undefined) await demandFreeName(manager, store, name, 'program');
      await manager.query(
        `INSERT INTO keys (store_id, id, secret_hash, hint, user_id, name, role, locations, sources, created_by)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
        [
          store,
          id,
          hashOf(secret),
          secret.slice(-4),
          user_id,
          name,
          grant?.role,
          grant?.locations,
          grant?.sources,
          actor,
        ],
      );
      return findKey(manager, store, id);
    });
    return { ...key, secret: key.id === id ? secret : null };
  }

  @ApiOperation({ summary: "List a store's keys, revoked ones too, oldest first" })
  @Needs('access.manage')
  @Get('stores/:store/keys')
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<Key>> {
    const keys = await this.database.query<Key[]>(
      `${KEYS} WHERE keys.store_id = $1 AND ($2::uuid IS NULL OR keys.id > $2) ORDER BY keys.id LIMIT $3`,
      [store, fromCursor(cursor, UUID), limit + 1],
    );
    return toPage(keys, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: 'Revoke a key. A repeat changes nothing' })
  @Needs('access.manage')
  @Delete('stores/:store/keys/:id')
  revoke(
    @Param() { store, id }: UuidPath,
    @Body() { actor = 'api' }: Signed,
    @Write() request: WriteRequest,
  ): Promise<Key> {
    return this.desk.write(store, request, async (manager) => {
      await manager.query(
        'UPDATE keys SET revoked_at = now(), revoked_by = $3 WHERE store_id = $1 AND id = $2 AND revoked_at IS NULL',
        [store, id, actor],
      );
      return findKey(manager, store, id);
    });
  }

  /** Null for a user's key. */
  private async programsGrant(store: string, body: IssueKey): Promise<Grant | null> {
    const { user_id, name, role, locations, sources } = body;
    if (user_id !== undefined) {
      const own = (['name', 'role', 'locations', 'sources'] as const).find(
        (field) => body[field] !== undefined,
      );
      if (own) throw Problem.invalidField(own, "must be left out, since a user's key has the user's");
      return null;
    }
    if (name === undefined) throw Problem.invalidField('name', 'or user_id must be given');
    if (role === undefined) throw Problem.invalidField('role', "must be given for a program's key");
    return grantOf({ role, locations, sources }, await this.desk.store(store));
  }
}
