import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Reservation } from '@sanad/contracts';
import type { StockExtract, StockTimelineData } from '@sanad/extracts';
import { OrderIds, OrderPath, RequirePermission, StorePath, Write, type WriteRequest } from '@sanad/http';
import { refuse } from '@sanad/refusals';
import { republishReservations } from '../reservations/reservation-batch';
import { RESERVATIONS } from '../reservations/reservations.store';
import { StockService } from '../stock/stock.service';
import { extractsOf, timelineDataOf } from './extracts';

/** What reconciliation compares, and what the gateway explains. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class ExtractsController {
  constructor(private readonly stock: StockService) {}

  @Post('extracts')
  extracts(@Param() { store }: StorePath, @Body() { order_ids }: OrderIds): Promise<StockExtract[]> {
    return this.stock.snapshot(store, (stock) => extractsOf(stock, order_ids));
  }

  @Get('orders/:id/story')
  timeline(@Param() { store, id }: OrderPath): Promise<StockTimelineData> {
    return this.stock.snapshot(store, (stock) => timelineDataOf(stock, id));
  }

  /** Publishes a reservation as it stands under a new version, for a consumer that has missed one. */
  @RequirePermission('discrepancies.work')
  @Post('reservations/:id/republish')
  republish(@Param() { store, id }: OrderPath, @Write() request: WriteRequest): Promise<Reservation> {
    return this.stock.write(store, request, async (batch, by) => {
      const [reservation] = await republishReservations(
        batch,
        await RESERVATIONS.find(batch, 'id', [id]),
        by.cause,
      );
      return reservation ?? refuse('reservation_not_found', { id });
    });
  }
}
