import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { MatchedLine } from '@sanad/contracts';
import { OrderIds, StorePath } from '@sanad/http';
import { DataSource } from 'typeorm';
import { matchedItemsOf } from './matched-items';
import { ORDER_STOCK } from './order-record';

/** For the orders that were matched before `order.matched` was published. */
@ApiExcludeController()
@Controller('internal/stores/:store/matched-items')
export class MatchedItemsController {
  constructor(private readonly database: DataSource) {}

  /** By order id. */
  @Post()
  async read(
    @Param() { store }: StorePath,
    @Body() { order_ids }: OrderIds,
  ): Promise<Record<string, MatchedLine[]>> {
    const records = await ORDER_STOCK.find(this.database.manager, store, 'order_id', order_ids);
    return Object.fromEntries(records.map((record) => [record.order_id, matchedItemsOf(record)]));
  }
}
