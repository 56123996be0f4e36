import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import type { Instant } from '@sanad/contracts';
import {
  CurrentCaller,
  fromCursor,
  IsItem,
  IsText,
  OptionalField,
  type Page,
  PageQuery,
  requireLocation,
  RequirePermission,
  StorePath,
  toPage,
} from '@sanad/http';
import { AS_OF, asOf, IsLocation } from '../common/stock-fields';
import { keyOf } from '../ledger/balance';
import type { LoadedStock } from '../stock/loaded-stock';
import { StockService } from '../stock/stock.service';
import { type BalanceFilter, holdsAsOf, holdsNow, type HoldView, searchBalances } from './levels.store';
import { type StockView, viewsOf } from './stock-view';

class StockQuery extends PageQuery {
  @OptionalField(IsItem()) item?: string;
  @OptionalField(IsLocation()) location?: string;
  @OptionalField(IsText('Every item that has this SKU')) sku?: string;
  @OptionalField(IsText("An item's id, or a part of its SKU or name", 100)) search?: string;
  @OptionalField(IsText(`What the ledger said then. ${AS_OF}`)) as_of?: string;
}

class HoldsQuery extends PageQuery {
  @IsItem() item!: string;
  @IsLocation() location!: string;
  @OptionalField(IsText(AS_OF)) as_of?: string;
}

const momentOf = ({ as_of }: { as_of?: string }, { store }: LoadedStock): Instant | null =>
  as_of ? asOf(as_of, store.timezone) : null;

@ApiTags('stock')
@Controller('v1/stores/:store/stock')
export class LevelsController {
  constructor(private readonly stock: StockService) {}

  @ApiOperation({ summary: 'List balances, now or as of a past moment' })
  @RequirePermission('read', 'stock.move')
  @Get()
  list(
    @Param() { store }: StorePath,
    @Query() query: StockQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<StockView>> {
    if (query.location !== undefined) requireLocation(caller, query.location);
    return this.page(store, query, { locations: caller.locations });
  }

  @ApiOperation({ summary: "List the balances that differ from Salla's, or are short" })
  @RequirePermission('read')
  @Get('differences')
  differences(@Param() { store }: StorePath, @Query() query: StockQuery): Promise<Page<StockView>> {
    return this.page(store, query, { onlyDiffering: true });
  }

  @ApiOperation({
    summary: 'List the orders and reservations that hold a balance',
    description: '`short` is the part that stock does not cover. It is null for a past moment.',
  })
  @RequirePermission('read')
  @Get('holds')
  holds(@Param() { store }: StorePath, @Query() query: HoldsQuery): Promise<Page<HoldView>> {
    const after = fromCursor(query.cursor, /^[\w.:-]{1,100}$/) ?? '';
    return this.stock.snapshot(store, async (stock) => {
      const moment = momentOf(query, stock);
      const all = await (moment ? holdsAsOf(stock, query, moment) : holdsNow(stock, query));
      const rest = all
        .filter(({ reference }) => reference > after)
        .sort((a, b) => (a.reference < b.reference ? -1 : 1));
      return toPage(rest, query.limit, ({ reference }) => reference);
    });
  }

  private page(storeId: string, query: StockQuery, filter: BalanceFilter): Promise<Page<StockView>> {
    const [location = '', ...item] =
      fromCursor(query.cursor, /^[\w.-]{1,64} \P{C}{1,100}$/u)?.split(' ') ?? [];
    const after = { item: item.join(' '), location };
    return this.stock.snapshot(storeId, async (stock) => {
      const moment = momentOf(query, stock);
      const balances = await stock.balances(searchBalances, query, filter, after);
      return toPage(await viewsOf(stock, balances, moment), query.limit, keyOf);
    });
  }
}
