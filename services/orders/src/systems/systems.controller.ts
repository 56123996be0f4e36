import { Body, Controller, Delete, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  ID,
  Idempotency,
  IsFlag,
  IsId,
  Maybe,
  Needs,
  type Page,
  PageQuery,
  StorePath,
  toPage,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';

class SystemPath extends StorePath {
  @IsId('Yours to choose, such as `erp`, `warehouse` or `picking`') id!: string;
}

class Register {
  @Maybe(
    IsFlag(
      'It must also acknowledge each version of the orders that are placed from now on. False by default',
    ),
  )
  orders?: boolean;
}

interface System {
  id: string;
  registered_at: Date;
  orders_since: Date | null;
}

@ApiTags('systems')
@Controller('v1/stores/:store/systems')
export class SystemsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({
    summary: "List the systems that must acknowledge a store's relocations, and perhaps its orders",
  })
  @Needs('read')
  @Get()
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<System>> {
    const systems = await this.database.query<System[]>(
      'SELECT id, registered_at, orders_since FROM systems WHERE store_id = $1 AND id > $2 ORDER BY id LIMIT $3',
      [store, fromCursor(cursor, ID) ?? '', limit + 1],
    );
    return toPage(systems, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: 'Register one. It is expected to acknowledge each move from now on' })
  @Needs('store.manage')
  @Put(':id')
  register(
    @Param() { store, id }: SystemPath,
    @Body() { orders = false }: Register,
    @Write() request: WriteRequest,
  ): Promise<System> {
    return this.idempotency.run(request, async ({ manager }) => {
      const [system] = await manager.query<[System]>(
        `INSERT INTO systems (store_id, id, orders_since) VALUES ($1, $2, CASE WHEN $3 THEN now() END) ON CONFLICT (store_id, id)
         DO UPDATE SET orders_since = CASE WHEN $3 THEN coalesce(systems.orders_since, now()) END
         RETURNING id, registered_at, orders_since`,
        [store, id, orders],
      );
      return system;
    });
  }

  @ApiOperation({ summary: 'Expect nothing more of one. What it has acknowledged stays' })
  @Needs('store.manage')
  @Delete(':id')
  remove(@Param() { store, id }: SystemPath, @Write() request: WriteRequest): Promise<{ id: string }> {
    return this.idempotency.run(request, async ({ manager }) => {
      await manager.query(
        `WITH removed AS (DELETE FROM systems WHERE store_id = $1 AND id = $2)
         DELETE FROM acknowledgements USING remote_writes
         WHERE remote_writes.id = relocation_id AND store_id = $1 AND system = $2 AND acknowledged_at IS NULL`,
        [store, id],
      );
      return { id };
    });
  }
}
