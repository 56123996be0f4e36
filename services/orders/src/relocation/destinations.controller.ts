import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { IsId, OptionalField, OrderPath, orThrow, Problem, RequirePermission } from '@sanad/http';
import { DataSource } from 'typeorm';
import { OrderRow } from '../order/order.entity';
import { noSuchOrder } from '../order/orders.store';
import type { Destination } from '../routing/destination-planner';
import { unitsToMove } from './plan-moves';
import { RelocationSources } from './relocation-sources';

class SourceQuery {
  @OptionalField(IsId("The branch that the units would leave. By default, the order's")) source?: string;
}

@ApiTags('relocations')
@Controller('v1/stores/:store')
export class DestinationsController {
  constructor(
    private readonly database: DataSource,
    private readonly sources: RelocationSources,
  ) {}

  @ApiOperation({ summary: 'Rank the branches that an order could move to, with reasons' })
  @RequirePermission('read')
  @Get('orders/:id/destinations')
  async rank(
    @Param() { store, id }: OrderPath,
    @Query() query: SourceQuery,
  ): Promise<{ source: string; destinations: Destination[] }> {
    const order = await this.database.manager.findOneBy(OrderRow, { store_id: store, id });
    if (!order) throw noSuchOrder({ store_id: store, order_id: id });
    const source = query.source ?? order.snapshot.branch_id;
    if (source === null)
      throw Problem.of('relocation_source_unknown', { field: 'source', order: order.reference ?? id });
    const { locations } = await this.sources.store(store);
    const planner = await this.sources.planner(store, locations ?? [], [id]);
    return { source, destinations: planner.rank(orThrow(unitsToMove(order, source, planner.coverage))) };
  }
}
