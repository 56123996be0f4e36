import { Body, Controller, Get, HttpCode, Param, Post, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import {
  CurrentCaller,
  fromCursor,
  HOW_SETTINGS_SAVE,
  Idempotency,
  type Page,
  Problem,
  requireLocation,
  RequirePermission,
  StorePath,
  toPage,
  UUID,
  UuidPath,
  type Versioned,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { OrderCommands } from '../../commands/order-commands';
import { orderWith } from '../../lifecycle/current-order.store';
import { StoreCopies } from '../../lifecycle/store-copies';
import type { Fulfillment } from '../../order/fulfillment';
import { FULFILLMENT_POLICY, type FulfillmentPolicy } from '../handling/fulfillment-policy';
import { warehouseQueuesOf } from '../handling/fulfillments.store';
import {
  type FulfillmentView,
  type HandlingView,
  showFulfillment,
  showHandling,
} from '../handling/handling-view';
import { isDegraded } from '../handling/warehouse-dispatcher';
import { overrule } from './apply-warehouse-report';
import { FulfillmentsQuery, OverrideFulfillment, SetFulfillmentPolicy } from './warehouse-requests';
import { findFulfillment, listFulfillments } from './warehouses.store';

export interface WarehouseQueueView {
  location: string;
  mode: 'normal' | 'draining' | 'warehouse_degraded' | 'carrier_degraded';
  waiting: number;
  queued: number;
  unlabelled: number;
}

@ApiTags('fulfillment')
@Controller('v1/stores/:store')
export class FulfillmentsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly commands: OrderCommands,
    private readonly copies: StoreCopies,
  ) {}

  @ApiOperation({ summary: 'List fulfillment orders, newest first' })
  @RequirePermission('read', 'warehouse')
  @Get('fulfillments')
  async list(
    @Param() { store }: StorePath,
    @Query() { location, state, cursor, limit }: FulfillmentsQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<FulfillmentView>> {
    if (location) requireLocation(caller, location);
    const rows = await listFulfillments(
      this.database.manager,
      store,
      location ? [location] : caller.locations,
      state,
      fromCursor(cursor, UUID),
      limit,
    );
    return toPage(
      rows,
      limit,
      ({ entry }) => entry.id,
      ({ order_id, entry }) => showFulfillment(order_id, entry, caller),
    );
  }

  @ApiOperation({ summary: 'Read a fulfillment order' })
  @RequirePermission('read', 'warehouse')
  @Get('fulfillments/:id')
  async read(@Param() { store, id }: UuidPath, @CurrentCaller() caller: Caller): Promise<FulfillmentView> {
    const row = await findFulfillment(this.database.manager, store, id);
    if (!row) throw Problem.of('fulfillment_not_found', { id });
    requireLocation(caller, row.entry.location);
    return showFulfillment(row.order_id, row.entry, caller);
  }

  @ApiOperation({
    summary: 'Rule on what a warehouse reported beyond its allowance, or answer a stop for it',
  })
  @RequirePermission('orders.override')
  @Post('fulfillments/:id/override')
  @HttpCode(200)
  override(
    @Param() path: UuidPath,
    @Body() body: OverrideFulfillment,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    const { caller, cause } = request;
    return this.idempotency.run(request, async (work) => {
      const ref = await orderWith(work.manager, 'fulfillment', path);
      const asked = { ...ref, action: `fulfillment.${body.ruling}`, body, caller, cause } as const;
      const current = await this.commands.run(work, asked, (command) => {
        const fulfillment = command.context.handling.fulfillments.find(
          ({ id }) => id === path.id.toLowerCase(),
        );
        return overrule(fulfillment as Fulfillment, body);
      });
      return showHandling(current, caller);
    });
  }

  @ApiOperation({ summary: 'See what waits for each location, and whether it and the carrier answer' })
  @RequirePermission('read')
  @Get('fulfillment')
  async status(@Param() { store }: StorePath): Promise<{ locations: WarehouseQueueView[] }> {
    await this.copies.mustExist(store);
    const { manager } = this.database;
    const policy = await FULFILLMENT_POLICY.read(manager, store);
    const queues = await warehouseQueuesOf(manager, store, policy, new Date().toISOString());
    return {
      locations: queues.map((queue) => {
        const { isSilent, ...counts } = queue;
        const degraded = isSilent ? 'warehouse_degraded' : 'carrier_degraded';
        return {
          ...counts,
          mode: isDegraded(queue, policy) ? degraded : queue.queued > 0 ? 'draining' : 'normal',
        };
      }),
    };
  }

  @ApiOperation({ summary: "Read a store's policy for its warehouses" })
  @RequirePermission('read')
  @Get('fulfillment-policy')
  async policy(@Param() { store }: StorePath): Promise<Versioned<FulfillmentPolicy>> {
    await this.copies.mustExist(store);
    return FULFILLMENT_POLICY.read(this.database.manager, store);
  }

  @ApiOperation({ summary: 'Update the fulfillment policy', description: HOW_SETTINGS_SAVE })
  @RequirePermission('store.manage')
  @Put('fulfillment-policy')
  async updatePolicy(
    @Param() { store }: StorePath,
    @Body() body: SetFulfillmentPolicy,
    @Write() request: WriteRequest,
  ): Promise<Versioned<FulfillmentPolicy>> {
    await this.copies.mustExist(store);
    return this.idempotency.run(request, ({ manager }) => FULFILLMENT_POLICY.update(manager, store, body));
  }
}
