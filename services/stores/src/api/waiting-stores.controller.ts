import { Controller, Get } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { WaitingStore } from '@sanad/service';
import { DataSource, IsNull, Not } from 'typeorm';
import { StoreRow } from '../store/store.entity';

/** For the gateway: the stores that a restore has left waiting for a person. */
@ApiExcludeController()
@Controller('internal/waiting-stores')
export class WaitingStoresController {
  constructor(private readonly database: DataSource) {}

  @Get()
  async list(): Promise<WaitingStore[]> {
    const isSet = Not(IsNull());
    const rows = await this.database.manager.find(StoreRow, {
      where: [{ restored: isSet }, { unconfirmed_since: isSet }, { refresh_pause: isSet }],
      order: { id: 'ASC' },
    });
    return rows.map(({ id, name, restored, before_restore, unconfirmed_since, refresh_pause }) => ({
      id,
      name,
      restored,
      suspected: before_restore?.suspected ?? null,
      is_unconfirmed: unconfirmed_since !== null,
      refresh_paused: refresh_pause !== null,
    }));
  }
}
