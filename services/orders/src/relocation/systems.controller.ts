import { Controller, Delete, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  ID,
  Idempotency,
  IsId,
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

interface System {
  id: string;
  registered_at: Date;
}

@ApiTags('relocations')
@Controller('v1/stores/:store/systems')
export class SystemsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: "List the systems that must acknowledge a store's relocations" })
  @Needs('read')
  @Get()
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<System>> {
    const systems = await this.database.query<System[]>(
      'SELECT id, registered_at FROM systems WHERE store_id = $1 AND id > $2 ORDER BY id LIMIT $3',
      [store, fromCursor(cursor, ID) ?? '', limit + 1],
    );
    return toPage(systems, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: 'Register one. It is expected to acknowledge each move from now on' })
  @Needs('store.manage')
  @Put(':id')
  register(@Param() { store, id }: SystemPath, @Write() request: WriteRequest): Promise<System> {
    return this.idempotency.run(request, async ({ manager }) => {
      const [system] = await manager.query<[System]>(
        'INSERT INTO systems VALUES ($1, $2) ON CONFLICT (store_id, id) DO UPDATE SET id = $2 RETURNING id, registered_at',
        [store, id],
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
