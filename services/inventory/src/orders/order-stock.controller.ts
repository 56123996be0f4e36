import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { OrderStockLine } from '@sanad/contracts';
import {
  fromCursor,
  IsId,
  OrderPath,
  orThrow,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { PlaceFilter } from '../common/stock-fields';
import type { StoreScope } from '../common/table.store';
import { StockService } from '../stock/stock.service';
import { chooseMatch } from './choose-match';
import type { Match, OrderRecord, Reship, Restock, Total } from './order-record';
import { OrderStocks } from './order-stock.service';
import { ORDER_STOCK, unmatchedOrders } from './order-stock.store';

class LinePath extends OrderPath {
  @IsId("The line's id") line!: string;
}

export interface OrderStockView {
  order_id: string;
  lines: (Pick<OrderStockLine, 'id' | 'sku' | 'name' | 'wanted' | 'shipped'> &
    Partial<Omit<Match, 'line_id'>>)[];
  totals: Omit<Total, 'steps'>[];
  /** For another channel's order, the reservation that stands in for `totals`. */
  reservation_id: string | null;
  reships: Reship[];
  restocks: Restock[];
}

function viewOf(record: OrderRecord): OrderStockView {
  const { order_id, claim, matches, reships, restocks } = record;
  const lines = claim.lines.map(({ id, sku, name, wanted, shipped }, at) => {
    const match = { ...matches[at], line_id: undefined };
    return { id, sku, name, wanted, shipped, ...match };
  });
  const totals = record.totals.map((total) => ({ ...total, steps: undefined }));
  return {
    order_id,
    lines,
    totals,
    reservation_id: record.reservation_ids.at(-1) ?? null,
    reships,
    restocks,
  };
}

async function findOrder(scope: StoreScope, id: string): Promise<OrderRecord> {
  const record = await ORDER_STOCK.get(scope, 'order_id', id);
  if (!record) throw Problem.of('order_stock_not_found', { order: id });
  return record;
}

@ApiTags('stock')
@Controller('v1/stores/:store/stock')
export class OrderStockController {
  constructor(
    private readonly stock: StockService,
    private readonly orders: OrderStocks,
  ) {}

  @ApiOperation({ summary: 'List the orders with a line whose item or location is not known' })
  @RequirePermission('read')
  @Get('unmatched')
  async unmatched(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<OrderStockView>> {
    const after = fromCursor(cursor, /^[\w.-]{1,64}$/) ?? '';
    const rows = await unmatchedOrders(this.stock.scope(store), after, limit + 1);
    return toPage(rows, limit, ({ order_id }) => order_id, viewOf);
  }

  @ApiOperation({ summary: 'Read what an order holds and has shipped, and how each line was matched' })
  @RequirePermission('read')
  @Get('orders/:id')
  async read(@Param() path: OrderPath): Promise<OrderStockView> {
    return viewOf(await findOrder(this.stock.scope(path.store), path.id));
  }

  @ApiOperation({
    summary: 'Map an order line to an item, a location or both',
    description: 'The item is remembered for every line with the same SKU and name.',
  })
  @RequirePermission('stock.manage')
  @Put('orders/:id/lines/:line')
  map(
    @Param() path: LinePath,
    @Body() wanted: PlaceFilter,
    @Write() request: WriteRequest,
  ): Promise<OrderStockView> {
    return this.stock.write(path.store, request, async (batch, { cause }) => {
      const record = await findOrder(batch, path.id);
      const choice = orThrow(await chooseMatch(batch, record, path.line, wanted));
      await this.orders.applyOrderStock(batch, [
        { order_id: record.order_id, claim: record.claim, cause, choice },
      ]);
      return viewOf(await findOrder(batch, path.id));
    });
  }
}
