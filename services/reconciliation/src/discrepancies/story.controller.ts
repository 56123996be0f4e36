import { Controller, Get, Param } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { DiscrepancyWithHistory } from '@sanad/extracts';
import { CurrentViewer, OrderPath, RequirePermission, type Viewer } from '@sanad/http';
import { DataSource } from 'typeorm';
import type { Row } from './discrepancy';
import { showWithHistory } from './view';

const OF_ONE_ORDER = 50;

/** For the gateway's explanation: an order's discrepancies, open and past. */
@ApiExcludeController()
@Controller('internal/stores/:store/orders/:id/story')
export class StoryController {
  constructor(private readonly database: DataSource) {}

  @RequirePermission('read')
  @Get()
  async story(
    @Param() { store, id }: OrderPath,
    @CurrentViewer() viewer: Viewer,
  ): Promise<DiscrepancyWithHistory[]> {
    const rows = await this.database.query<Row[]>(
      `SELECT * FROM discrepancies WHERE store_id = $1 AND order_id = $2 ORDER BY state <> 'open', id LIMIT ${OF_ONE_ORDER}`,
      [store, id],
    );
    return rows.length > 0 ? showWithHistory(this.database.manager, rows, viewer) : [];
  }
}
