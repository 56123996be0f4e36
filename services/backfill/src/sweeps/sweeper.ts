import { Inject, Injectable } from '@nestjs/common';
import { Problem } from '@sanad/http';
import { firstCause, Outbox } from '@sanad/messaging';
import { SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DAY_MS, dayAt } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { BACKFILL_SETTINGS, type BackfillSettings, listLagMs } from '../backfill-settings';
import { latestWholeHistory, startBackfill, WHOLE_HISTORY } from '../backfills/backfills.store';
import type { PassContext } from '../backfills/run';
import { Peers } from '../common/peers';
import { StoreCopy } from '../common/store-copy.entity';
import { Discontinuity } from '../windows/continuity';
import { afterWalk, type Walked } from './sweep-outcome';
import { Walk } from './walk';

const RETRY_MS = 30_000;

/** A history is not listed again by itself until a sweep has passed for each this many of its pages. */
const RELISTED_PAGES_PER_SWEEP = 100;

/** Finds what webhooks missed: walks the changes since the last sweep, and has the last days listed again. */
@Injectable()
export class Sweeper {
  constructor(
    private readonly outbox: Outbox,
    private readonly walk: Walk,
    private readonly peers: Peers,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async sweep(context: PassContext): Promise<void> {
    const { store, lease } = context;
    const { sweepMs } = this.settings;
    const walked = await this.tryWalk(context);
    // The jitter spreads out stores that were all swept at one start-up.
    const restMs = (walked ? sweepMs : Math.min(RETRY_MS, sweepMs)) * (0.9 + Math.random() / 10);
    await this.outbox.transaction(async ({ manager }) => {
      await lease.fence(manager);
      await manager.update(StoreCopy, store.id, { sweep_due_at: new Date(Date.now() + restMs) });
      if (walked) await this.settle(manager, store, walked);
      if (store.correction_due_at > new Date()) return;
      const from_day = dayAt(Math.min(store.swept_through.getTime(), Date.now() - DAY_MS), store.timezone);
      await startBackfill(manager, store.id, {
        kind: 'correction',
        from_day,
        to_day: null,
        details: 'recent',
      });
    });
  }

  private async tryWalk(context: PassContext): Promise<Walked | null> {
    const { id, swept_through } = context.store;
    const startedAt = new Date();
    try {
      // Counted first, so that an arrival cannot look like a deletion.
      const held = await this.peers.countListable(id);
      const since = swept_through.getTime() - listLagMs(this.settings);
      const { end, total } = await this.walk.backTo(context, since, firstCause());
      return { end, surplus: held > total, startedAt };
    } catch (error) {
      if (!(error instanceof SallaFailure || error instanceof Discontinuity || error instanceof Problem))
        throw error;
      this.logger.warn({ store: id, cause: error.message }, 'a sweep failed; it will be tried again');
      return null;
    }
  }

  /** A run that is under way may be past the gap, so the list stays owed until a new one starts. */
  private async settle(manager: EntityManager, store: StoreCopy, walked: Walked): Promise<void> {
    const last = await latestWholeHistory(manager, store.id);
    const sweepState = afterWalk(store, walked, last?.state === 'completed');
    const restMs = ((last?.pages ?? 0) / RELISTED_PAGES_PER_SWEEP) * this.settings.sweepMs;
    const isRested = !last || (last.finished_at !== null && Date.now() - last.finished_at.getTime() > restMs);
    const relists = sweepState.owes_relist && isRested;
    if (relists) await startBackfill(manager, store.id, WHOLE_HISTORY);
    await manager.update(StoreCopy, store.id, { ...sweepState, ...(relists && { owes_relist: false }) });
  }
}
