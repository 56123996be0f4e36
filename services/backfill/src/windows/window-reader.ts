import { Inject, Injectable } from '@nestjs/common';
import { firstCause, Outbox } from '@sanad/messaging';
import { isAnswered, PAGE_SIZE, SallaFailure } from '@sanad/salla';
import { addDays, countDays, type Day, earlier, later } from '@sanad/time';
import { v7 as uuidv7 } from 'uuid';
import { BACKFILL_SETTINGS, type BackfillSettings } from '../backfill-settings';
import { Backfill, EARLIEST_DAY } from '../backfills/backfill.entity';
import { commitStep, type Run, todayOf } from '../backfills/run';
import { BackfillMetrics } from '../common/backfill-metrics';
import { Peers } from '../common/peers';
import { unparkListed } from '../observing/list-rows';
import { Discontinuity, newestOf } from './continuity';
import { ListedOrders } from './listed-orders';
import { pacedByOrders } from './paced-by-orders';
import { type Pass, Passes } from './passes';
import {
  between,
  busyDays,
  datesFor,
  type Days,
  isOpen,
  MAX_ATTEMPTS,
  nextSpan,
  restMs,
  reversed,
  SHORTEST_SPAN_DAYS,
  sortFor,
  splitPoint,
  WIDEST_TILE,
} from './plan';
import { RowRechecker } from './row-rechecker';
import { type Reading, Window } from './window.entity';
import { splitWindow } from './windows.store';

/** A window that holds no more than this is not worth making smaller. */
const FEW_ORDERS = 10 * PAGE_SIZE;

/** The days that orders may still be arriving in, which are read apart from the rest. */
const OPEN_DAYS = 3;

type Tiled = Required<Pick<Reading, 'tiling'>> & Reading;

const busyIn = (run: Run, window: Window): Days =>
  busyDays(window, run.backfill.estimate?.oldest ?? null, todayOf(run));

const lengthOf = ({ first_day, last_day }: Days): number => countDays(first_day, last_day);

/** Reads a window until as many distinct orders have been listed as Salla counts in it. */
@Injectable()
export class WindowReader {
  constructor(
    private readonly outbox: Outbox,
    private readonly peers: Peers,
    private readonly passes: Passes,
    private readonly listedOrders: ListedOrders,
    private readonly metrics: BackfillMetrics,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
  ) {}

  /** One step: cuts the window to size, or reads it, or reads one of its tiles. */
  async advance(run: Run, window: Window): Promise<void> {
    const { reading } = window;
    try {
      if (reading?.tiling) await this.readTile(run, window, { ...reading, tiling: reading.tiling });
      else await this.readWhole(run, window);
    } catch (error) {
      if (!(await this.isItsOwnFault(run, error))) throw error;
      await this.restart(run, window, (error as Error).message);
    }
  }

  /** Back to page 1, as two windows if it is large: a shorter pass gives Salla's list less time to change. */
  async restart(run: Run, window: Window, cause: string): Promise<void> {
    const attempts = window.attempts + 1;
    const due_at = new Date(Date.now() + restMs(attempts, this.settings.pageCacheMs));
    const givesUp = attempts >= MAX_ATTEMPTS;
    const busy = busyIn(run, window);
    const isLarge = (window.reading?.total ?? 0) > FEW_ORDERS;
    const half = isLarge && !givesUp ? splitPoint(busy, Math.ceil(lengthOf(busy) / 2)) : null;
    await commitStep(this.outbox, run, async ({ manager }) => {
      await manager.update(Window, window.id, {
        state: givesUp ? 'incomplete' : 'unread',
        attempts,
        due_at,
        cause,
        reading: null,
      });
      await manager.increment(Backfill, { id: window.backfill_id }, 'restarts', 1);
      if (half) await splitWindow(manager, Object.assign(window, { attempts, due_at }), half);
    });
    this.metrics.restarts.add(1, { store: run.store.id });
  }

  /** True if the window is to blame and loses an attempt. An outage is not its fault, if another list fails too. */
  private async isItsOwnFault(run: Run, error: unknown): Promise<boolean> {
    if (!(error instanceof SallaFailure)) return error instanceof Discontinuity;
    if (error.kind !== 'outage') return error.kind === 'refused';
    return isAnswered(this.passes.begin(run, { sort_by: 'created_at-desc', to_date: EARLIEST_DAY }));
  }

  private async readWhole(run: Run, window: Window): Promise<void> {
    const today = todayOf(run);
    const busy = busyIn(run, window);
    const open = isOpen(datesFor(window, today), today);
    const { estimate, span_days } = run.backfill;
    const firstDay = splitPoint(
      busy,
      open && (estimate?.orders ?? 0) > FEW_ORDERS ? OPEN_DAYS : (span_days ?? Infinity),
    );
    if (firstDay)
      return commitStep(this.outbox, run, ({ manager }) => splitWindow(manager, window, firstDay));

    // An open window is always counted newest first, so it takes an earlier date to get past a stale first page.
    const dates = datesFor(
      { first_day: addDays(window.first_day, open ? -(window.attempts % 4) : 0), last_day: window.last_day },
      today,
    );
    const sort_by = sortFor(window.attempts, open);
    const counting = await this.passes.begin(run, { ...dates, sort_by: open ? 'created_at-desc' : sort_by });
    const { first, capacity } = counting;
    const reading: Reading = { id: uuidv7(), total: first.total, newest: open ? newestOf(first) : null };
    window.reading = reading;
    const span = nextSpan(
      lengthOf(busy),
      first.total,
      capacity,
      Math.max(span_days ?? 0, 4 * lengthOf(busy)),
    );
    await commitStep(this.outbox, run, ({ manager }) =>
      manager.update(Backfill, window.backfill_id, { span_days: span, cause: null }),
    );

    if (first.total <= capacity) {
      const pass =
        open && sort_by !== 'created_at-desc'
          ? await this.passes.begin(run, { ...dates, sort_by })
          : counting;
      await this.readPass(run, window, reading, pass);
      await this.finish(run, window, reading);
    } else if (lengthOf(busy) <= SHORTEST_SPAN_DAYS) {
      const days: [Day, Day] = [
        later(dates.from_date ?? '', addDays(busy.first_day, -4)),
        earlier(dates.to_date ?? today, today),
      ];
      const tiling = { dates, days, today, width: 0, next: days[0], reached: 0, tooBig: null };
      await this.save(run, window, { reading: { ...reading, tiling } });
    }
    // Otherwise it is too big and can still be cut. The next step does that, with the span that was just saved.
  }

  /**
   * A tile is a narrower filter inside the window's own. Nobody knows what one from a day to the same day holds, so
   * they are widened until together they list the window's total. One that is too big is read from both ends.
   */
  private async readTile(run: Run, window: Window, reading: Tiled): Promise<void> {
    const { dates, days, today, width, next } = reading.tiling;
    const end = addDays(next, width);
    const tile = between(next, earlier(end, dates.to_date ?? end), today);
    const sort_by = sortFor(window.attempts, isOpen(tile, today));
    const pass = await this.passes.begin(run, { ...tile, sort_by });
    const { total } = pass.first;
    let rows = await this.readPass(run, window, reading, pass);
    if (rows < total) {
      const fromTheEnd = await this.passes.begin(run, { ...tile, sort_by: reversed(sort_by) });
      rows += await this.readPass(run, window, reading, fromTheEnd, total - rows + PAGE_SIZE);
    }
    if (rows < total && pass.isSlowed)
      throw new Discontinuity(`Salla was too slow for the ${total} orders around ${next}`);
    const reached = reading.tiling.reached + total;
    const tooBig = rows < total ? next : reading.tiling.tooBig;
    const goOn = (from: Partial<Tiled['tiling']>): Promise<void> =>
      this.save(run, window, { reading: { ...reading, tiling: { ...reading.tiling, tooBig, ...from } } });

    if (next < days[1]) return goOn({ next: addDays(next, 1), reached });
    if ((await this.listedOrders.count(reading)).distinct >= reading.total)
      return this.finish(run, window, reading);
    if (tooBig !== null && reached >= reading.total) {
      const cause = `It cannot be proven: around ${tooBig}, one day has more orders than a pass from each end can read`;
      return this.save(run, window, { state: 'incomplete', cause });
    }
    const recount = await this.passes.begin(run, {
      ...dates,
      sort_by: sortFor(window.attempts + width + 1, false),
    });
    const isSteady = recount.first.total >= reading.total;
    if (isSteady && reached < reading.total && width < WIDEST_TILE)
      return goOn({ width: width + 1, next: days[0], reached: 0 });
    return this.finish(run, window, reading);
  }

  private async readPass(
    run: Run,
    window: Window,
    reading: Reading,
    pass: Pass,
    maxRows?: number,
  ): Promise<number> {
    let rows = 0;
    const absentOrders = (ids: string[]): Promise<string[]> => this.peers.absentOrders(run.store.id, ids);
    const pages = pass.pages(reading.newest === null ? 'nothing' : 'arrivals', maxRows);
    const rechecker = new RowRechecker(pass.salla);
    for await (const page of pacedByOrders(pages, absentOrders, this.settings.pageCacheMs)) {
      await this.listedOrders.savePage(run, reading.id, await rechecker.recheck(page));
      rows += page.rows.length;
    }
    const { deletedIds } = rechecker;
    // The later tries have other sorts, and then wait for the cache to lapse. The last leaves the order parked.
    if (deletedIds.length > 0 && window.attempts < MAX_ATTEMPTS - 1) {
      await commitStep(this.outbox, run, (work) =>
        unparkListed(work, run.store.id, deletedIds, firstCause(run.backfill.id)),
      );
      throw new Discontinuity(
        `Salla's list still shows ${deletedIds.length} unreadable orders that are deleted`,
      );
    }
    return rows;
  }

  private async finish(run: Run, window: Window, reading: Reading): Promise<void> {
    const { distinct, unreadable } = await this.listedOrders.count(reading);
    if (distinct !== reading.total)
      throw new Discontinuity(`Salla counts ${reading.total} orders, and listed ${distinct}`);
    await this.save(run, window, { state: 'read', reading, unreadable, cause: null });
  }

  private async save(run: Run, window: Window, changes: Partial<Window>): Promise<void> {
    await commitStep(this.outbox, run, ({ manager }) => manager.update(Window, window.id, changes));
  }
}
