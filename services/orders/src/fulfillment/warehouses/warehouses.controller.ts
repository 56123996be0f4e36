import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import type { WarehouseCommand } from '@sanad/contracts';
import {
  CurrentCaller,
  fromCursor,
  Idempotency,
  type Page,
  PageQuery,
  requireLocation,
  RequirePermission,
  toPage,
  UUID,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { v5 as uuidv5 } from 'uuid';
import { warehouseCommandFor } from '../handling/messages';
import { FulfillmentReports, WarehousePath } from './warehouse-requests';
import { Warehouses } from './warehouses';
import { listUnanswered } from './warehouses.store';

/** The warehouses' contract over HTTP, for one that has no Kafka. */
@ApiTags('fulfillment')
@RequirePermission('warehouse')
@Controller('v1/stores/:store/warehouses/:location')
export class WarehousesController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly warehouses: Warehouses,
  ) {}

  @ApiOperation({
    summary: 'List the commands that a warehouse has yet to answer, oldest first',
    description: 'A fulfillment order has one at most: its newest.',
  })
  @Get('commands')
  async commands(
    @Param() { store, location }: WarehousePath,
    @Query() { cursor, limit }: PageQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<WarehouseCommand>> {
    requireLocation(caller, location);
    const rows = await listUnanswered(
      this.database.manager,
      store,
      location,
      fromCursor(cursor, UUID),
      limit,
    );
    return toPage(
      rows,
      limit,
      ({ entry }) => entry.id,
      (row) => {
        const { key, ...command } = warehouseCommandFor(row, row.entry);
        return { event_id: uuidv5(key, row.entry.id), store_id: store, order_id: row.order_id, ...command };
      },
    );
  }

  @ApiOperation({ summary: 'Report on fulfillment orders. Repeats, and any order of arrival, end alike' })
  @Post('reports')
  @HttpCode(200)
  report(
    @Param() { store: store_id, location }: WarehousePath,
    @Body() { reports }: FulfillmentReports,
    @Write() request: WriteRequest,
  ): Promise<{ taken: number }> {
    const { caller, cause } = request;
    requireLocation(caller, location);
    return this.idempotency.run(request, async (work) => {
      const by = { store_id, location, actor: caller.store === null ? location : caller.name, cause };
      await this.warehouses.applyReports(
        work,
        reports.map((report) => ({ ...by, report })),
      );
      return { taken: reports.length };
    });
  }
}
