import { Controller, Get, Param } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { DiscrepancyWithHistory } from '@sanad/extracts';
import { CurrentViewer, OrderPath, RequirePermission, type Viewer } from '@sanad/http';
import { DataSource } from 'typeorm';
import { listOfOrder, readHistory } from '../discrepancies/discrepancies.store';
import { viewWithHistory } from '../discrepancies/view';

/** For the gateway's explanation: an order's discrepancies, open and past. */
@ApiExcludeController()
@Controller('internal/stores/:store/orders/:id/story')
export class OrderDiscrepanciesController {
  constructor(private readonly database: DataSource) {}

  @RequirePermission('read')
  @Get()
  async list(
    @Param() { store, id }: OrderPath,
    @CurrentViewer() viewer: Viewer,
  ): Promise<DiscrepancyWithHistory[]> {
    const rows = await listOfOrder(this.database.manager, store, id);
    const history = await readHistory(this.database.manager, rows);
    return rows.map((row) => viewWithHistory(row, history, viewer));
  }
}
