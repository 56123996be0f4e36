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
import { StockService } from '../stock/stock.service';
import { Reconciler } from './reconciler';
import { Reconciliation } from './reconciliation.entity';
import { type Break, listBreaks, requestReconciliation } from './reconciliations.store';

@ApiTags('stock')
@Controller('v1/stores/:store/stock/reconciliations')
export class ReconciliationsController {
  constructor(
    private readonly stock: StockService,
    private readonly reconciler: Reconciler,
  ) {}

  @ApiOperation({ summary: 'Check the sums, the chain and the reserved totals. It repairs nothing' })
  @RequirePermission('stock.manage')
  @Post()
  @HttpCode(202)
  async start(@Param() { store }: StorePath, @Write() request: WriteRequest): Promise<Reconciliation> {
    const started = await this.stock.write(store, request, requestReconciliation);
    this.reconciler.job.wake();
    return started;
  }

  @ApiOperation({ summary: 'Read a reconciliation. `breaks` is null until it has finished' })
  @RequirePermission('read')
  @Get(':id')
  async read(@Param() { store, id }: UuidPath): Promise<Reconciliation> {
    const found = await this.stock.scope(store).manager.findOneBy(Reconciliation, { store_id: store, id });
    if (!found) throw Problem.of('reconciliation_not_found', { id });
    return found;
  }

  @ApiOperation({ summary: 'List the breaks that a reconciliation found' })
  @RequirePermission('read')
  @Get(':id/breaks')
  async breaks(@Param() path: UuidPath, @Query() { cursor, limit }: PageQuery): Promise<Page<Break>> {
    const { id } = await this.read(path);
    const after = fromCursor(cursor, /^\d{1,15}$/) ?? '0';
    const rows = await listBreaks(this.stock.scope(path.store).manager, id, after, limit + 1);
    return toPage(rows, limit, ({ number }) => String(number));
  }
}
