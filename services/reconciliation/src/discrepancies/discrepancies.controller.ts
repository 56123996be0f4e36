import { applyDecorators, Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiExcludeController, ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import type { Discrepancy, DiscrepancyWithHistory } from '@sanad/extracts';
import {
  type Caller,
  Calling,
  fromCursor,
  Idempotency,
  type Language,
  LanguageQuery,
  Needs,
  OrderPath,
  type Page,
  type Permission,
  Problem,
  Speaking,
  toPage,
  UUID,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource, type EntityManager } from 'typeorm';
import { Bulk, type BulkPreview, type BulkResult, type Scope } from './bulk';
import { causesOf, type CauseView } from './causes';
import { decide, type Decision } from './decisions';
import type { Row } from './discrepancy';
import { Fixer } from './fixer';
import {
  Accept,
  AcceptCause,
  Assign,
  AssignCause,
  BulkQuery,
  CausePath,
  Comment,
  CommentOnCause,
  DiscrepanciesQuery,
  DiscrepancyPath,
  Fix,
  FixCause,
  ScopePath,
} from './requests';
import { checkUnchanged, findDiscrepancy, show, showWhole, type Viewer } from './view';

const NO_REASON = 'The proposed fix of a discrepancy';
const FIXES_PER_SECOND = 20;
const OF_ONE_ORDER = 50;

const FILTERS = ['severity', 'kind', 'cause', 'owner', 'order_id', 'assignee'] as const;

/** The same routes under a store, and for the operator over every store and what is of none. */
function controllerFor(scope: 'store' | 'all') {
  const route = (
    name: string,
    summary: string,
    permission: Permission,
    description?: string,
  ): MethodDecorator =>
    applyDecorators(
      ApiOperation({ operationId: `${name}Of${scope === 'all' ? 'All' : 'Store'}`, summary, description }),
      Needs(scope === 'all' ? 'operate' : permission),
      HttpCode(200),
      ...(scope === 'store' ? [ApiParam({ name: 'store', type: String })] : []),
    );
  const PREVIEW =
    'Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.';

  @ApiTags('discrepancies')
  @Controller(scope === 'all' ? 'v1/discrepancies' : 'v1/stores/:store/discrepancies')
  class Discrepancies {
    constructor(
      readonly database: DataSource,
      readonly idempotency: Idempotency,
      readonly fixer: Fixer,
      readonly bulk: Bulk,
    ) {}

    @route('discrepancies', 'List discrepancies, newest first: the open ones by default', 'read')
    @Get()
    async list(
      @Param() { store }: ScopePath,
      @Query() query: DiscrepanciesQuery,
      @Calling() caller: Caller,
      @Speaking() language: Language,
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
        (row) => show(row, { caller, language }),
      );
    }

    @route('causes', 'List what is open by cause, the worst first', 'read')
    @Get('causes')
    async causes(
      @Param() { store }: ScopePath,
      @Query() _query: LanguageQuery,
      @Calling() caller: Caller,
      @Speaking() language: Language,
    ): Promise<Page<CauseView>> {
      return { data: await causesOf(this.database.manager, store, { caller, language }), next_cursor: null };
    }

    @route('discrepancy', 'Read one, with its history', 'read')
    @Get(':id')
    read(
      @Param() path: DiscrepancyPath,
      @Query() _query: LanguageQuery,
      @Calling() caller: Caller,
      @Speaking() language: Language,
    ): Promise<DiscrepancyWithHistory> {
      return whole(this.database.manager, path, { caller, language });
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
      @Body() body: Fix,
      @Write() request: WriteRequest,
      @Speaking() language: Language,
    ): Promise<DiscrepancyWithHistory> {
      const { actor = 'api', reason = NO_REASON, expected_version } = body;
      const by = { caller: request.caller, language, actor, reason };
      return this.idempotency.runAfter(
        request,
        async () => this.fixer.fix(await findDiscrepancy(this.database.manager, path), expected_version, by),
        ({ manager }) => whole(manager, path, by),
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
      @Body() body: Accept,
      @Write() request: WriteRequest,
      @Speaking() language: Language,
    ): Promise<DiscrepancyWithHistory> {
      return this.decideOne(path, { ...body, action: 'accept' }, request, language);
    }

    @route('assign', 'Give it to somebody, or to nobody', 'discrepancies.work')
    @Post(':id/assign')
    assign(
      @Param() path: DiscrepancyPath,
      @Query() _query: LanguageQuery,
      @Body() { actor, assignee }: Assign,
      @Write() request: WriteRequest,
      @Speaking() language: Language,
    ): Promise<DiscrepancyWithHistory> {
      return this.decideOne(path, { action: 'assign', assignee: assignee ?? null, actor }, request, language);
    }

    @route('comment', 'Add a comment to its history', 'discrepancies.work')
    @Post(':id/comment')
    comment(
      @Param() path: DiscrepancyPath,
      @Query() _query: LanguageQuery,
      @Body() body: Comment,
      @Write() request: WriteRequest,
      @Speaking() language: Language,
    ): Promise<DiscrepancyWithHistory> {
      return this.decideOne(path, { ...body, action: 'comment' }, request, language);
    }

    @route('fixCause', 'Apply the proposed fix of each open one of a cause', 'discrepancies.work', PREVIEW)
    @Post('causes/:cause/fix')
    fixCause(
      @Param() path: CausePath,
      @Query() query: BulkQuery,
      @Body() body: FixCause,
      @Write() request: WriteRequest,
      @Speaking() language: Language,
    ): Promise<BulkPreview | BulkResult> {
      const { actor = 'api', reason = NO_REASON, per_second = FIXES_PER_SECOND, preview_id } = body;
      const [scope, by] = [
        { ...path, action: 'fix' } as const,
        { caller: request.caller, language, actor, reason },
      ];
      return this.afterPreview(scope, { ...query, preview_id }, request, by, (id) =>
        this.bulk.fix(id, scope, per_second, by),
      );
    }

    @route('acceptCause', 'Accept each open one of a cause', 'discrepancies.accept', PREVIEW)
    @Post('causes/:cause/accept')
    acceptCause(
      @Param() path: CausePath,
      @Query() query: BulkQuery,
      @Body() body: AcceptCause,
      @Write() request: WriteRequest,
      @Speaking() language: Language,
    ): Promise<BulkPreview | BulkResult> {
      return this.decideAll(path, query, { ...body, action: 'accept' }, request, language);
    }

    @route('assignCause', 'Give each open one of a cause to somebody', 'discrepancies.work', PREVIEW)
    @Post('causes/:cause/assign')
    assignCause(
      @Param() path: CausePath,
      @Query() query: BulkQuery,
      @Body() body: AssignCause,
      @Write() request: WriteRequest,
      @Speaking() language: Language,
    ): Promise<BulkPreview | BulkResult> {
      return this.decideAll(
        path,
        query,
        { ...body, action: 'assign', assignee: body.assignee ?? null },
        request,
        language,
      );
    }

    @route('commentOnCause', 'Comment on each open one of a cause', 'discrepancies.work', PREVIEW)
    @Post('causes/:cause/comment')
    commentOnCause(
      @Param() path: CausePath,
      @Query() query: BulkQuery,
      @Body() body: CommentOnCause,
      @Write() request: WriteRequest,
      @Speaking() language: Language,
    ): Promise<BulkPreview | BulkResult> {
      return this.decideAll(path, query, { ...body, action: 'comment' }, request, language);
    }

    decideOne(
      path: DiscrepancyPath,
      decision: Decision & { actor?: string; expected_version?: number },
      request: WriteRequest,
      language: Language,
    ): Promise<DiscrepancyWithHistory> {
      const viewer = { caller: request.caller, language };
      return this.idempotency.run(request, async ({ manager }) => {
        const row = await findDiscrepancy(manager, path, 'FOR UPDATE');
        if (decision.expected_version) checkUnchanged(row, decision.expected_version, viewer);
        await decide(manager, [row], decision, decision.actor ?? 'api');
        return whole(manager, path, viewer);
      });
    }

    decideAll(
      path: CausePath,
      query: BulkQuery,
      decision: Decision & { actor?: string; preview_id?: string },
      request: WriteRequest,
      language: Language,
    ): Promise<BulkPreview | BulkResult> {
      const { action, actor = 'api', preview_id } = decision;
      const [scope, by] = [
        { ...path, action },
        { caller: request.caller, language, actor },
      ];
      return this.afterPreview(scope, { ...query, preview_id }, request, by, (id) =>
        this.bulk.decide(id, scope, decision, by),
      );
    }

    afterPreview(
      scope: Scope,
      { preview, preview_id }: { preview?: string; preview_id?: string },
      request: WriteRequest,
      viewer: Viewer,
      act: (previewId: string) => Promise<BulkResult>,
    ): Promise<BulkPreview | BulkResult> {
      if (preview === 'true') return this.bulk.preview(scope, viewer);
      if (!preview_id)
        throw Problem.invalid({
          field: 'preview_id',
          message: 'preview_id must be given. Ask with ?preview=true first',
        });
      return this.idempotency.runAfter(
        request,
        () => act(preview_id),
        (_work, result) => Promise.resolve(result),
      );
    }
  }
  return Discrepancies;
}

async function whole(
  manager: EntityManager,
  path: DiscrepancyPath,
  viewer: Viewer,
): Promise<DiscrepancyWithHistory> {
  const [shown] = await showWhole(manager, [await findDiscrepancy(manager, path)], viewer);
  return shown as DiscrepancyWithHistory;
}

/** For the gateway's explanation: an order's, open and past. */
@ApiExcludeController()
@Controller('internal/stores/:store/orders/:id/story')
class StoryController {
  constructor(private readonly database: DataSource) {}

  @Needs('read')
  @Get()
  async story(
    @Param() { store, id }: OrderPath,
    @Calling() caller: Caller,
    @Speaking() language: Language,
  ): Promise<DiscrepancyWithHistory[]> {
    const rows = await this.database.query<Row[]>(
      `SELECT * FROM discrepancies WHERE store_id = $1 AND order_id = $2 ORDER BY state <> 'open', id LIMIT ${OF_ONE_ORDER}`,
      [store, id],
    );
    return rows.length > 0 ? showWhole(this.database.manager, rows, { caller, language }) : [];
  }
}

export const DISCREPANCY_CONTROLLERS = [controllerFor('store'), controllerFor('all'), StoryController];
