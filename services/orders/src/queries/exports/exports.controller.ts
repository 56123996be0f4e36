import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Caller, hasPermission } from '@sanad/access';
import type { ExportedOrder, OrderHistory, OrderLabels } from '@sanad/extracts';
import {
  CurrentCaller,
  fromCursor,
  ID,
  type Page,
  PageQuery,
  RequirePermission,
  StorePath,
  toPage,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { keyOf } from '../../order/orders.store';
import { afterPlace, LongPeriodQuery, periodOf, PeriodQuery, placeOf } from '../../order/period';
import { currencyOf } from '../../payments/journal/amounts';
import { showEntry } from '../../payments/journal/entry';
import { journalTotals } from '../../payments/journal/journal-totals';
import { journalsOf } from '../../payments/journal/journal.store';
import { selectExportedOrders, selectHistories, selectLabels } from './exports.store';
import { IsIdList } from './id-list';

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
    description: 'It holds what the events of each order have said so far, and makes no version.',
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
          const account = journals.get(keyOf(row));
          const setAside = account && journalTotals(account, currencyOf(order)).setAside;
          const reasons = new Map([...(setAside ?? [])].map(([{ id }, reason]) => [id, reason]));
          const journal = (account?.entries ?? []).map((entry) => showEntry(entry, reasons.get(entry.id)));
          return { order, version, updated_at: updated_at.toISOString(), times, journal };
        },
      );
    });
  }
}
