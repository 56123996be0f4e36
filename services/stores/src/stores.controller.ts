import { Body, Controller, Get, Param, Patch, Post, Put, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { jsonSchemaOf, type Store, storeEvents } from '@sanad/contracts';
import {
  fromCursor,
  Idempotency,
  type Page,
  PageQuery,
  pageSchema,
  Problem,
  StorePath,
  toPage,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource, MoreThan } from 'typeorm';
import { Grants } from './connection/grants';
import { Upkeep } from './connection/upkeep';
import { insertStore, reviseStore } from './registry';
import { AddStore, ChangeStore, PastedTokens } from './store-requests';
import { StoreRow, toStore } from './store.entity';

const STORE = jsonSchemaOf(storeEvents, 'Store');

@ApiTags('stores')
@Controller('v1/stores')
export class StoresController {
  constructor(
    private readonly database: DataSource,
    private readonly grants: Grants,
    private readonly upkeep: Upkeep,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: 'Add a store' })
  @ApiCreatedResponse({ schema: STORE })
  @Post()
  async add(@Body() body: AddStore, @Write() request: WriteRequest): Promise<Store> {
    const added = await this.idempotency.run(request, async (work) => {
      if (!(await insertStore(work, body.id)))
        throw new Problem(409, 'store_exists', `Store ${body.id} is already connected`);
      return reviseStore(work, body.id, request.cause, async (row) => ({
        name: body.name,
        timezone: body.timezone ?? row.timezone,
        stock_owner: body.stock_owner ?? row.stock_owner,
        ...(await this.grants.fromPerson(work, row, body)),
      }));
    });
    this.upkeep.dispatcher.wake();
    return added;
  }

  @ApiOperation({ summary: 'List the stores' })
  @ApiOkResponse({ schema: pageSchema(STORE) })
  @Get()
  async list(@Query() { cursor, limit }: PageQuery): Promise<Page<Store>> {
    const after = fromCursor(cursor, /^[\w.-]{1,64}$/) ?? '';
    const rows = await this.database.manager.find(StoreRow, {
      where: { id: MoreThan(after) },
      order: { id: 'ASC' },
      take: limit + 1,
    });
    return toPage(rows, limit, (row) => row.id, toStore);
  }

  @ApiOperation({ summary: 'Read a store' })
  @ApiOkResponse({ schema: STORE })
  @Get(':store')
  async read(@Param() { store }: StorePath): Promise<Store> {
    const row = await this.database.manager.findOneBy(StoreRow, { id: store });
    if (!row) throw Problem.notFound(`store ${store}`);
    return toStore(row);
  }

  @ApiOperation({ summary: "Change a store's name or time zone" })
  @ApiOkResponse({ schema: STORE })
  @Patch(':store')
  change(
    @Param() { store }: StorePath,
    @Body() body: ChangeStore,
    @Write() request: WriteRequest,
  ): Promise<Store> {
    return this.idempotency.run(request, (work) =>
      reviseStore(work, store, request.cause, (row) => ({
        name: body.name ?? row.name,
        timezone: body.timezone ?? row.timezone,
      })),
    );
  }

  @ApiOperation({ summary: 'Give a store new tokens' })
  @ApiOkResponse({ schema: STORE })
  @Put(':store/tokens')
  replaceTokens(
    @Param() { store }: StorePath,
    @Body() body: PastedTokens,
    @Write() request: WriteRequest,
  ): Promise<Store> {
    if (!body.access_token && !body.refresh_token)
      throw Problem.invalid({
        field: 'access_token',
        message: 'access_token or refresh_token must be given',
      });
    return this.idempotency.run(request, (work) =>
      reviseStore(work, store, request.cause, (row) => this.grants.fromPerson(work, row, body)),
    );
  }
}
