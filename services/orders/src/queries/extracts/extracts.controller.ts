import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { OrderExtract, OrderTimelineData } from '@sanad/extracts';
import { IsIntInRange, OrderIds, Problem, StorePath } from '@sanad/http';
import { IsString } from 'class-validator';
import { DataSource } from 'typeorm';
import { findOrderIds } from '../../order/find-order-ids.store';
import { extractOf } from './extract';
import { orderDetailsOf, type Selection } from './order-details.store';
import { timelineOf } from './timeline';

class NextOrders {
  @IsString() after!: string;
  @IsIntInRange(1, 1_000) limit!: number;
}

class Named {
  @IsString() name!: string;
}

/** Order extracts for reconciliation to compare, and timelines for the gateway to explain. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class ExtractsController {
  constructor(private readonly database: DataSource) {}

  @Post('extracts')
  byIds(@Param() { store }: StorePath, @Body() { order_ids }: OrderIds): Promise<OrderExtract[]> {
    return this.extracts(store, { order_ids });
  }

  @Post('extracts/next')
  nextPage(@Param() { store }: StorePath, @Body() { after, limit }: NextOrders): Promise<OrderExtract[]> {
    return this.extracts(store, { after, limit });
  }

  /** `candidates` if the name is that of several orders. */
  @Post('story')
  timeline(
    @Param() { store }: StorePath,
    @Body() { name }: Named,
  ): Promise<OrderTimelineData | { candidates: string[] }> {
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const candidates = await findOrderIds(manager, store, name);
      const [order_id] = candidates;
      if (order_id === undefined) throw Problem.of('order_search_empty', { name, store });
      return candidates.length > 1 ? { candidates } : timelineOf(manager, { store_id: store, order_id });
    });
  }

  private async extracts(store: string, which: Selection): Promise<OrderExtract[]> {
    const details = await this.database.transaction('REPEATABLE READ', (manager) =>
      orderDetailsOf(manager, store, which),
    );
    return details.map(extractOf);
  }
}
