import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  Idempotency,
  IsOneOf,
  OptionalField,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  UUID,
  UuidPath,
  WithActor,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { Runner } from './runner';
import { findRun, listRuns, requestRun, type Run } from './runs.store';

class StartRun extends WithActor {
  @OptionalField(IsOneOf(['changed', 'full'], 'By default, only the orders that have changed or that differ'))
  scope?: Run['scope'];
}

@ApiTags('discrepancies')
@Controller('v1/stores/:store/reconciliations')
export class RunsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly runner: Runner,
  ) {}

  @ApiOperation({
    summary:
      "Reconcile now: read every service's findings, and compare the store's orders across the services",
    description: 'It ends `completed`, or `incomplete` with the services that it could not reach.',
  })
  @RequirePermission('discrepancies.work')
  @Post()
  @HttpCode(202)
  start(
    @Param() { store }: StorePath,
    @Body() { scope = 'changed', actor = 'api' }: StartRun,
    @Write() request: WriteRequest,
  ): Promise<Run> {
    return this.idempotency.run(request, (work) => {
      work.afterCommit(() => this.runner.dispatcher.wake());
      return requestRun(work.manager, store, scope, actor);
    });
  }

  @ApiOperation({ summary: 'List the reconciliation runs, newest first' })
  @RequirePermission('read')
  @Get()
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<Run>> {
    const runs = await listRuns(this.database.manager, store, fromCursor(cursor, UUID), limit + 1);
    return toPage(runs, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: "Read a reconciliation run's progress" })
  @RequirePermission('read')
  @Get(':id')
  async read(@Param() { store, id }: UuidPath): Promise<Run> {
    const run = await findRun(this.database.manager, store, id);
    if (!run) throw Problem.of('reconciliation_not_found', { id });
    return run;
  }
}
