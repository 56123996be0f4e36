import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  UuidPath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { Desk } from '../ledger/desk';
import type { Break } from './find-breaks';
import { Reconciler, requestReconciliation } from './reconciler';
import { Reconciliation } from './reconciliation.entity';

@ApiTags('stock')
@Controller('v1/stores/:store/stock/reconciliations')
export class ReconciliationsController {
  constructor(
    private readonly database: DataSource,
    private readonly desk: Desk,
    private readonly reconciler: Reconciler,
  ) {}

  @ApiOperation({ summary: 'Check the sums, the chain and the reserved totals. It repairs nothing' })
  @RequirePermission('stock.manage')
  @Post()
  @HttpCode(202)
  async start(@Param() { store }: StorePath, @Write() request: WriteRequest): Promise<Reconciliation> {
    const started = await this.desk.write(store, { ...request, actor: undefined }, ({ work }) =>
      requestReconciliation(work.manager, store),
    );
    this.reconciler.job.wake();
    return started;
  }

  @ApiOperation({ summary: 'Read a reconciliation. `breaks` is null until it has finished' })
  @RequirePermission('read')
  @Get(':id')
  async read(@Param() { store, id }: UuidPath): Promise<Reconciliation> {
    const found = await this.database.manager.findOneBy(Reconciliation, { store_id: store, id });
    if (!found) throw Problem.notFound(`reconciliation ${id}`);
    return found;
  }

  @ApiOperation({ summary: 'List the breaks that it found' })
  @RequirePermission('read')
  @Get(':id/breaks')
  async breaks(@Param() path: UuidPath, @Query() { cursor, limit }: PageQuery): Promise<Page<Break>> {
    const rows = await this.database.query<(Break & { number: number })[]>(
      `SELECT number::float8, item, location, seq::float8, "check", detail FROM ledger_breaks
       WHERE reconciliation_id = $1 AND number > $2 ORDER BY ledger_breaks.number LIMIT ${limit + 1}`,
      [(await this.read(path)).id, fromCursor(cursor, /^\d{1,15}$/) ?? 0],
    );
    return toPage(rows, limit, ({ number }) => String(number));
  }
}
