import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { IsId, OptionalField, OrderPath, Problem, RequirePermission } from '@sanad/http';
import { DataSource } from 'typeorm';
import { OrderRow } from '../order/order.entity';
import { noSuchOrder } from '../order/orders.store';
import type { Destination } from '../routing/rank-branches';
import { survey, wantedOf } from './survey';
import { Witnesses } from './witnesses';

class SourceQuery {
  @OptionalField(IsId("The branch that the units would leave. By default, the order's")) source?: string;
}

@ApiTags('relocations')
@Controller('v1/stores/:store')
export class DestinationsController {
  constructor(
    private readonly database: DataSource,
    private readonly witnesses: Witnesses,
  ) {}

  @ApiOperation({ summary: 'Rank the branches that an order could move to, with reasons' })
  @RequirePermission('read')
  @Get('orders/:id/destinations')
  async rank(
    @Param() { store, id }: OrderPath,
    @Query() query: SourceQuery,
  ): Promise<{ source: string; destinations: Destination[] }> {
    const { manager } = this.database;
    const order = await manager.findOneBy(OrderRow, { store_id: store, id });
    if (!order) throw noSuchOrder({ store_id: store, order_id: id });
    const source = query.source ?? order.snapshot.branch_id;
    if (source === null)
      throw Problem.invalidField('source', "must be given, since the order's branch is not known yet");
    const { locations } = await this.witnesses.store(store);
    const { branches, cover } = await survey(manager, this.witnesses, store, locations ?? [], [order]);
    const wanted = wantedOf(order, source, cover);
    if (typeof wanted === 'string')
      throw new Problem(409, 'cannot_move', `Order ${id} cannot move. ${wanted}`);
    return { source, destinations: branches.rank(wanted) };
  }
}
