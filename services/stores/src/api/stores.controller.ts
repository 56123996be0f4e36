import { Body, Controller, Get, Param, Patch, Post, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Location } from '@sanad/contracts';
import {
  CurrentViewer,
  fromCursor,
  HOW_SETTINGS_SAVE,
  Idempotency,
  LocalizedPreviewQuery,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  type Viewer,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource, MoreThan } from 'typeorm';
import { type Preview, previewOf } from '../automation/preview';
import { Grants } from '../connection/grants';
import { reviseStore } from '../store/registry';
import { AddLocation, AddStore, ChangeStore, PastedTokens } from '../store/store-requests';
import { changesTo, showStore, type StoreView } from '../store/store-settings';
import { StoreRow, toStore } from '../store/store.entity';
import { findStore, insertStore, isErased } from '../store/stores.store';
import { Upkeep } from '../upkeep/upkeep';

/** Each store event holds them all. */
const MAX_LOCATIONS = 500;

@ApiTags('stores')
@Controller('v1/stores')
export class StoresController {
  constructor(
    private readonly database: DataSource,
    private readonly grants: Grants,
    private readonly upkeep: Upkeep,
    private readonly idempotency: Idempotency,
    private readonly services: ServiceClient,
  ) {}

  @ApiOperation({ summary: 'Add a store' })
  @RequirePermission('operate')
  @Post()
  async add(@Body() body: AddStore, @Write() request: WriteRequest): Promise<StoreView> {
    const added = await this.idempotency.run(request, async (work) => {
      if (await isErased(work.manager, body.id)) throw Problem.of('store_erased', { store: body.id });
      if (!(await insertStore(work, body.id))) throw Problem.of('store_exists', { store: body.id });
      return reviseStore(work, body.id, request.cause, async (row) => ({
        name: body.name,
        timezone: body.timezone ?? row.timezone,
        stock_owner: body.stock_owner ?? row.stock_owner,
        test_store: body.test_store ?? false,
        ...(await this.grants.fromPerson(work, row, body)),
      }));
    });
    this.upkeep.dispatcher.wake();
    return added;
  }

  @ApiOperation({ summary: 'List the stores' })
  @RequirePermission('operate')
  @Get()
  async list(@Query() { cursor, limit }: PageQuery): Promise<Page<StoreView>> {
    const after = fromCursor(cursor, /^[\w.-]{1,64}$/) ?? '';
    const rows = await this.database.manager.find(StoreRow, {
      where: { id: MoreThan(after) },
      order: { id: 'ASC' },
      take: limit + 1,
    });
    return toPage(rows, limit, (row) => row.id, showStore);
  }

  @ApiOperation({ summary: 'Read a store' })
  @RequirePermission('read', 'warehouse')
  @Get(':store')
  async read(@Param() { store }: StorePath): Promise<StoreView> {
    return showStore(await findStore(this.database.manager, store));
  }

  @ApiOperation({
    summary: "Change a store's name, time zone, stock owner or switches",
    description: `${HOW_SETTINGS_SAVE} A preview gives the \`store\` as it would be, and the \`effects\` that would follow.`,
  })
  @RequirePermission('store.manage')
  @Patch(':store')
  async change(
    @Param() { store }: StorePath,
    @Query() { preview }: LocalizedPreviewQuery,
    @Body() body: ChangeStore,
    @Write() request: WriteRequest,
    @CurrentViewer() { language }: Viewer,
  ): Promise<StoreView | Preview> {
    if (preview === 'true') {
      const row = await findStore(this.database.manager, store);
      const after = Object.assign(new StoreRow(), row, changesTo(row, body, new Date().toISOString()));
      return previewOf(row, toStore(after), this.services, language);
    }
    return this.idempotency.run(request, (work) =>
      reviseStore(work, store, request.cause, (row) => changesTo(row, body, work.now)),
    );
  }

  @ApiOperation({ summary: 'Add a place that holds stock and is not a Salla branch' })
  @RequirePermission('store.manage')
  @Post(':store/locations')
  addLocation(
    @Param() { store }: StorePath,
    @Body() { id, name }: AddLocation,
    @Write() request: WriteRequest,
  ): Promise<Location> {
    const location = {
      id,
      name,
      type: null,
      takes_cod: null,
      ships: null,
      active: true,
      is_default: false,
      holds_stock: true,
      city: null,
      city_en: null,
      outside_salla: true,
    };
    return this.idempotency.run(request, async (work) => {
      await reviseStore(work, store, request.cause, (row) => {
        const locations = row.locations ?? [];
        if (locations.some((known) => known.id === id)) throw Problem.of('location_exists', { store, id });
        if (locations.length >= MAX_LOCATIONS)
          throw Problem.of('too_many_locations', { store, most: MAX_LOCATIONS });
        return { locations: [...locations, location] };
      });
      return location;
    });
  }

  @ApiOperation({ summary: 'Give a store new tokens' })
  @RequirePermission('store.manage')
  @Put(':store/tokens')
  replaceTokens(
    @Param() { store }: StorePath,
    @Body() body: PastedTokens,
    @Write() request: WriteRequest,
  ): Promise<StoreView> {
    if (!body.access_token && !body.refresh_token)
      throw Problem.of('token_required', { field: 'access_token' });
    return this.idempotency.run(request, (work) =>
      reviseStore(work, store, request.cause, (row) => this.grants.fromPerson(work, row, body)),
    );
  }
}
