import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { OrderStockLine } from '@sanad/contracts';
import {
  fromCursor,
  IsId,
  OrderPath,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource, type EntityManager } from 'typeorm';
import { Desk } from '../ledger/desk';
import { PlaceFilter } from '../stock-fields';
import { chooseMatch } from './choose-match';
import {
  type Match,
  ORDER_STOCK,
  type OrderRecord,
  type Reship,
  type Restock,
  type Total,
  unmatchedOrders,
} from './order-record';
import { OrderStocks } from './order-stocks';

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

function viewOf({
  order_id,
  claim,
  matches,
  totals,
  reships,
  restocks,
  reservation_ids,
}: OrderRecord): OrderStockView {
  const lines = claim.lines.map(({ id, sku, name, wanted, shipped }, at) => {
    const match = { ...matches[at], line_id: undefined };
    return { id, sku, name, wanted, shipped, ...match };
  });
  return {
    order_id,
    lines,
    totals: totals.map((total) => ({ ...total, steps: undefined })),
    reservation_id: reservation_ids.at(-1) ?? null,
    reships,
    restocks,
  };
}

async function findOrder(manager: EntityManager, { store, id }: OrderPath): Promise<OrderRecord> {
  const [record] = await ORDER_STOCK.select(manager, store, 'AND order_id = $2', id);
  if (!record) throw Problem.notFound(`order ${id} with lines in store ${store}`);
  return record;
}

@ApiTags('stock')
@Controller('v1/stores/:store/stock')
export class OrderStockController {
  constructor(
    private readonly database: DataSource,
    private readonly desk: Desk,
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
    const rows = await unmatchedOrders(this.database.manager, store, after, limit + 1);
    return toPage(rows, limit, ({ order_id }) => order_id, viewOf);
  }

  @ApiOperation({ summary: 'Read what an order holds and has shipped, and how each line was matched' })
  @RequirePermission('read')
  @Get('orders/:id')
  async read(@Param() path: OrderPath): Promise<OrderStockView> {
    return viewOf(await findOrder(this.database.manager, path));
  }

  @ApiOperation({
    summary: "Say a line's item, its location, or both",
    description: 'The item is remembered for every line with the same SKU and name.',
  })
  @RequirePermission('stock.manage')
  @Put('orders/:id/lines/:line')
  map(
    @Param() path: LinePath,
    @Body() wanted: PlaceFilter,
    @Write() request: WriteRequest,
  ): Promise<OrderStockView> {
    return this.desk.write(path.store, { ...request, actor: undefined }, async (book, { cause }) => {
      const { manager } = book.work;
      const record = await findOrder(manager, path);
      const choice = await chooseMatch(book, record, path.line, wanted);
      await this.orders.hear(book, [{ order_id: record.order_id, claim: record.claim, cause, choice }]);
      return viewOf(await findOrder(manager, path));
    });
  }
}
