import { Controller, Get, Inject, Param } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Problem, RequirePermission, StorePath } from '@sanad/http';
import { DataSource } from 'typeorm';
import { BACKFILL_SETTINGS, type BackfillSettings } from '../backfill-settings';
import { latestWholeHistory } from '../backfills/backfills.store';
import { StoreCopy } from '../common/store-copy.entity';
import { type SyncState, syncStateOf } from '../sweeps/sync-state';

export interface SyncView {
  state: SyncState;
  /** Salla's changes up to then have been looked for. Null while the store cannot be read. */
  swept_through: Date | null;
}

@ApiTags('backfills')
@Controller('v1/stores/:store/sync')
export class SyncController {
  constructor(
    private readonly database: DataSource,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
  ) {}

  @ApiOperation({
    summary: "Say whether Sanad's orders are known to be Salla's",
    description: '`state` is `in_sync`, `unreadable`, `reading_history`, `behind` or `unproven`.',
  })
  @RequirePermission('read')
  @Get()
  async sync(@Param() { store: id }: StorePath): Promise<SyncView> {
    const { manager } = this.database;
    const store = await manager.findOneBy(StoreCopy, { id });
    if (!store) throw Problem.of('store_not_found', { store: id });
    const state = syncStateOf(
      store,
      await latestWholeHistory(manager, id),
      this.settings.sweepMs,
      Date.now(),
    );
    return { state, swept_through: state === 'unreadable' ? null : store.swept_through };
  }
}
