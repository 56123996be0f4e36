import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Instant, MonthClosing } from '@sanad/contracts';
import {
  fromCursor,
  Idempotency,
  type Page,
  PageQuery,
  PreviewQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  WithActor,
  Write,
  type WriteRequest,
} from '@sanad/http';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { RefusalParams } from '@sanad/refusals';
import { daysOf, type Month, monthAfter } from '@sanad/time';
import { Matches } from 'class-validator';
import { DataSource } from 'typeorm';
import {
  carryOrdersWithoutVat,
  countUnresolved,
  listUnresolved,
  type UnresolvedView,
} from '../entries/unresolved.store';
import { readAccounts } from '../journal/accounts.store';
import { publishEvent } from '../posting/publish';
import { StoreCopies } from '../stores/store-copies';
import { lockStore } from '../stores/store-copies.store';
import { whyNotEnded, whyNotWhole } from './closing-rules';
import { insertClosing, listClosings } from './closings.store';
import { type PeriodReview, Reviewer } from './reviewer';

const MONTH = /^2\d{3}-(0[1-9]|1[0-2])$/;

const ORDERS_SHOWN_PER_KIND = 20;

class CloseMonth extends WithActor {
  @ApiProperty({ description: "One of the store's months, such as 2026-03", pattern: MONTH.source })
  @Matches(MONTH, { message: 'month must be a month such as 2026-03' })
  month!: string;
}

export interface ClosingView {
  month: Month;
  /** These two are null in the preview of a month that is open. */
  closed_at: Instant | null;
  actor: string | null;
  /** In a preview: why it cannot be closed now. */
  refusal: { code: string; detail: string; reason: string; params: RefusalParams } | null;
  /** Each kind with its first orders. `GET books/unresolved` lists them all. */
  unresolved: (PeriodReview['unresolved'][number] & { orders: UnresolvedView[] })[];
}

@ApiTags('books')
@Controller('v1/stores/:store/books/closings')
export class ClosingsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly stores: StoreCopies,
    private readonly reviewer: Reviewer,
  ) {}

  @ApiOperation({ summary: 'List the closed months, newest first' })
  @RequirePermission('read')
  @Get()
  async list(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<MonthClosing>> {
    await this.stores.get(store);
    const before = fromCursor(cursor, MONTH);
    const closings = await listClosings(this.database.manager, store);
    return toPage(
      closings.filter(({ month }) => before === null || month < before),
      limit,
      ({ month }) => month,
    );
  }

  @ApiOperation({
    summary: 'Close a month, so that its figures never change',
    description: 'It cannot be undone. A preview lists what is unresolved. Closing it again changes nothing.',
  })
  @RequirePermission('books.manage')
  @Post()
  async close(
    @Param() { store }: StorePath,
    @Query() { preview }: PreviewQuery,
    @Body() { month, actor = 'api' }: CloseMonth,
    @Write() request: WriteRequest,
  ): Promise<ClosingView> {
    if (preview === 'true') return (await this.preview(store, month)).view;
    return this.idempotency.runAfter(
      request,
      () => this.preview(store, month),
      async (work, { view, refusal }) => {
        if (refusal) throw Problem.from(refusal);
        const closing = await this.record(work, store, { month, closed_at: work.now, actor }, request.cause);
        return { ...view, ...closing };
      },
    );
  }

  private async preview(storeId: string, month: Month) {
    const [{ manager }, period] = [this.database, daysOf(month)];
    const { calendar } = await this.stores.get(storeId);
    const closing = (await listClosings(manager, storeId)).find((closed) => closed.month === month);
    const review = await this.reviewer.review(storeId, period);
    const today = calendar.dayOf(new Date().toISOString());
    const refusal = closing ? null : (whyNotEnded(month, today) ?? whyNotWhole(month, review));
    const unresolved: ClosingView['unresolved'] = [];
    for (const { kind, count } of review.unresolved)
      unresolved.push({
        kind,
        count,
        orders: await listUnresolved(manager, storeId, period, { kind, limit: ORDERS_SHOWN_PER_KIND }),
      });
    const view: ClosingView = {
      month,
      closed_at: closing?.closed_at ?? null,
      actor: closing?.actor ?? null,
      refusal: refusal && {
        code: refusal.code,
        detail: refusal.detail,
        reason: refusal.reason,
        params: refusal.params,
      },
      unresolved,
    };
    return { view, refusal };
  }

  /** Gives the earlier closing, if there is one. */
  private async record(
    work: UnitOfWork,
    storeId: string,
    closing: MonthClosing,
    cause: Cause,
  ): Promise<MonthClosing> {
    const [{ manager }, { month }] = [work, closing];
    const { calendar } = await lockStore(manager, storeId);
    const earlier = (await listClosings(manager, storeId)).find((closed) => closed.month === month);
    if (earlier) return earlier;
    // An unread order may have been posted since the preview.
    const unresolved = await countUnresolved(manager, storeId, daysOf(month));
    const refusal = whyNotWhole(month, { is_caught_up: true, lacks_history: false, unresolved });
    if (refusal) throw Problem.from(refusal);
    await insertClosing(manager, storeId, closing, (await readAccounts(manager, storeId)).codes);
    await carryOrdersWithoutVat(
      manager,
      storeId,
      daysOf(month),
      calendar.postingDay(`${monthAfter(month)}-01`),
    );
    publishEvent(work, storeId, { type: 'month.closed', closing }, cause);
    return closing;
  }
}
