import { Body, Get, Param, Post, Query } from '@nestjs/common';
import type { Discrepancy, DiscrepancyWithHistory } from '@sanad/extracts';
import {
  CurrentViewer,
  fromCursor,
  Idempotency,
  LanguageQuery,
  orThrow,
  type Page,
  toPage,
  UUID,
  type Viewer,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource, type EntityManager } from 'typeorm';
import {
  type DiscrepancyKey,
  findDiscrepancy,
  listDiscrepancies,
  readHistory,
} from '../discrepancies/discrepancies.store';
import { NO_REASON } from '../discrepancies/send-fix-request';
import { discrepancyView, refuseIfChanged, viewWithHistory } from '../discrepancies/view';
import { type Decision, saveDecision } from './decisions.store';
import { Fixer } from './fixer';
import { Accept, Assign, Comment, DiscrepanciesQuery, DiscrepancyPath, Fix, ScopePath } from './requests';
import { DiscrepancyRoutes, routeOf, type RouteScope } from './route-scope';

async function readWithHistory(
  manager: EntityManager,
  key: DiscrepancyKey,
  viewer: Viewer,
): Promise<DiscrepancyWithHistory> {
  const row = await findDiscrepancy(manager, key);
  return viewWithHistory(row, await readHistory(manager, [row]), viewer);
}

export function discrepanciesController(scope: RouteScope) {
  const route = routeOf(scope);

  @DiscrepancyRoutes(scope)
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
      const [filter, before] = [Object.assign(query, { store }), fromCursor(query.cursor, UUID)];
      const rows = await listDiscrepancies(this.database.manager, filter, before, query.limit + 1);
      const page = toPage(rows, query.limit, ({ id }) => id);
      return { ...page, data: page.data.map((row) => discrepancyView(row, viewer)) };
    }

    @route('discrepancy', 'Read a discrepancy with its history', 'read')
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
      "Apply a discrepancy's proposed fix",
      'discrepancies.work',
      'Sanad checks the discrepancy again first. If it has changed, the 409 has the new facts as `current`. It closes once the difference is gone.',
    )
    @Post(':id/fix')
    fix(
      @Param() path: DiscrepancyPath,
      @Query() _query: LanguageQuery,
      @Body() { actor = 'api', reason = NO_REASON, expected_version }: Fix,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Promise<DiscrepancyWithHistory> {
      const by = { ...viewer, actor, reason };
      return this.idempotency.runAfter(
        request,
        async () => this.fixer.fix(await findDiscrepancy(this.database.manager, path), expected_version, by),
        ({ manager }) => readWithHistory(manager, path, viewer),
      );
    }

    @route('accept', 'Accept a discrepancy. It reopens if its facts change', 'discrepancies.accept')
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

    @route('assign', 'Assign or unassign a discrepancy', 'discrepancies.work')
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

    @route('comment', 'Comment on a discrepancy', 'discrepancies.work')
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
        const row = await findDiscrepancy(manager, path, { lock: true });
        if (version) orThrow(refuseIfChanged(row, version, viewer));
        await saveDecision(manager, [row], decision);
        return readWithHistory(manager, path, viewer);
      });
    }
  }
  return Discrepancies;
}
