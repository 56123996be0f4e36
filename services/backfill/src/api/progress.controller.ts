import { Controller, Get, Inject, Param } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { StorePath } from '@sanad/http';
import { DataSource } from 'typeorm';
import { BACKFILL_SETTINGS, type BackfillSettings, listLagMs } from '../backfill-settings';
import { readSweptThrough } from '../queue/read-queue.store';

/** What inventory asks, before it calls a remainder an outside change. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store/swept')
export class ProgressController {
  constructor(
    private readonly database: DataSource,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
  ) {}

  /** Every order that changed up to `through` has been read, and located if that was asked. A read that is pending holds it back by a sweep. */
  @Get()
  async swept(@Param() { store }: StorePath): Promise<{ through: Date | null }> {
    const row = await readSweptThrough(
      this.database.manager,
      store,
      listLagMs(this.settings),
      this.settings.sweepMs,
    );
    return { through: row?.through ?? null };
  }
}
