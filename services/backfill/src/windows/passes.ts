import { Inject, Injectable } from '@nestjs/common';
import { clearFinding, firstCause, Outbox, raiseFinding } from '@sanad/messaging';
import { type ListPage, type OrderFilter, PAGE_SIZE, type SallaApi, SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { BACKFILL_SETTINGS, type BackfillSettings } from '../backfill-settings';
import type { PassContext } from '../backfills/run';
import { BackfillMetrics } from '../common/backfill-metrics';
import { Peers } from '../common/peers';
import { StoreCopy } from '../common/store-copy.entity';
import { breakIn, Discontinuity, type Tolerated } from './continuity';
import { capacityOf } from './plan';

/** Shares of the time that Salla keeps a list's pages. Of its usual 15 minutes, these are 10 and 14. */
const WARN_AT = 2 / 3;
const GIVE_UP_AT = 14 / 15;

/** Fewer pages than this say little about the store's pace. */
const PAGES_TO_MEASURE = 10;

/** One list's pages under fixed filters, of which the first has been read. */
export interface Pass {
  first: ListPage;
  /** The rows that it can read in time. */
  capacity: number;
  /** True if `capacity` is less than the budget allows, because the last pages were slow. */
  isSlowed: boolean;
  /** For other calls that must fit in the pass's time. */
  salla: SallaApi;
  /** From the first, strictly in sequence, up to the last or to `maxRows`. Throws `Discontinuity`. */
  pages(tolerated: Tolerated, maxRows?: number): AsyncGenerator<ListPage>;
}

@Injectable()
export class Passes {
  constructor(
    private readonly outbox: Outbox,
    private readonly peers: Peers,
    private readonly metrics: BackfillMetrics,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async begin(context: PassContext, filter: OrderFilter): Promise<Pass> {
    const { store, lease, lane } = context;
    const { pageCacheMs } = this.settings;
    const opening = this.peers.salla(store.id, lane, { signal: lease.signal });
    const first = await opening.listOrders(filter, 1);
    const startedAt = Date.now();
    const salla = this.peers.salla(store.id, lane, {
      signal: lease.signal,
      until: startedAt + pageCacheMs * GIVE_UP_AT,
    });
    const capacity = capacityOf(pageCacheMs, opening.allowance, store.page_ms);
    const pageAt = (page: number) => (page === 1 ? Promise.resolve(first) : salla.listOrders(filter, page));
    return {
      first,
      capacity,
      isSlowed: capacity < capacityOf(pageCacheMs, opening.allowance, 0),
      salla,
      pages: (tolerated, maxRows = capacity) =>
        this.timed(
          context,
          { startedAt, capacity },
          inSequence(pageAt, tolerated, Math.ceil(Math.min(maxRows, capacity) / PAGE_SIZE)),
        ),
    };
  }

  /** Warns while a pass runs long, and notes its pace, from which the next window is sized. */
  private async *timed(
    { store }: PassContext,
    { startedAt, capacity }: { startedAt: number; capacity: number },
    pages: AsyncGenerator<ListPage>,
  ): AsyncGenerator<ListPage> {
    const { pageCacheMs } = this.settings;
    const about = { kind: 'slow_pass', subject: `store:${store.id}` } as const;
    const isSlow = (): boolean => Date.now() - startedAt > pageCacheMs * WARN_AT;
    let [count, warned, outOfTime] = [0, false, false];
    try {
      for await (const page of pages) {
        count++;
        if (!warned && isSlow()) {
          warned = true;
          this.metrics.slowPasses.add(1, { store: store.id });
          const detail = `A pass over the order list is nearing the ${pageCacheMs / 1000} s for which Salla keeps its pages. The next will be shorter`;
          this.logger.warn({ store: store.id, pages: count }, detail);
          await this.outbox.transaction((work) =>
            raiseFinding(work, store.id, { ...about, severity: 'warning', detail }, firstCause()),
          );
        }
        yield page;
      }
    } catch (error) {
      outOfTime = error instanceof SallaFailure && error.kind === 'out_of_time';
      throw outOfTime
        ? new Discontinuity(`Page ${count + 1} could not be read before Salla's cache lapsed`)
        : error;
    } finally {
      const elapsedMs = outOfTime ? pageCacheMs : Date.now() - startedAt;
      this.metrics.passSeconds.record((Date.now() - startedAt) / 1000, { store: store.id });
      this.metrics.passPages.record(count, { store: store.id });
      // A short pass halves what was measured, or one slow spell would keep every later pass short.
      const measuredMs =
        count >= PAGES_TO_MEASURE || outOfTime ? elapsedMs / count : Math.floor(store.page_ms / 2);
      // One long wait leaves the next pass at least a quarter of this one's size.
      const pageMs = Math.ceil(Math.min(measuredMs, (2 * pageCacheMs * PAGE_SIZE) / capacity));
      await this.outbox.transaction(async (work) => {
        await work.manager.update(StoreCopy, store.id, { page_ms: pageMs });
        if (!warned && !outOfTime) await clearFinding(work, store.id, about, firstCause());
      });
    }
  }
}

async function* inSequence(
  pageAt: (page: number) => Promise<ListPage>,
  tolerated: Tolerated,
  maxPages: number,
): AsyncGenerator<ListPage> {
  let total: number | undefined;
  for (let asked = 1; asked <= maxPages; asked++) {
    const page = await pageAt(asked);
    const fault = breakIn(page, asked, total ?? page.total, tolerated);
    if (fault !== null) throw new Discontinuity(fault);
    total = page.total;
    yield page;
    if (asked >= page.lastPage) return;
  }
}
