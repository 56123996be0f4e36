import { Inject, Injectable } from '@nestjs/common';
import { Problem } from '@sanad/http';
import { clearFinding, firstCause, Outbox, raiseFinding } from '@sanad/messaging';
import { SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { countDays } from '@sanad/time';
import { DataSource } from 'typeorm';
import { BACKFILL_SETTINGS, type BackfillSettings } from '../backfill-settings';
import { Backfill, isWholeHistory, unprovenDays } from '../backfills/backfill.entity';
import { commitStep, Halted, type Run, todayOf } from '../backfills/run';
import { Peers } from '../common/peers';
import { StoreCopy } from '../common/store-copy.entity';
import { busyDays, capacityOf, nextSpan } from '../windows/plan';
import { WindowProof } from '../windows/window-proof';
import { WindowReader } from '../windows/window-reader';
import { addWindow, windowsOf } from '../windows/windows.store';
import { daysOf, estimate } from './estimate';
import { FinalChecks } from './final-checks';

const OUTAGE_REST_MS = 15_000;
const POLL_MS = 1_000;

/** A store's corrections rest this many times as long as they read, so that a busy store's take a fifth of its budget at most. */
const CORRECTION_REST = 4;

const inMs = (ms: number): Date => new Date(Date.now() + ms);

/** Takes a backfill through its stages, one bounded step at a time. */
@Injectable()
export class Runner {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly peers: Peers,
    private readonly reader: WindowReader,
    private readonly proof: WindowProof,
    private readonly checks: FinalChecks,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async advance(run: Run): Promise<void> {
    try {
      await this.step(run);
    } catch (error) {
      if (error instanceof Halted) return;
      if (!(error instanceof SallaFailure || error instanceof Problem)) throw error;
      // Salla or another service is down, which says nothing against the window, and is waited out however long it takes.
      const { id, store_id, cause } = run.backfill;
      if (error.message !== cause)
        this.logger.warn({ store: store_id, backfill: id, cause: error.message }, 'a backfill is waiting');
      const due_at = inMs(Math.min(OUTAGE_REST_MS, this.settings.pageCacheMs) * (0.5 + Math.random() / 2));
      await this.database.manager.update(
        Backfill,
        { id, state: 'running' },
        { cause: error.message, due_at },
      );
    }
  }

  private async step(run: Run): Promise<void> {
    switch (run.backfill.stage) {
      case 'estimate':
        return this.begin(run);
      case 'windows':
        return this.advanceWindows(run);
      case 'total':
        return this.checkTotal(run);
      case 'compare':
        return this.save(run, { unlisted: await this.checks.findUnlisted(run), stage: 'explain' });
      case 'explain': {
        const { unread, hidden } = await this.checks.unexplained(run);
        const { unlisted } = run.backfill;
        if (unread > 0) {
          const cause = `Salla's list leaves out ${unlisted} orders that Sanad holds, and each is being read`;
          return this.save(run, { cause, due_at: inMs(POLL_MS) });
        }
        return this.finish(
          run,
          hidden > 0
            ? `Salla's list leaves out ${hidden} orders that Sanad holds and Salla has not deleted, so it may hide others`
            : null,
        );
      }
    }
  }

  private async begin(run: Run): Promise<void> {
    const { backfill, store, lane, lease } = run;
    const days = daysOf(backfill, todayOf(run));
    let sizing: Partial<Backfill> = {};
    if (backfill.kind === 'history') {
      const cost = await estimate(
        this.peers.salla(store.id, lane, { signal: lease.signal }),
        backfill,
        store.timezone,
      );
      const { first_day, last_day } = busyDays(days, cost.oldest, todayOf(run));
      const capacity = capacityOf(this.settings.pageCacheMs, cost.calls_per_minute, store.page_ms);
      const length = countDays(first_day, last_day);
      sizing = { estimate: cost, span_days: nextSpan(length, cost.orders, capacity, length) };
    }
    await commitStep(this.outbox, run, async ({ manager }) => {
      await addWindow(manager, backfill.id, days);
      await manager.update(Backfill, backfill.id, { ...sizing, stage: 'windows', cause: null });
    });
  }

  /** Newest first. A window that is resting, or waiting for the orders service, holds up no other. */
  private async advanceWindows(run: Run): Promise<void> {
    const { backfill } = run;
    const windows = await windowsOf(this.database.manager, backfill.id);
    const open = windows.filter(({ state }) => state === 'unread' || state === 'read');
    const due = open.filter(({ due_at }) => due_at <= new Date());
    for (const window of due)
      if (window.state === 'read' && window.reading) await this.proof.confirm(run, window, window.reading);
    const unread = due.find(({ state }) => state === 'unread');
    if (unread) await this.reader.advance(run, unread);
    if (due.length > 0) return this.save(run, {});

    const [soonest] = open.toSorted((a, b) => a.due_at.getTime() - b.due_at.getTime());
    if (soonest) return this.save(run, { due_at: soonest.due_at, cause: soonest.cause });
    const unproven = windows.filter(({ state }) => state === 'incomplete');
    if (unproven[0])
      return this.finish(
        run,
        `${unproven.length} of ${windows.length} windows are not proven. ${String(unproven[0].cause)}`,
      );
    return this.save(run, { stage: isWholeHistory(backfill) ? 'total' : 'compare' });
  }

  /** A shortfall is believed only when it outlasts Salla's cache twice, since a deletion can spoil one count. */
  private async checkTotal(run: Run): Promise<void> {
    const cause = await this.checks.shortOfTotal(run);
    if (cause === null) return this.save(run, { stage: 'compare' });
    const { total_checks } = run.backfill;
    const { pageCacheMs } = this.settings;
    const restMs = [POLL_MS, pageCacheMs, pageCacheMs][total_checks];
    if (restMs === undefined) return this.finish(run, cause);
    return this.save(run, { total_checks: total_checks + 1, cause, due_at: inMs(restMs) });
  }

  private async finish(run: Run, cause: string | null): Promise<void> {
    const { backfill, store } = run;
    const about = unprovenDays(backfill);
    await commitStep(this.outbox, run, async (work) => {
      const state = cause === null ? 'completed' : 'incomplete';
      await work.manager.update(Backfill, backfill.id, { state, cause, finished_at: new Date() });
      const because = firstCause(backfill.id);
      if (cause !== null)
        await raiseFinding(work, store.id, { ...about, severity: 'serious', detail: cause }, because);
      else
        await clearFinding(work, store.id, isWholeHistory(backfill) ? { kind: about.kind } : about, because);
      if (backfill.kind === 'correction') {
        const readingMs = Math.min(Date.now() - backfill.started_at.getTime(), backfill.pages * 1_000);
        await work.manager.update(StoreCopy, store.id, {
          correction_due_at: inMs(readingMs * CORRECTION_REST),
        });
      }
    });
    if (backfill.kind === 'history')
      this.logger.info(
        { store: store.id, backfill: backfill.id, listed: backfill.listed, cause },
        'a backfill has ended',
      );
  }

  /** Due again at once unless `changes` says otherwise, and so behind the store's other backfills. */
  private async save(run: Run, changes: Partial<Backfill>): Promise<void> {
    await commitStep(this.outbox, run, ({ manager }) =>
      manager.update(Backfill, run.backfill.id, { due_at: new Date(), cause: null, ...changes }),
    );
  }
}
