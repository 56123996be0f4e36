import { Inject, Injectable } from '@nestjs/common';
import { firstCause, Outbox } from '@sanad/messaging';
import { SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DAY_MS, dayAt } from '@sanad/time';
import { BACKFILL_SETTINGS, type BackfillSettings, listLagMs } from '../backfill-settings';
import { startBackfill, WHOLE_HISTORY } from '../runs/start-backfill';
import { StoreCopy } from '../store-copies/store-copy.entity';
import { Discontinuity } from '../windows/continuity';
import type { Turn } from '../windows/passes';
import { Walk, type WalkEnd } from './walk';

const RETRY_MS = 30_000;

/** After a jumbled walk, the same changes are walked this many times more. */
const SECOND_LOOKS = 3;

/** Finds what webhooks did not tell: walks the changes since the last sweep, and has the last days listed again. */
@Injectable()
export class Sweeper {
  constructor(
    private readonly outbox: Outbox,
    private readonly walk: Walk,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async sweep(turn: Turn): Promise<void> {
    const { store, lease } = turn;
    const { sweepMs } = this.settings;
    const [startedAt, last] = [Date.now(), store.swept_through.getTime()];
    const end = await this.tryWalk(turn, last - listLagMs(this.settings));
    const through =
      end === 'failed'
        ? last
        : end === 'jumbled'
          ? Math.max(last, startedAt - SECOND_LOOKS * sweepMs)
          : startedAt;
    // The jitter spreads out stores that were all swept at one start-up.
    const restMs = (end === 'failed' ? Math.min(RETRY_MS, sweepMs) : sweepMs) * (0.9 + Math.random() / 10);
    await this.outbox.transaction(async ({ manager }) => {
      await lease.fence(manager);
      await manager.update(StoreCopy, store.id, {
        swept_through: new Date(through),
        sweep_due_at: new Date(Date.now() + restMs),
      });
      // Too much has changed to walk. The whole list shows each order whose status or total is not what it was.
      if (end === 'too_long') await startBackfill(manager, store.id, WHOLE_HISTORY);
      if (store.correction_due_at.getTime() > startedAt) return;
      const from_day = dayAt(Math.min(last, startedAt - DAY_MS), store.timezone);
      await startBackfill(manager, store.id, {
        kind: 'correction',
        from_day,
        to_day: null,
        details: 'recent',
      });
    });
  }

  private async tryWalk(turn: Turn, since: number): Promise<WalkEnd | 'failed'> {
    try {
      return await this.walk.backTo(turn, since, firstCause());
    } catch (error) {
      if (!(error instanceof SallaFailure || error instanceof Discontinuity)) throw error;
      this.logger.warn(
        { store: turn.store.id, cause: error.message },
        'a sweep failed; it will be tried again',
      );
      return 'failed';
    }
  }
}
