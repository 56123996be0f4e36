import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Idempotency, IsWhole, Maybe, Needs, StorePath, Write, type WriteRequest } from '@sanad/http';
import { DataSource } from 'typeorm';
import { type Deadlines, deadlinesOf, DEFAULT_DEADLINES } from './deadlines';

const YEAR_SECONDS = 365 * 86_400;

/** A field for each deadline. */
class SetDeadlines {
  [name: string]: number | undefined;
}

for (const [name, seconds] of Object.entries(DEFAULT_DEADLINES))
  Maybe(IsWhole(1, YEAR_SECONDS, `In seconds. ${seconds} by default`))(SetDeadlines.prototype, name);

@ApiTags('discrepancies')
@Controller('v1/stores/:store/deadlines')
export class DeadlinesController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: "Read how long each step of an order's workflows may take" })
  @Needs('read')
  @Get()
  read(@Param() { store }: StorePath): Promise<Deadlines> {
    return deadlinesOf(this.database.manager, store);
  }

  @ApiOperation({ summary: 'Replace them. What is left out goes back to its default' })
  @Needs('store.manage')
  @Put()
  replace(
    @Param() { store }: StorePath,
    @Body() deadlines: SetDeadlines,
    @Write() request: WriteRequest,
  ): Promise<Deadlines> {
    return this.idempotency.run(request, async ({ manager }) => {
      await manager.query(
        'INSERT INTO stores VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET deadlines = $2',
        [store, JSON.stringify(deadlines)],
      );
      await manager.query(
        `UPDATE marks SET due_at = $2, changed_at = $2 WHERE store_id = $1
           AND order_id IN (SELECT order_id FROM marks WHERE store_id = $1 ORDER BY 1 FOR UPDATE)`,
        [store, new Date()],
      );
      return deadlinesOf(manager, store);
    });
  }
}
