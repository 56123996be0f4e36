import type { Instant } from '@sanad/contracts';
import { addDays, type Day, dayAt, earlier, later } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { type Backfill, EARLIEST_DAY, type Estimate } from '../backfills/backfill.entity';
import { StoreCopy } from '../common/store-copy.entity';
import { countPendingDetails } from '../queue/read-queue.store';
import type { Window } from '../windows/window.entity';
import { windowsOf } from '../windows/windows.store';

export interface BackfillView {
  id: string;
  from: Day | null;
  to: Day | null;
  details: Backfill['details'];
  state: Backfill['state'] | 'paused';
  /** Why it is waiting, or why it is incomplete. */
  cause: string | null;
  estimate: Estimate | null;
  /** Every order from this day to `to` is proven. It moves back in time. */
  watermark: Day | null;
  listed: number;
  pages: number;
  restarts: number;
  unreadable: number;
  unlisted: number;
  seconds_left: number | null;
  incomplete_windows: { from: Day; to: Day; cause: string | null }[];
  /** The store's orders from history that are waiting for their details. */
  details_pending: number;
  details_paused: boolean;
  started_at: Instant;
  finished_at: Instant | null;
}

/** A window's days are Salla's, so the oldest proven one may lack the start of the store's day. */
function watermarkOf({ from_day, to_day, estimate }: Backfill, newestFirst: Window[]): Day | null {
  const unproven = newestFirst.findIndex(({ state }) => state !== 'proven');
  const oldest = (unproven < 0 ? newestFirst : newestFirst.slice(0, unproven)).at(-1);
  if (!oldest) return null;
  const day = later(addDays(oldest.first_day, 1), from_day ?? estimate?.oldest ?? EARLIEST_DAY);
  return unproven >= 0 && to_day !== null && day > to_day ? null : earlier(day, to_day ?? day);
}

/** At the budget's pace, or at the store's measured one if that is slower. */
function secondsLeft({ orders, list_seconds, list_calls }: Estimate, listed: number, pageMs: number): number {
  const shareLeft = Math.max(0, 1 - listed / Math.max(1, orders));
  return Math.ceil(shareLeft * Math.max(list_seconds, (list_calls * pageMs) / 1000));
}

export async function viewOf(manager: EntityManager, backfill: Backfill): Promise<BackfillView> {
  const {
    id,
    store_id,
    from_day,
    to_day,
    details,
    state,
    paused,
    estimate,
    listed,
    pages,
    restarts,
    unlisted,
  } = backfill;
  const windows = await windowsOf(manager, id);
  const store = await manager.findOneByOrFail(StoreCopy, { id: store_id });
  const { pending } = await countPendingDetails(manager, store_id);
  const isRunning = state === 'running';
  const [first, last] = [
    from_day ?? estimate?.oldest ?? EARLIEST_DAY,
    to_day ?? dayAt(backfill.started_at.getTime(), store.timezone),
  ];
  const within = (day: Day): Day => earlier(later(day, first), last);
  return {
    id,
    from: from_day,
    to: to_day,
    details,
    state: isRunning && paused ? 'paused' : state,
    cause: (isRunning ? store.unavailable : null) ?? backfill.cause,
    estimate,
    watermark: watermarkOf(backfill, windows),
    listed,
    pages,
    restarts,
    unreadable: windows.reduce((sum, window) => sum + window.unreadable, 0),
    unlisted,
    seconds_left: isRunning && estimate ? secondsLeft(estimate, listed, store.page_ms) : null,
    incomplete_windows: windows
      .filter((window) => window.state === 'incomplete')
      .map(({ first_day, last_day, cause }) => ({ from: within(first_day), to: within(last_day), cause })),
    details_pending: pending,
    details_paused: paused,
    started_at: backfill.started_at.toISOString(),
    finished_at: backfill.finished_at?.toISOString() ?? null,
  };
}
