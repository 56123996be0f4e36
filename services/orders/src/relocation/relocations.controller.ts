import { Body, Controller, Get, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Caller, hasPermission } from '@sanad/access';
import {
  CurrentCaller,
  fromCursor,
  Idempotency,
  OrderPath,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  unlessRepeated,
  UUID,
  UuidPath,
  type WithActor,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import type { FastifyReply } from 'fastify';
import { DataSource } from 'typeorm';
import type { Command } from './relocation';
import { entriesOf, type LedgerEntry, withoutPayload } from './relocation-ledger';
import { Relocate, RelocationsQuery, Review } from './relocation-requests';
import { type RelocationView, showRelocation, viewerOf } from './relocation-view';
import { type Author, Relocations } from './relocations';
import { Remedies } from './remedies';

const FILTERS = `AND ($3::uuid IS NULL OR id < $3) AND ($4::text IS NULL OR subject = $4) AND ($5::text IS NULL OR state = $5)
  AND ($6::text IS NULL OR intent ->> 'operation_key' = $6) AND ($7::uuid IS NULL OR (intent ->> 'drain_id')::uuid = $7)
  AND ($8::text IS NULL OR id IN (SELECT relocation_id FROM acknowledgements WHERE system = $8 AND acknowledged_at IS NULL))`;

@ApiTags('relocations')
@Controller('v1/stores/:store')
export class RelocationsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly relocations: Relocations,
    private readonly remedies: Remedies,
  ) {}

  @ApiOperation({
    summary: "Move an order's stock to another branch",
    description:
      'It is `prepared`, and goes on by itself. Without `items`, all that is at the source moves. A key that is known gives 200.',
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
      const { command, isNew } = await unlessRepeated(
        work.manager,
        { mayBeRepeat },
        {
          store,
          subject: 'relocation',
          content: [id, { ...move, items }],
          idOf: (result) => result.command.id,
          stands: (earlier) => this.relocations.stands(work.manager, asked, earlier),
        },
        () => this.relocations.request(work, asked, { actor, cause: request.cause }),
      );
      if (isNew) made.add(command.id);
      else void reply.status(200);
      return showRelocation(work.manager, command);
    });
    if (!made.has(view.id)) this.relocations.suppressed(store, 'command');
    return view;
  }

  @ApiOperation({ summary: "List a store's relocations, newest first" })
  @RequirePermission('read')
  @Get('relocations')
  async list(@Param() { store }: StorePath, @Query() query: RelocationsQuery): Promise<Page<RelocationView>> {
    const { manager } = this.database;
    const { cursor, limit, order_id, state, operation_key, drain_id, missing } = query;
    const filters = [fromCursor(cursor, UUID), order_id, state, operation_key, drain_id, missing];
    const commands = await this.relocations.writes.select(
      manager,
      store,
      `${FILTERS} ORDER BY id DESC LIMIT ${limit + 1}`,
      ...filters,
    );
    return toPage(commands, limit, ({ id }) => id, await viewerOf(manager, commands));
  }

  @ApiOperation({
    summary: 'Read a relocation, with its evidence, who has yet to acknowledge it, and what can be done',
  })
  @RequirePermission('read')
  @Get('relocations/:id')
  read(@Param() { store, id }: UuidPath): Promise<RelocationView> {
    return this.database.transaction('REPEATABLE READ', async (manager) =>
      showRelocation(manager, await this.relocations.find(manager, store, id)),
    );
  }

  @ApiOperation({ summary: 'List its every snapshot, request, reply and decision, oldest first' })
  @RequirePermission('read')
  @Get('relocations/:id/ledger')
  async ledger(
    @Param() { store, id }: UuidPath,
    @Query() { cursor, limit }: PageQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<LedgerEntry>> {
    const { manager } = this.database;
    const command = await this.relocations.find(manager, store, id);
    const entries = await entriesOf(manager, command, fromCursor(cursor, /^\d{1,18}$/) ?? '0', limit + 1);
    return toPage(
      entries,
      limit,
      ({ seq }) => seq,
      (entry) => (hasPermission(caller, 'payloads.read') ? entry : withoutPayload(entry)),
    );
  }

  @ApiOperation({ summary: 'Cancel one that has not been sent' })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/cancel')
  @HttpCode(200)
  cancel(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.remedy(path, body, request, (work, command, by) =>
      this.remedies.cancel(work, command, body.reason, by),
    );
  }

  @ApiOperation({ summary: 'Say whether one that Sanad could not confirm has moved' })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/review')
  @HttpCode(200)
  review(
    @Param() path: UuidPath,
    @Body() body: Review,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.remedy(path, body, request, (work, command, by) =>
      this.remedies.review(work, command, body, by),
    );
  }

  @ApiOperation({ summary: 'Close one that has been reviewed' })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/close')
  @HttpCode(200)
  close(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.remedy(path, body, request, (work, command, by) =>
      this.remedies.close(work, command, body.reason, by),
    );
  }

  @ApiOperation({
    summary: 'Close one that is clearly unmoved, and give a new command with a preflight of its own',
  })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/retry')
  retry(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.remedy(path, body, request, (work, command, by) =>
      this.remedies.retry(work, command, body.reason, by),
    );
  }

  @ApiOperation({ summary: 'Give a new, linked command that moves the units back' })
  @RequirePermission('relocations.move')
  @Post('relocations/:id/compensate')
  compensate(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.remedy(path, body, request, (work, command, by) =>
      this.remedies.compensate(work, command, body.reason, by),
    );
  }

  private remedy(
    { store, id }: UuidPath,
    { actor = 'api' }: WithActor,
    request: WriteRequest,
    apply: (work: UnitOfWork, command: Command, by: Author) => Promise<Command>,
  ): Promise<RelocationView> {
    return this.idempotency.run(request, async (work) => {
      const command = await this.relocations.find(work.manager, store, id, true);
      return showRelocation(work.manager, await apply(work, command, { actor, cause: request.cause }));
    });
  }
}
