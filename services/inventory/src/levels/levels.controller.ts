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
import { DataSource, type EntityManager } from 'typeorm';
import { keyOf } from '../ledger/balance';
import { type Hold, holdsOf } from '../ledger/holds';
import { BALANCES } from '../ledger/ledger.store';
import { DIFFERS } from '../salla/differences';
import { AS_OF, asOf, IsLocation } from '../stock-fields';
import { readStoreCopy } from '../store-copies/store-copy';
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

export type HoldView = Omit<Hold, 'short'> & { short: number | null };

@ApiTags('stock')
@Controller('v1/stores/:store/stock')
export class LevelsController {
  constructor(private readonly database: DataSource) {}

  @ApiOperation({ summary: 'List balances, now or as of a past moment' })
  @RequirePermission('read', 'stock.move')
  @Get()
  list(
    @Param() { store }: StorePath,
    @Query() query: StockQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<StockView>> {
    if (query.location !== undefined) requireLocation(caller, query.location);
    return this.page(store, query, 'true', caller.locations);
  }

  @ApiOperation({ summary: "List the balances that differ from Salla's, or are short" })
  @RequirePermission('read')
  @Get('differences')
  differences(@Param() { store }: StorePath, @Query() query: StockQuery): Promise<Page<StockView>> {
    return this.page(store, query, DIFFERS, null);
  }

  @ApiOperation({
    summary: 'List the orders and reservations that hold a balance',
    description: '`short` is the part that stock does not cover. It is null for a past moment.',
  })
  @RequirePermission('read')
  @Get('holds')
  holds(@Param() { store }: StorePath, @Query() query: HoldsQuery): Promise<Page<HoldView>> {
    const after = fromCursor(query.cursor, /^[\w.:-]{1,100}$/) ?? '';
    return this.snapshot(store, query.as_of, async (manager, moment) => {
      const all = await (moment ? holdsAsOf(manager, store, query, moment) : holdsNow(manager, store, query));
      const rest = all
        .filter(({ reference }) => reference > after)
        .sort((a, b) => (a.reference < b.reference ? -1 : 1));
      return toPage(rest, query.limit, ({ reference }) => reference);
    });
  }

  private page(
    storeId: string,
    query: StockQuery,
    condition: string,
    locations: string[] | null,
  ): Promise<Page<StockView>> {
    const [location = '', ...item] =
      fromCursor(query.cursor, /^[\w.-]{1,64} \P{C}{1,100}$/u)?.split(' ') ?? [];
    return this.snapshot(storeId, query.as_of, async (manager, moment) => {
      const balances = await BALANCES.select(
        manager,
        storeId,
        `AND (item, location) > ($2, $3) AND ($4::text IS NULL OR item = $4) AND ($5::text IS NULL OR location = $5)
         AND ($6::text IS NULL OR item IN (SELECT item FROM items WHERE store_id = $1 AND sku = $6))
         AND ($8::text IS NULL OR item = $8 OR item IN (
           SELECT item FROM items WHERE store_id = $1 AND strpos(lower(concat(sku, ' ', name)), lower($8)) > 0
         ))
         AND ($7::text[] IS NULL OR location = ANY ($7)) AND (${condition}) ORDER BY item, location LIMIT ${query.limit + 1}`,
        item.join(' '),
        location,
        query.item,
        query.location,
        query.sku,
        locations,
        query.search,
      );
      return toPage(await viewsOf(manager, storeId, balances, moment), query.limit, keyOf);
    });
  }

  /** A balance and its movements are read apart, and must be of one moment. */
  private snapshot<T>(
    storeId: string,
    as_of: string | undefined,
    read: (manager: EntityManager, moment: Instant | null) => Promise<T>,
  ): Promise<T> {
    return this.database.transaction('REPEATABLE READ', async (manager) =>
      read(manager, as_of ? asOf(as_of, (await readStoreCopy(manager, storeId)).timezone) : null),
    );
  }
}

async function holdsNow(
  manager: EntityManager,
  storeId: string,
  { item, location }: HoldsQuery,
): Promise<HoldView[]> {
  const balances = await BALANCES.select(manager, storeId, 'AND item = $2 AND location = $3', item, location);
  return (await holdsOf(manager, storeId, balances)).flat();
}

function holdsAsOf(
  manager: EntityManager,
  storeId: string,
  query: HoldsQuery,
  moment: Instant,
): Promise<HoldView[]> {
  return manager.query(
    `SELECT reference, coalesce(substring(reference FROM '^order:(.*)'), (
         SELECT order_id FROM reservations WHERE store_id = $1 AND id = substring(reference FROM '^reservation:(.*)')
       )) AS order_id, sum(held_delta)::float8 AS quantity, min(occurred_at) AS since, NULL AS short
     FROM movements WHERE store_id = $1 AND item = $2 AND location = $3 AND recorded_at <= $4 AND held_delta <> 0
     GROUP BY reference HAVING sum(held_delta) > 0`,
    [storeId, query.item, query.location, moment],
  );
}
