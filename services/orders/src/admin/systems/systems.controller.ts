import { Body, Controller, Delete, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  HOW_SETTINGS_SAVE,
  ID,
  Idempotency,
  IgnoresReadOnly,
  IsFlag,
  IsId,
  type Page,
  PageQuery,
  RequirePermission,
  reviseSettings,
  SaveSettings,
  Setting,
  StorePath,
  toPage,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { lockSettings } from '../../order/policy.store';
import { findSystem, listSystems, removeSystem, saveSystem, type System } from './systems.store';

class SystemPath extends StorePath {
  @IsId('Yours to choose, such as `erp`, `warehouse` or `picking`') id!: string;
}

@IgnoresReadOnly('id', 'orders_since', 'registered_at')
class Register extends SaveSettings {
  @Setting(
    IsFlag(
      'It must also acknowledge each version of the orders that are placed from now on. False by default',
    ),
  )
  orders?: boolean | null;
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
  @RequirePermission('read')
  @Get()
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<System>> {
    const systems = await listSystems(this.database.manager, store, fromCursor(cursor, ID) ?? '', limit + 1);
    return toPage(systems, limit, ({ id }) => id);
  }

  @ApiOperation({
    summary: 'Register a system, or update it. It is expected to acknowledge each relocation from now on',
    description: HOW_SETTINGS_SAVE,
  })
  @RequirePermission('store.manage')
  @Put(':id')
  register(
    @Param() { store, id }: SystemPath,
    @Body() changes: Register,
    @Write() request: WriteRequest,
  ): Promise<System> {
    return this.idempotency.run(request, async ({ manager }) => {
      await lockSettings(manager, store, 'systems');
      const defaults = { orders: false };
      const current = (await findSystem(manager, store, id)) ?? { version: 0, ...defaults };
      const { settings, version } = reviseSettings({ subject: `System ${id}`, current, defaults, changes });
      return saveSystem(manager, store, { id, ...settings, version: Math.max(version, 1) });
    });
  }

  @ApiOperation({ summary: 'Unregister a system. Its past acknowledgements are kept' })
  @RequirePermission('store.manage')
  @Delete(':id')
  remove(@Param() { store, id }: SystemPath, @Write() request: WriteRequest): Promise<{ id: string }> {
    return this.idempotency.run(request, async ({ manager }) => {
      await removeSystem(manager, store, id);
      return { id };
    });
  }
}
