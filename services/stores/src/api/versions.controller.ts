import { Controller, Get, Param } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Store } from '@sanad/contracts';
import { StorePath } from '@sanad/http';
import { DataSource } from 'typeorm';
import { toStore } from '../store/store.entity';
import { findStore } from '../store/stores.store';

/** For a service whose copy of a store may be a moment behind. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class VersionsController {
  constructor(private readonly database: DataSource) {}

  @Get()
  async newest(@Param() { store }: StorePath): Promise<{ version: number; store: Store }> {
    const row = await findStore(this.database.manager, store);
    return { version: row.version, store: toStore(row) };
  }
}
