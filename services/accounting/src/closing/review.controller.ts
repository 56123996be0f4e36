import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  IsOneOf,
  OptionalField,
  type Page,
  RequirePermission,
  StorePath,
  toPage,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { UNRESOLVED_KINDS } from '../documents/unresolved';
import { BooksPageQuery, BooksPeriodQuery, periodOf } from '../entries/period';
import { listUnresolved, type UnresolvedView } from '../entries/unresolved.store';
import { StoreCopies } from '../stores/store-copies';
import { type PeriodReview, Reviewer } from './reviewer';

class UnresolvedQuery extends BooksPageQuery {
  @OptionalField(IsOneOf(UNRESOLVED_KINDS)) kind?: string;
}

@ApiTags('books')
@Controller('v1/stores/:store/books')
export class ReviewController {
  constructor(
    private readonly database: DataSource,
    private readonly stores: StoreCopies,
    private readonly reviewer: Reviewer,
  ) {}

  @ApiOperation({
    summary: "Say whether a period's figures are whole",
    description: 'It waits up to 10 s for the books to catch up with the orders.',
  })
  @RequirePermission('read')
  @Get('review')
  async review(@Param() { store }: StorePath, @Query() query: BooksPeriodQuery): Promise<PeriodReview> {
    return this.reviewer.review(store, periodOf(query, (await this.stores.get(store)).calendar));
  }

  @ApiOperation({ summary: "List what is unresolved about a period's orders, by kind and day" })
  @RequirePermission('read')
  @Get('unresolved')
  async unresolved(
    @Param() { store }: StorePath,
    @Query() query: UnresolvedQuery,
  ): Promise<Page<UnresolvedView>> {
    const { kind, cursor, limit } = query;
    const period = periodOf(query, (await this.stores.get(store)).calendar);
    const after = fromCursor(cursor, /^\w{1,40} [\d-]{10} [\w.-]{1,64}$/)?.split(' ');
    const rows = await listUnresolved(this.database.manager, store, period, {
      kind,
      after,
      limit: limit + 1,
    });
    return toPage(rows, limit, (row) => `${row.kind} ${row.day} ${row.order_id}`);
  }
}
