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

/** What reconciliation compares, and what the gateway explains. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class ExtractsController {
  constructor(private readonly database: DataSource) {}

  @Post('extracts')
  ofSome(@Param() { store }: StorePath, @Body() { order_ids }: OrderIds): Promise<OrderExtract[]> {
    return this.extracts(store, { order_ids });
  }

  @Post('extracts/next')
  ofNext(@Param() { store }: StorePath, @Body() { after, limit }: NextOrders): Promise<OrderExtract[]> {
    return this.extracts(store, { after, limit });
  }

  /** `candidates` if the name is that of several orders. */
  @Post('story')
  story(
    @Param() { store }: StorePath,
    @Body() { name }: Named,
  ): Promise<OrderTimelineData | { candidates: string[] }> {
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const candidates = await findOrderIds(manager, store, name);
      const [order_id] = candidates;
      if (order_id === undefined)
        throw Problem.notFound(`order with the id, reference or tracking number ${name} in store ${store}`);
      return candidates.length > 1 ? { candidates } : timelineOf(manager, { store_id: store, order_id });
    });
  }

  private async extracts(store: string, which: Selection): Promise<OrderExtract[]> {
    const dossiers = await this.database.transaction('REPEATABLE READ', (manager) =>
      orderDetailsOf(manager, store, which),
    );
    return dossiers.map(extractOf);
  }
}
