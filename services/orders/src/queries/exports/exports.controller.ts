import { applyDecorators, Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import { type Caller, hasPermission } from '@sanad/access';
import type { ExportedOrder, OrderHistory, OrderLabels } from '@sanad/extracts';
import {
  CurrentCaller,
  fromCursor,
  ID,
  Optional,
  type Page,
  PageQuery,
  RequirePermission,
  StorePath,
  toPage,
} from '@sanad/http';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, Matches } from 'class-validator';
import { DataSource } from 'typeorm';
import { keyOf } from '../../order/orders.store';
import { afterPlace, LongPeriodQuery, periodOf, PeriodQuery, placeOf } from '../../order/period';
import { currencyOf } from '../../payments/journal/amounts';
import { showEntry } from '../../payments/journal/entry';
import { journalTotals } from '../../payments/journal/journal-totals';
import { journalsOf } from '../../payments/journal/journal.store';
import { selectExportedOrders, selectHistories, selectLabels } from './exports.store';

/** Few enough for a URL. */
const MAX_IDS = 100;

/** A query parameter that lists ids, with commas between them. */
const IsIdList = (): PropertyDecorator =>
  applyDecorators(
    ApiPropertyOptional({
      type: String,
      description: `Only these orders: up to ${MAX_IDS} ids, with commas between them`,
    }),
    Optional(),
    Transform(({ value }) => String(value).split(',')),
    ArrayMaxSize(MAX_IDS),
    Matches(ID, { each: true, message: '$property must be order ids, with commas between them' }),
  );

class ExportedOrdersQuery extends PeriodQuery {
  @IsIdList() ids?: string[];
}

class HistoriesQuery extends PageQuery {
  @IsIdList() ids?: string[];
}

/** For a program that loads or lists many orders at once, as the accounting service does. */
@ApiTags('orders')
@Controller('v1/stores/:store/exports')
export class ExportsController {
  constructor(private readonly database: DataSource) {}

  @ApiOperation({
    summary:
      'List the orders that were placed in a period, oldest first, with their references and without their lines',
    description: '`customer_name` is null without `contacts.read`.',
  })
  @RequirePermission('read')
  @Get('orders')
  async orders(
    @Param() { store }: StorePath,
    @Query() query: ExportedOrdersQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<ExportedOrder>> {
    const { manager } = this.database;
    const { start, end } = await periodOf(manager, store, query);
    const { cursor, limit, ids } = query;
    const rows = await selectExportedOrders(manager, store, {
      after: afterPlace(cursor, start),
      end,
      ids,
      limit,
    });
    return toPage(
      rows,
      limit,
      ({ listed_at, snapshot }) => placeOf(listed_at, snapshot.id),
      ({ snapshot, customer_name, references }) => ({
        ...snapshot,
        lines: undefined,
        customer_name: hasPermission(caller, 'contacts.read') ? customer_name : null,
        references: references ?? [],
      }),
    );
  }

  @ApiOperation({
    summary:
      'List only the customer names and references of the orders that were placed in a period, oldest first',
    description: 'No event carries them. `customer_name` is null without `contacts.read`.',
  })
  @RequirePermission('read')
  @Get('labels')
  async labels(
    @Param() { store }: StorePath,
    @Query() query: LongPeriodQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<OrderLabels>> {
    const { manager } = this.database;
    const { start, end } = await periodOf(manager, store, query);
    const { cursor, limit } = query;
    const rows = await selectLabels(manager, store, { after: afterPlace(cursor, start), end, limit });
    const showsNames = hasPermission(caller, 'contacts.read');
    return toPage(
      rows,
      limit,
      ({ listed_at, id }) => placeOf(new Date(listed_at), id),
      ({ id, customer_name, references }) => ({
        id,
        customer_name: showsNames ? customer_name : null,
        references: references ?? [],
      }),
    );
  }

  @ApiOperation({
    summary: "List a store's orders by id, each with its times and its whole journal",
    description: "It has the same content as each order's events so far. Reading it publishes nothing.",
  })
  @RequirePermission('read')
  @Get('histories')
  histories(@Param() { store }: StorePath, @Query() query: HistoriesQuery): Promise<Page<OrderHistory>> {
    const { cursor, limit, ids } = query;
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const rows = await selectHistories(manager, store, { after: fromCursor(cursor, ID) ?? '', ids, limit });
      const journals = await journalsOf(manager, rows, new Date().toISOString());
      return toPage(
        rows,
        limit,
        ({ order_id }) => order_id,
        (row) => {
          const { snapshot: order, version, updated_at, times } = row;
          const orderJournal = journals.get(keyOf(row));
          const setAside = orderJournal && journalTotals(orderJournal, currencyOf(order)).setAside;
          const reasons = new Map([...(setAside ?? [])].map(([{ id }, reason]) => [id, reason]));
          const journal = (orderJournal?.entries ?? []).map((entry) =>
            showEntry(entry, reasons.get(entry.id)),
          );
          return { order, version, updated_at: updated_at.toISOString(), times, journal };
        },
      );
    });
  }
}
