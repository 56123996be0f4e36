import { Controller, Get, Inject, Param } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { StorePath } from '@sanad/http';
import { DataSource } from 'typeorm';
import { BACKFILL_SETTINGS, type BackfillSettings, listLagMs } from '../backfill-settings';
import { RANKS } from '../reads/read-queue';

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
    const [row] = await this.database.query<{ through: Date }[]>(
      `SELECT least(swept_through, (
         SELECT min(due_at) - $3 * interval '1 millisecond' FROM reads
         WHERE store_id = $1 AND rank <= ${RANKS.changed} AND failures = 0
       ), (
         SELECT min(placed_at) FROM unlocated WHERE store_id = $1
       )) - $2 * interval '1 millisecond' AS through FROM store_copies WHERE id = $1`,
      [store, listLagMs(this.settings), this.settings.sweepMs],
    );
    return { through: row?.through ?? null };
  }
}
