import { Body, Get, Param, Post, Query } from '@nestjs/common';
import {
  CurrentViewer,
  Idempotency,
  LanguageQuery,
  LocalizedPreviewQuery,
  type Page,
  Problem,
  type Viewer,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { Bulk, type BulkPreview, type BulkResult } from './bulk';
import { causesOf, type CauseView } from './causes';
import type { Decision } from './decisions';
import { DiscrepancyRoutes, type Reach, routeOf } from './reach';
import { NO_REASON } from './remedy';
import { AcceptCause, AssignCause, CausePath, CommentOnCause, FixCause, ScopePath } from './requests';

const PREVIEW =
  'Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.';

type Reply = Promise<BulkPreview | BulkResult>;

type Instruction = (Decision | { action: 'fix'; actor: string; reason: string; per_second: number }) & {
  preview_id?: string;
};

export function causesController(reach: Reach) {
  const route = routeOf(reach);

  @DiscrepancyRoutes(reach, '/causes')
  class Causes {
    constructor(
      readonly database: DataSource,
      readonly idempotency: Idempotency,
      readonly bulk: Bulk,
    ) {}

    @route('causes', 'List what is open by cause, the worst first', 'read')
    @Get()
    async list(
      @Param() { store }: ScopePath,
      @Query() _query: LanguageQuery,
      @CurrentViewer() viewer: Viewer,
    ): Promise<Page<CauseView>> {
      return { data: await causesOf(this.database.manager, store, viewer), next_cursor: null };
    }

    @route('fixCause', 'Apply the proposed fix of each open one of a cause', 'discrepancies.work', PREVIEW)
    @Post(':cause/fix')
    fix(
      @Param() path: CausePath,
      @Query() query: LocalizedPreviewQuery,
      @Body() { actor = 'api', reason = NO_REASON, per_second = 20, preview_id }: FixCause,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Reply {
      return this.act(path, query, { action: 'fix', actor, reason, per_second, preview_id }, request, viewer);
    }

    @route('acceptCause', 'Accept each open one of a cause', 'discrepancies.accept', PREVIEW)
    @Post(':cause/accept')
    accept(
      @Param() path: CausePath,
      @Query() query: LocalizedPreviewQuery,
      @Body() { actor, reason, preview_id }: AcceptCause,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Reply {
      return this.act(path, query, { action: 'accept', actor, reason, preview_id }, request, viewer);
    }

    @route('assignCause', 'Give each open one of a cause to somebody', 'discrepancies.work', PREVIEW)
    @Post(':cause/assign')
    assign(
      @Param() path: CausePath,
      @Query() query: LocalizedPreviewQuery,
      @Body() { actor, assignee, preview_id }: AssignCause,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Reply {
      return this.act(path, query, { action: 'assign', actor, assignee, preview_id }, request, viewer);
    }

    @route('commentOnCause', 'Comment on each open one of a cause', 'discrepancies.work', PREVIEW)
    @Post(':cause/comment')
    comment(
      @Param() path: CausePath,
      @Query() query: LocalizedPreviewQuery,
      @Body() { actor, text, preview_id }: CommentOnCause,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Reply {
      const { mayBeRepeat } = request;
      return this.act(
        path,
        query,
        { action: 'comment', actor, text, mayBeRepeat, preview_id },
        request,
        viewer,
      );
    }

    act(
      { store, cause }: CausePath,
      { preview }: LocalizedPreviewQuery,
      asked: Instruction,
      request: WriteRequest,
      viewer: Viewer,
    ): Reply {
      const [scope, id] = [{ store, cause, action: asked.action }, asked.preview_id];
      if (preview === 'true') return this.bulk.preview(scope, viewer);
      if (!id)
        throw Problem.invalid({
          field: 'preview_id',
          message: 'preview_id must be given. Ask with ?preview=true first',
        });
      return this.idempotency.runAfter(
        request,
        () =>
          asked.action === 'fix'
            ? this.bulk.fix(id, scope, asked.per_second, { ...viewer, ...asked })
            : this.bulk.decide(id, scope, asked, viewer),
        (_work, result) => Promise.resolve(result),
      );
    }
  }
  return Causes;
}
