import { Body, Get, Param, Post, Query } from '@nestjs/common';
import type { Discrepancy } from '@sanad/extracts';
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
import { v7 as uuidv7 } from 'uuid';
import { listCauses } from '../discrepancies/discrepancies.store';
import { NO_REASON } from '../discrepancies/send-fix-request';
import { discrepancyView } from '../discrepancies/view';
import { BulkActions, type BulkPreview, type BulkResult } from './bulk-actions';
import type { Decision } from './decisions.store';
import { AcceptCause, AssignCause, CausePath, CommentOnCause, FixCause, ScopePath } from './requests';
import { DiscrepancyRoutes, routeOf, type RouteScope } from './route-scope';

const PREVIEW =
  'Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.';

type Reply = Promise<BulkPreview | BulkResult>;

type Instruction = (Decision | { action: 'fix'; actor: string; reason: string; per_second: number }) & {
  preview_id?: string;
};

export function causesController(routeScope: RouteScope) {
  const route = routeOf(routeScope);

  @DiscrepancyRoutes(routeScope, '/causes')
  class Causes {
    constructor(
      readonly database: DataSource,
      readonly idempotency: Idempotency,
      readonly bulk: BulkActions,
    ) {}

    @route('causes', 'List the open discrepancies by cause, most serious first', 'read')
    @Get()
    async list(
      @Param() { store }: ScopePath,
      @Query() _query: LanguageQuery,
      @CurrentViewer() viewer: Viewer,
    ): Promise<Page<CauseView>> {
      const data = (await listCauses(this.database.manager, store)).map((row): CauseView => {
        const { cause, kind, count, is_serious } = row;
        return {
          cause,
          kind,
          severity: is_serious ? 'serious' : 'warning',
          count,
          oldest: discrepancyView(row, viewer),
        };
      });
      return { data, next_cursor: null };
    }

    @route('fixCause', 'Fix all open discrepancies of a cause', 'discrepancies.work', PREVIEW)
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

    @route('acceptCause', 'Accept all open discrepancies of a cause', 'discrepancies.accept', PREVIEW)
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

    @route('assignCause', 'Assign all open discrepancies of a cause', 'discrepancies.work', PREVIEW)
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

    @route('commentOnCause', 'Comment on all open discrepancies of a cause', 'discrepancies.work', PREVIEW)
    @Post(':cause/comment')
    comment(
      @Param() path: CausePath,
      @Query() query: LocalizedPreviewQuery,
      @Body() { actor, text, preview_id }: CommentOnCause,
      @Write() request: WriteRequest,
      @CurrentViewer() viewer: Viewer,
    ): Reply {
      const comment = { action: 'comment', actor, text, mayBeRepeat: request.mayBeRepeat } as const;
      return this.act(path, query, { ...comment, preview_id }, request, viewer);
    }

    act(
      { store, cause }: CausePath,
      { preview }: LocalizedPreviewQuery,
      asked: Instruction,
      request: WriteRequest,
      viewer: Viewer,
    ): Reply {
      const id = preview === 'true' ? uuidv7() : asked.preview_id;
      if (!id) throw Problem.invalidField('preview_id', 'must be given. Ask with ?preview=true first');
      const scope = { id, store, cause, action: asked.action };
      if (preview === 'true') return this.bulk.preview(scope, viewer);
      return this.idempotency.runAfter(
        request,
        () =>
          asked.action === 'fix'
            ? this.bulk.fix(scope, asked.per_second, { ...viewer, ...asked })
            : this.bulk.decide(scope, asked, viewer),
        (_work, result) => Promise.resolve(result),
      );
    }
  }
  return Causes;
}

export interface CauseView extends Pick<Discrepancy, 'cause' | 'kind' | 'severity'> {
  count: number;
  /** The one that has been open longest. */
  oldest: Discrepancy;
}
