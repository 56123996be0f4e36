import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Reservation } from '@sanad/contracts';
import type { StockExtract, StockTimelineData } from '@sanad/extracts';
import {
  OrderIds,
  OrderPath,
  Problem,
  RequirePermission,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { Desk } from '../ledger/desk';
import { republishReservations } from '../restore/current-stock';
import { extractsOf, storyOf } from './extracts';

/** What reconciliation compares, and what the gateway explains. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class ExtractsController {
  constructor(
    private readonly database: DataSource,
    private readonly desk: Desk,
  ) {}

  @Post('extracts')
  extracts(@Param() { store }: StorePath, @Body() { order_ids }: OrderIds): Promise<StockExtract[]> {
    return this.database.transaction('REPEATABLE READ', (manager) => extractsOf(manager, store, order_ids));
  }

  @Get('orders/:id/story')
  story(@Param() { store, id }: OrderPath): Promise<StockTimelineData> {
    return this.database.transaction('REPEATABLE READ', (manager) => storyOf(manager, store, id));
  }

  /** Publishes a reservation as it stands under a new version, for a consumer that has missed one. */
  @RequirePermission('discrepancies.work')
  @Post('reservations/:id/republish')
  republish(@Param() { store, id }: OrderPath, @Write() request: WriteRequest): Promise<Reservation> {
    return this.desk.write(store, { ...request, actor: undefined }, async (book, by) => {
      const [reservation] = await republishReservations(book, 'AND id = $2', id, by.cause);
      if (!reservation) throw Problem.notFound(`reservation ${id}`);
      return reservation;
    });
  }
}
