import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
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
import { Registry } from './registry';
import { AddStore, ChangeStore } from './store-requests';
import { StoreRow, toStore } from './store.entity';

const STORE = jsonSchemaOf(storeEvents, 'Store');

@ApiTags('stores')
@Controller('v1/stores')
export class StoresController {
  constructor(
    private readonly database: DataSource,
    private readonly registry: Registry,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: 'Add a store' })
  @ApiCreatedResponse({ schema: STORE })
  @Post()
  add(@Body() body: AddStore, @Write() request: WriteRequest): Promise<Store> {
    return this.idempotency.run(request, (work) => this.registry.add(body, work, request.cause));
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
    return this.idempotency.run(request, (work) => this.registry.change(store, body, work, request.cause));
  }
}
