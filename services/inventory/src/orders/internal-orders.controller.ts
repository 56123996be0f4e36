import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { MatchedLine } from '@sanad/contracts';
import { IsIntInRange, IsItem, IsListOf, MAX_UNITS, OrderIds, OrderPath, StorePath } from '@sanad/http';
import { ArrayNotEmpty, IsOptional, IsString } from 'class-validator';
import { MAX_LINES } from '../reservations/reservation-batch';
import { StockService } from '../stock/stock.service';
import { findFillers } from './find-fillers';
import { matchedItemsOf } from './match-line';
import { ORDER_STOCK } from './order-stock.store';

class WantedLine {
  @IsString() id!: string;
  @IsOptional() @IsItem() item?: string | null;
  @IsIntInRange(1, MAX_UNITS) quantity!: number;
}

class Wanted {
  @ArrayNotEmpty() @IsListOf(WantedLine, MAX_LINES) lines!: WantedLine[];
}

/** For the orders service. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class InternalOrdersController {
  constructor(private readonly stock: StockService) {}

  /** The locations that could fill a short pick or a reship. */
  @Post('orders/:id/fillers')
  @HttpCode(200)
  fillers(@Param() { store, id }: OrderPath, @Body() { lines }: Wanted): Promise<{ locations: string[] }> {
    return this.stock.snapshot(store, async (stock) => ({ locations: await findFillers(stock, id, lines) }));
  }

  /** By order id. It is for the orders that were matched before `order.matched` was published. */
  @Post('matched-items')
  async matches(
    @Param() { store }: StorePath,
    @Body() body: OrderIds,
  ): Promise<Record<string, MatchedLine[]>> {
    const records = await ORDER_STOCK.find(this.stock.scope(store), 'order_id', body.order_ids);
    return Object.fromEntries(records.map((record) => [record.order_id, matchedItemsOf(record)]));
  }
}
