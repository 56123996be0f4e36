import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Shipment } from '@sanad/contracts';
import type { ShippingExtract, ShippingTimelineData } from '@sanad/extracts';
import {
  OrderIds,
  OrderPath,
  Problem,
  RequirePermission,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { Outbox } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { republishShipments } from '../custody/current-shipments.store';
import { Custody } from '../custody/custody';
import { ShipmentPath } from '../model/fields';
import { extractsOf } from './extracts.store';
import { timelineDataOf } from './timeline-data';

/** What reconciliation compares, and what the gateway explains. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class ExtractsController {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly custody: Custody,
  ) {}

  @Post('extracts')
  extracts(@Param() { store }: StorePath, @Body() { order_ids }: OrderIds): Promise<ShippingExtract[]> {
    return this.database.transaction('REPEATABLE READ', (manager) => extractsOf(manager, store, order_ids));
  }

  @Get('orders/:id/story')
  timeline(@Param() { store, id }: OrderPath): Promise<ShippingTimelineData> {
    return this.database.transaction('REPEATABLE READ', (manager) =>
      timelineDataOf(manager, this.custody.commands, store, id),
    );
  }

  /** Publishes a shipment as it stands under a new version, for a consumer that has missed one. */
  @RequirePermission('discrepancies.work')
  @Post('shipments/:id/republish')
  republish(@Param() { store, id }: ShipmentPath, @Write() { cause }: WriteRequest): Promise<Shipment> {
    return this.outbox.transaction(async (work) => {
      const [shipment] = await republishShipments(work, store, ['AND id = $2', id], cause);
      if (!shipment) throw Problem.of('shipment_not_found', { id });
      return shipment;
    });
  }
}
