import { Body, Controller, Get, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Caller, hasPermission } from '@sanad/access';
import {
  CurrentCaller,
  fromCursor,
  Idempotency,
  OrderPath,
  orThrow,
  type Page,
  PageQuery,
  Problem,
  requireBinding,
  RequirePermission,
  StorePath,
  toPage,
  unlessRepeated,
  UUID,
  UuidPath,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { refuse } from '@sanad/refusals';
import type { FastifyReply } from 'fastify';
import { DataSource, type EntityManager } from 'typeorm';
import { Acknowledgements } from './acknowledgements';
import type { RelocationWrite } from './relocation';
import { type RelocationAction, RelocationActions } from './relocation-actions';
import { type LedgerEntry, withoutPayload } from './relocation-ledger';
import { RelocationMetrics } from './relocation-metrics';
import { Acknowledge, Relocate, RelocationsQuery, Review } from './relocation-requests';
import { loadViews, type RelocationView, showRelocation } from './relocation-view';
import { Relocations } from './relocations';
import { findRelocation, listRelocations, readLedger } from './relocations.store';

async function findOrFail(
  manager: EntityManager,
  { store, id }: UuidPath,
  lock = false,
): Promise<RelocationWrite> {
  return orThrow((await findRelocation(manager, store, id, lock)) ?? refuse('relocation_not_found', { id }));
}

@ApiTags('relocations')
@Controller('v1/stores/:store')
export class RelocationsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly relocations: Relocations,
    private readonly actions: RelocationActions,
    private readonly acknowledgements: Acknowledgements,
    private readonly metrics: RelocationMetrics,
  ) {}

  @ApiOperation({
    summary: "Move an order's stock to another branch",
    description:
      'The relocation starts as `prepared` and runs in the background. Without `items`, everything at the source moves. A known key gives 200.',
  })
  @RequirePermission('relocations.move')
  @Post('orders/:id/relocations')
  async relocate(
    @Param() { store, id }: OrderPath,
    @Body() { actor = 'api', items, operation_key, ...move }: Relocate,
    @Write() request: WriteRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RelocationView> {
    const asked = {
      store_id: store,
      order_id: id,
      ...move,
      items: items ?? null,
      operation_key: operation_key ?? request.claim?.key,
    };
    if (/^(retry|compensate|drain):/.test(asked.operation_key ?? ''))
      throw Problem.invalidField(
        'operation_key',
        "must not start with retry:, compensate: or drain:, as Sanad's own do",
      );
    const made = new Set<string>();
    const mayBeRepeat = request.mayBeRepeat && operation_key === undefined;
    const view = await this.idempotency.run(request, async (work) => {
      const { write, isNew } = await unlessRepeated(
        work.manager,
        { mayBeRepeat },
        {
          store,
          subject: 'relocation',
          content: [id, { ...move, items }],
          idOf: (result) => result.write.id,
          stands: (earlier) => this.relocations.isInEffect(work.manager, asked, earlier),
        },
        () => this.relocations.request(work, asked, { actor, cause: request.cause }),
      );
      if (isNew) made.add(write.id);
      else void reply.status(200);
      return showRelocation(work.manager, write);
    });
    if (!made.has(view.id)) this.metrics.countDuplicate(store, 'command');
    return view;
  }

  @ApiOperation({ summary: "List a store's relocations, newest first" })
  @RequirePermission('read')
  @Get('relocations')
  async list(@Param() { store }: StorePath, @Query() query: RelocationsQuery): Promise<Page<RelocationView>> {
    const { manager } = this.database;
    const commands = await listRelocations(manager, store, query, fromCursor(query.cursor, UUID));
    return toPage(commands, query.limit, ({ id }) => id, await loadViews(manager, store, commands));
  }

  @ApiOperation({ summary: 'Read a relocation, with its evidence, acknowledgements and next actions' })
  @RequirePermission('read')
  @Get('relocations/:id')
  read(@Param() path: UuidPath): Promise<RelocationView> {
    return this.database.transaction('REPEATABLE READ', async (manager) =>
      showRelocation(manager, await findOrFail(manager, path)),
    );
  }

  @ApiOperation({ summary: "List a relocation's snapshots, requests, replies and decisions, oldest first" })
  @RequirePermission('read')
  @Get('relocations/:id/ledger')
  async ledger(
    @Param() path: UuidPath,
    @Query() { cursor, limit }: PageQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<LedgerEntry>> {
    const { manager } = this.database;
    const { id } = await findOrFail(manager, path);
    const entries = await readLedger(manager, id, fromCursor(cursor, /^\d{1,18}$/) ?? '0', limit + 1);
    return toPage(
      entries,
      limit,
      ({ seq }) => seq,
      (entry) => (hasPermission(caller, 'payloads.read') ? entry : withoutPayload(entry)),
    );
  }

  @ApiOperation({
    summary: 'Acknowledge that a system has booked a relocation. A repeat changes nothing',
    operationId: 'AcknowledgementsController_byApi',
  })
  @RequirePermission('relocations.acknowledge')
  @Post('relocations/acknowledgements')
  @HttpCode(200)
  acknowledge(
    @Param() { store }: StorePath,
    @Body() { operation_key, system, reference }: Acknowledge,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    requireBinding(request.caller, 'systems', system);
    const acknowledgement = { operation_key, system, reference: reference ?? null };
    return this.idempotency.run(request, async (work) =>
      showRelocation(work.manager, await this.acknowledgements.acknowledge(work, store, acknowledgement)),
    );
  }

  @ApiOperation({ summary: 'Cancel a relocation that has not been sent' })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/cancel')
  @HttpCode(200)
  cancel(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.act('cancel', path, body, request);
  }

  @ApiOperation({ summary: 'Record whether an unconfirmed relocation moved the units' })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/review')
  @HttpCode(200)
  review(
    @Param() path: UuidPath,
    @Body() body: Review,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.act('review', path, body, request);
  }

  @ApiOperation({ summary: 'Close a reviewed relocation' })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/close')
  @HttpCode(200)
  close(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.act('close', path, body, request);
  }

  @ApiOperation({ summary: 'Close a relocation that did not move the units, and start a new one' })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/retry')
  retry(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.act('retry', path, body, request);
  }

  @ApiOperation({ summary: 'Start a linked relocation that moves the units back' })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/compensate')
  compensate(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.act('compensate', path, body, request);
  }

  private act(
    action: RelocationAction,
    path: UuidPath,
    body: WithReason | Review,
    request: WriteRequest,
  ): Promise<RelocationView> {
    const by = { actor: body.actor ?? 'api', cause: request.cause };
    return this.idempotency.run(request, async (work) => {
      const write = await findOrFail(work.manager, path, true);
      return showRelocation(work.manager, await this.actions.apply(work, write, action, body, by));
    });
  }
}
