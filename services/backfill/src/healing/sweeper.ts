import { Inject, Injectable } from '@nestjs/common';
import { Problem } from '@sanad/http';
import { firstCause, Outbox } from '@sanad/messaging';
import { SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DAY_MS, dayAt } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { BACKFILL_SETTINGS, type BackfillSettings, listLagMs } from '../backfill-settings';
import { Peers } from '../peers';
import { latestWholeHistory, startBackfill, WHOLE_HISTORY } from '../runs/start-backfill';
import { StoreCopy } from '../store-copies/store-copy.entity';
import { Discontinuity } from '../windows/continuity';
import type { Turn } from '../windows/passes';
import { Walk, type WalkEnd } from './walk';

const RETRY_MS = 30_000;

/** After a jumbled walk, the same changes are walked this many times more. */
const SECOND_LOOKS = 3;

/** A history is not listed again by itself until a sweep has passed for each this many of its pages. */
const RELISTED_PAGES_PER_SWEEP = 100;

interface Walked {
  end: WalkEnd | 'failed';
  /** Sanad holds more orders than Salla counts. */
  surplus: boolean;
}

/** Finds what webhooks did not tell: walks the changes since the last sweep, and has the last days listed again. */
@Injectable()
export class Sweeper {
  constructor(
    private readonly outbox: Outbox,
    private readonly walk: Walk,
    private readonly peers: Peers,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async sweep(turn: Turn): Promise<void> {
    const { store, lease } = turn;
    const { sweepMs } = this.settings;
    const [startedAt, last] = [Date.now(), store.swept_through.getTime()];
    const { end, surplus } = await this.tryWalk(turn, last - listLagMs(this.settings));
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
        surplus,
      });
      // Only the whole list can show an old order that was deleted, or more changes than one pass can walk.
      const lostAnOrder = surplus && store.surplus && (await this.mayRelist(manager, store.id));
      if (lostAnOrder || end === 'too_long') await startBackfill(manager, store.id, WHOLE_HISTORY);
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

  private async mayRelist(manager: EntityManager, storeId: string): Promise<boolean> {
    const last = await latestWholeHistory(manager, storeId);
    if (last?.state !== 'completed') return false;
    return (
      Date.now() - Number(last.finished_at) > (last.pages / RELISTED_PAGES_PER_SWEEP) * this.settings.sweepMs
    );
  }

  private async tryWalk(turn: Turn, since: number): Promise<Walked> {
    try {
      // Counted first, so that an arrival cannot look like a deletion.
      const held = await this.peers.countListable(turn.store.id);
      const { end, total } = await this.walk.backTo(turn, since, firstCause());
      return { end, surplus: held > total };
    } catch (error) {
      if (!(error instanceof SallaFailure || error instanceof Discontinuity || error instanceof Problem))
        throw error;
      this.logger.warn(
        { store: turn.store.id, cause: error.message },
        'a sweep failed; it will be tried again',
      );
      return { end: 'failed', surplus: turn.store.surplus };
    }
  }
}
