import { Body, Controller, Get, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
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
  UUID,
  UuidPath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { clearFinding, type UnitOfWork } from '@sanad/messaging';
import type { SallaApi } from '@sanad/salla';
import { callSallaForRequest } from '@sanad/service-clients';
import type { FastifyReply } from 'fastify';
import { DataSource, LessThan, Not } from 'typeorm';
import { Backfill, type Estimate, unprovenDays } from '../backfills/backfill.entity';
import { runningBackfill, startBackfill } from '../backfills/backfills.store';
import { Peers } from '../common/peers';
import { dropHistoryReads } from '../queue/read-queue.store';
import { estimate } from '../runs/estimate';
import { Lister } from '../scheduler/lister';
import { scopeOf, StartBackfill } from './backfill-requests';
import { type BackfillView, viewOf } from './backfill-view';
import { StoreCopies } from './store-copies';

const MAX_RUNNING = 50;

@ApiTags('backfills')
@Controller('v1/stores/:store/backfills')
export class BackfillsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly peers: Peers,
    private readonly copies: StoreCopies,
    private readonly lister: Lister,
  ) {}

  @ApiOperation({
    summary: "Read a store's past orders from Salla",
    description:
      'If one with the same days and details is running, you get that one. `state` is `completed` once it is proven.',
  })
  @RequirePermission('backfills.run')
  @Post()
  async start(
    @Param() { store: storeId }: StorePath,
    @Query() { preview }: PreviewQuery,
    @Body() body: StartBackfill,
    @Write() request: WriteRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<BackfillView | { estimate: Estimate }> {
    const scope = scopeOf(body);
    const { store } = await this.copies.refresh(storeId);
    if (preview === 'true') {
      void reply.status(200);
      // Asking Salla again could break the sequence of the pages that it is reading.
      const running = await runningBackfill(this.database.manager, storeId, scope);
      const afresh = (salla: SallaApi): Promise<Estimate> => estimate(salla, scope, store.timezone);
      return {
        estimate: running?.estimate ?? (await callSallaForRequest(this.peers.sender(storeId), afresh)),
      };
    }
    const view = await this.idempotency.run(request, async ({ manager }) => {
      const backfill = await startBackfill(manager, storeId, scope);
      if (
        (await manager.countBy(Backfill, { store_id: storeId, state: 'running', kind: 'history' })) >
        MAX_RUNNING
      )
        throw Problem.of('too_many_backfills', { limit: MAX_RUNNING });
      return viewOf(manager, backfill);
    });
    this.lister.dispatcher.wake();
    return view;
  }

  @ApiOperation({ summary: "List a store's backfills, newest first" })
  @RequirePermission('read')
  @Get()
  async list(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<BackfillView>> {
    const { manager } = this.database;
    const before = fromCursor(cursor, UUID);
    const backfills = await manager.find(Backfill, {
      where: { store_id: store, kind: 'history', ...(before && { id: LessThan(before) }) },
      order: { id: 'DESC' },
      take: limit + 1,
    });
    const views = [];
    for (const backfill of backfills) views.push(await viewOf(manager, backfill));
    return toPage(views, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: "Read a backfill's progress and proof" })
  @RequirePermission('read')
  @Get(':id')
  async read(@Param() { store, id }: UuidPath): Promise<BackfillView> {
    const { manager } = this.database;
    return viewOf(manager, (await manager.findOneBy(Backfill, { id, store_id: store })) ?? notFound(id));
  }

  @ApiOperation({ summary: "Pause a backfill, and with it the reading of the store's old orders' details" })
  @RequirePermission('backfills.run')
  @Post(':id/pause')
  @HttpCode(200)
  pause(@Param() path: UuidPath, @Write() request: WriteRequest): Promise<BackfillView> {
    return this.change(path, request, pausing(true));
  }

  @ApiOperation({ summary: 'Resume a backfill. The window that it was in starts again' })
  @RequirePermission('backfills.run')
  @Post(':id/resume')
  @HttpCode(200)
  resume(@Param() path: UuidPath, @Write() request: WriteRequest): Promise<BackfillView> {
    return this.change(path, request, pausing(false));
  }

  @ApiOperation({
    summary: 'Cancel a backfill',
    description:
      "What it has read stays. The store's pending details are dropped, unless another backfill is running. One that has ended keeps its state, and loses its finding.",
  })
  @RequirePermission('backfills.run')
  @Post(':id/cancel')
  @HttpCode(200)
  cancel(@Param() path: UuidPath, @Write() request: WriteRequest): Promise<BackfillView> {
    return this.change(path, request, async (backfill, work) => {
      const { id, store_id, state } = backfill;
      const others = { store_id, kind: 'history', state: 'running', id: Not(id) } as const;
      if (!(await work.manager.existsBy(Backfill, others))) await dropHistoryReads(work.manager, store_id);
      if (state === 'incomplete') await clearFinding(work, store_id, unprovenDays(backfill), request.cause);
      return {
        paused: false,
        ...(state === 'running' && { state: 'cancelled', cause: null, finished_at: new Date() }),
      };
    });
  }

  private change(
    { store, id }: UuidPath,
    request: WriteRequest,
    decide: (backfill: Backfill, work: UnitOfWork) => Partial<Backfill> | Promise<Partial<Backfill>>,
  ): Promise<BackfillView> {
    return this.idempotency.run(request, async (work) => {
      const where = { id, store_id: store, kind: 'history' as const };
      const backfill =
        (await work.manager.findOne(Backfill, { where, lock: { mode: 'for_no_key_update' } })) ??
        notFound(id);
      const changes = await decide(backfill, work);
      await work.manager.update(Backfill, id, changes);
      return viewOf(work.manager, Object.assign(backfill, changes));
    });
  }
}

function notFound(id: string): never {
  throw Problem.of('backfill_not_found', { id });
}

function pausing(paused: boolean): (backfill: Backfill) => Partial<Backfill> {
  return ({ state }) => {
    if (state === 'cancelled') throw Problem.of('backfill_cancelled');
    return { paused };
  };
}
