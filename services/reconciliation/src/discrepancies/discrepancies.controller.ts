import { Body, Get, Param, Post, Query } from '@nestjs/common';
import type { Discrepancy, DiscrepancyWithHistory } from '@sanad/extracts';
import {
  CurrentViewer,
  fromCursor,
  Idempotency,
  LanguageQuery,
  type Page,
  toPage,
  UUID,
  type Viewer,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { decide, type Decision } from './decisions';
import type { Row } from './discrepancy';
import { Fixer } from './fixer';
import { DiscrepancyRoutes, type Reach, routeOf } from './reach';
import { NO_REASON } from './remedy';
import { Accept, Assign, Comment, DiscrepanciesQuery, DiscrepancyPath, Fix, ScopePath } from './requests';
import { checkUnchanged, findDiscrepancy, readWithHistory, show } from './view';

const FILTERS = ['severity', 'kind', 'cause', 'owner', 'order_id', 'assignee'] as const;

export function discrepanciesController(reach: Reach) {
  const route = routeOf(reach);

  @DiscrepancyRoutes(reach)
  class Discrepancies {
    constructor(
      readonly database: DataSource,
      readonly idempotency: Idempotency,
      readonly fixer: Fixer,
    ) {}

    @route('discrepancies', 'List discrepancies, newest first: the open ones by default', 'read')
    @Get()
    async list(
      @Param() { store }: ScopePath,
      @Query() query: DiscrepanciesQuery,
      @CurrentViewer() viewer: Viewer,
    ): Promise<Page<Discrepancy>> {
      const { state = 'open', cursor, limit } = query;
      const rows = await this.database.query<Row[]>(
        `SELECT * FROM discrepancies WHERE ($1::text IS NULL OR store_id = $1) AND ($2 = 'any' OR state = $2) AND ($3::uuid IS NULL OR id < $3)
           AND ${FILTERS.map((name, at) => `($${at + 4}::text IS NULL OR ${name} = $${at + 4})`).join(' AND ')}
         ORDER BY id DESC LIMIT ${limit + 1}`,
        [store, state, fromCursor(cursor, UUID), ...FILTERS.map((name) => query[name])],
      );
      return toPage(
        rows,
        limit,
        ({ id }) => id,
        (row) => show(row, viewer),
      );
    }

    @route('discrepancy', 'Read one, with its history', 'read')
    @Get(':id')
    read(
      @Param() path: DiscrepancyPath,
      @Query() _query: LanguageQuery,
      @CurrentViewer() viewer: Viewer,
    ): Promise<DiscrepancyWithHistory> {
      return readWithHistory(this.database.manager, path, viewer);
    }

    @route(
      'fix',
      'Apply its proposed fix',
      'discrepancies.work',
      'Its sources are read first. If its facts have changed, the 409 has the new ones as `current`. It closes once its sides agree.',
    )
    @Post(':id/fix')
    fix(
      @Param() path: DiscrepancyPath,
      @Query() _query: LanguageQuery,
      @Body() { actor = 'api', reason = NO_REASON, expected_version }: Fix,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Promise<DiscrepancyWithHistory> {
      return this.idempotency.runAfter(
        request,
        async () =>
          this.fixer.fix(await findDiscrepancy(this.database.manager, path), expected_version, {
            ...viewer,
            actor,
            reason,
          }),
        ({ manager }) => readWithHistory(manager, path, viewer),
      );
    }

    @route(
      'accept',
      'Accept the difference as it is. It opens again if its facts change',
      'discrepancies.accept',
    )
    @Post(':id/accept')
    accept(
      @Param() path: DiscrepancyPath,
      @Query() _query: LanguageQuery,
      @Body() { actor, reason, expected_version }: Accept,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Promise<DiscrepancyWithHistory> {
      return this.decide(path, { action: 'accept', reason, actor }, request, viewer, expected_version);
    }

    @route('assign', 'Give it to somebody, or to nobody', 'discrepancies.work')
    @Post(':id/assign')
    assign(
      @Param() path: DiscrepancyPath,
      @Query() _query: LanguageQuery,
      @Body() { actor, assignee }: Assign,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Promise<DiscrepancyWithHistory> {
      return this.decide(path, { action: 'assign', assignee, actor }, request, viewer);
    }

    @route('comment', 'Add a comment to its history', 'discrepancies.work')
    @Post(':id/comment')
    comment(
      @Param() path: DiscrepancyPath,
      @Query() _query: LanguageQuery,
      @Body() { actor, text }: Comment,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Promise<DiscrepancyWithHistory> {
      const { mayBeRepeat } = request;
      return this.decide(path, { action: 'comment', text, actor, mayBeRepeat }, request, viewer);
    }

    decide(
      path: DiscrepancyPath,
      decision: Decision,
      request: WriteRequest,
      viewer: Viewer,
      version?: number,
    ): Promise<DiscrepancyWithHistory> {
      return this.idempotency.run(request, async ({ manager }) => {
        const row = await findDiscrepancy(manager, path, 'FOR UPDATE');
        if (version) checkUnchanged(row, version, viewer);
        await decide(manager, [row], decision);
        return readWithHistory(manager, path, viewer);
      });
    }
  }
  return Discrepancies;
}
