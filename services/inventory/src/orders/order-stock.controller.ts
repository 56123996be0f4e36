import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { OrderStockLine } from '@sanad/contracts';
import {
  fromCursor,
  IsId,
  Needs,
  OrderPath,
  type Page,
  PageQuery,
  Problem,
  StorePath,
  toPage,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource, type EntityManager } from 'typeorm';
import type { Book } from '../ledger/book';
import { Desk } from '../ledger/desk';
import { Refusal } from '../refusal';
import { PlaceFilter } from '../stock-fields';
import { hasLocation, unknownLocation } from '../store-copies/store-copy';
import { itemsWithSkuOf, labelOf } from './match-line';
import {
  type Match,
  ORDER_STOCK,
  type OrderRecord,
  type Reship,
  type Restock,
  type Total,
} from './order-record';
import { MAPPINGS, OrderStocks } from './order-stocks';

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

/** Remembers the item for other lines that say the same, unless those could as well be another of its variants. */
async function remember(book: Book, line: OrderStockLine, item: string): Promise<void> {
  const { store, catalogue } = book;
  const twins = itemsWithSkuOf(line, { store, catalogue, mappings: new Map() });
  const isTold = line.item?.includes(':') ?? false;
  if (item.includes(':') && !isTold && (line.sku === null || twins.length > 1)) return;
  await MAPPINGS.upsert(book.work.manager, book.storeId, [{ label: labelOf(line), item }]);
  store.rematch_after = '';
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
  @Needs('read')
  @Get('unmatched')
  async unmatched(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<OrderStockView>> {
    const next = `AND unmatched_at IS NOT NULL AND order_id > $2 ORDER BY order_id LIMIT ${limit + 1}`;
    const rows = await ORDER_STOCK.select(
      this.database.manager,
      store,
      next,
      fromCursor(cursor, /^[\w.-]{1,64}$/) ?? '',
    );
    return toPage(rows, limit, ({ order_id }) => order_id, viewOf);
  }

  @ApiOperation({ summary: 'Read what an order holds and has shipped, and how each line was matched' })
  @Needs('read')
  @Get('orders/:id')
  async read(@Param() path: OrderPath): Promise<OrderStockView> {
    return viewOf(await findOrder(this.database.manager, path));
  }

  @ApiOperation({
    summary: "Say a line's item, its location, or both",
    description: 'The item is remembered for every line with the same SKU and name.',
  })
  @Needs('stock.manage')
  @Put('orders/:id/lines/:line')
  map(
    @Param() path: LinePath,
    @Body() { item, location }: PlaceFilter,
    @Write() request: WriteRequest,
  ): Promise<OrderStockView> {
    return this.desk.write(path.store, { ...request, actor: undefined }, async (book, { cause }) => {
      const { manager } = book.work;
      const { order_id, claim, matches } = await findOrder(manager, path);
      const at = claim.lines.findIndex(({ id }) => id === path.line);
      const [line, known] = [claim.lines[at], matches[at]];
      if (!line || !known) throw Problem.notFound(`line ${path.line} in order ${order_id}`);
      if (!item && !location) throw Refusal.invalid('item', 'or location must be given').toProblem();
      if (location && !hasLocation(book.store, location))
        throw unknownLocation('location', location).toProblem();
      if (location && known.location_by === 'order' && location !== known.location)
        throw new Problem(
          409,
          'located_by_salla',
          `Salla says that this order ships from ${String(known.location)}`,
        );

      const choice: Match = { ...known, ...(location && { location, location_by: 'person' }) };
      if (item) {
        await book.load([item], line.sku ? [line.sku] : []);
        if (!book.catalogue.get(item))
          throw Refusal.invalid('item', 'is not an item of this store').toProblem();
        Object.assign(choice, { item, item_by: 'person', parts: null });
        await remember(book, line, item);
      }
      await this.orders.hear(book, [{ order_id, claim, cause, choice }]);
      return viewOf(await findOrder(manager, path));
    });
  }
}
