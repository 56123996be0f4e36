import { Controller, Get, Inject, Param, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import {
  CurrentCaller,
  IsOneOf,
  Optional,
  OptionalField,
  type Page,
  Problem,
  RequirePermission,
  StorePath,
} from '@sanad/http';
import { LOGGER } from '@sanad/service';
import { writeCsv, writeWorkbook } from '@sanad/tabular';
import type { Logger } from '@sanad/telemetry';
import { Matches } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { DataSource } from 'typeorm';
import { booksBehind } from '../closing/closing-rules';
import { Reviewer } from '../closing/reviewer';
import { lastPosition } from '../entries/entries.store';
import { BooksPageQuery, IsFrom, IsTo, periodOf } from '../entries/period';
import { StoreCopies } from '../stores/store-copies';
import { BookedLists, type BookedOrder, type BookedRefund } from './booked-lists';
import { JOURNAL_DETAILS, SHEET_NAMES, Sheets } from './sheets';

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

class ExportQuery {
  @IsFrom() from!: string;
  @IsTo() to!: string;

  @OptionalField(
    IsOneOf(
      SHEET_NAMES.map((name) => name.toLowerCase()),
      'Only this sheet, as CSV. By default a workbook of them all',
    ),
  )
  sheet?: string;

  @OptionalField(
    IsOneOf(
      JOURNAL_DETAILS,
      'Whether the journal adds up each day, as it does by default, or has an entry for each document and payment',
    ),
  )
  journal?: (typeof JOURNAL_DETAILS)[number];

  @ApiPropertyOptional({
    description: 'The `position` that `GET books/review` gave. The export then waits for nothing',
  })
  @Optional()
  @Matches(/^\d{1,18}$/, { message: 'through must be the position that a review gave' })
  through?: string;
}

@ApiTags('books')
@Controller('v1/stores/:store/books')
export class ExportController {
  constructor(
    private readonly database: DataSource,
    private readonly stores: StoreCopies,
    private readonly reviewer: Reviewer,
    private readonly lists: BookedLists,
    private readonly sheets: Sheets,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  @ApiOperation({
    summary: "Download a period's books",
    description:
      'It waits up to 10 s for the books to catch up with the orders, and is refused with `books_behind` if they have not.',
  })
  @ApiProduces(XLSX, 'text/csv')
  @RequirePermission('read')
  @Get('export')
  async download(
    @Param() path: StorePath,
    @Query() query: ExportQuery,
    @CurrentCaller() caller: Caller,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const store = await this.stores.get(path.store);
    const { from, to } = periodOf(query, store.calendar);
    if (query.through === undefined) await this.requireCaughtUp(store.id);
    const through = query.through ?? (await lastPosition(this.database.manager, store.id));
    const sheets = this.sheets.of(store, { from, to, through, journal: query.journal ?? 'day' }, caller);
    const sheet = sheets.find(({ name }) => name.toLowerCase() === query.sheet);
    const name = `books-${from}-${to}${sheet ? `-${query.sheet ?? ''}.csv` : '.xlsx'}`;
    const file = sheet ? writeCsv(sheet.batches()) : writeWorkbook(sheets);
    // By then the reply has started, so it can only be cut short.
    file.once('error', (error) => this.logger.error({ err: error, store: store.id }, 'export failed'));
    await reply
      .type(sheet ? 'text/csv; charset=utf-8' : XLSX)
      .header('content-disposition', `attachment; filename="${name}"`)
      .send(file);
  }

  @ApiOperation({
    summary: 'List the orders that were placed in a period, oldest first, without their lines',
    description: '`customer_name` is null without `contacts.read`.',
  })
  @RequirePermission('read')
  @Get('orders')
  async orders(
    @Param() { store }: StorePath,
    @Query() query: BooksPageQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<BookedOrder>> {
    await this.stores.get(store);
    if (!query.cursor) await this.requireCaughtUp(store);
    return this.lists.orders(store, query, caller);
  }

  @ApiOperation({
    summary: 'List the refunds that are booked in a period, oldest first, whenever their orders were placed',
  })
  @RequirePermission('read')
  @Get('refunds')
  async refunds(
    @Param() { store }: StorePath,
    @Query() query: BooksPageQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<BookedRefund>> {
    const period = periodOf(query, (await this.stores.get(store)).calendar);
    if (!query.cursor) await this.requireCaughtUp(store);
    return this.lists.refunds(store, period, query, caller);
  }

  private async requireCaughtUp(storeId: string): Promise<void> {
    if (!(await this.reviewer.catchUp(storeId))) throw Problem.from(booksBehind());
  }
}
