import { Inject, Injectable } from '@nestjs/common';
import { firstCause, Outbox } from '@sanad/messaging';
import { parseInstant, parseRangeEnd } from '@sanad/time';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { BACKFILL_SETTINGS, type BackfillSettings, listLagMs } from '../backfill-settings';
import { EARLIEST_DAY } from '../backfills/backfill.entity';
import { countListedExcept, countUnexplained, insertUnlisted } from '../backfills/backfills.store';
import { commitStep, type Run } from '../backfills/run';
import { Peers } from '../common/peers';
import { queueReads } from '../queue/read-queue.store';
import { Discontinuity } from '../windows/continuity';
import { ListedOrders } from '../windows/listed-orders';
import { Passes } from '../windows/passes';

/** What is asked of a backfill as a whole, once each of its windows is proven. */
@Injectable()
export class FinalChecks {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly peers: Peers,
    private readonly passes: Passes,
    private readonly listedOrders: ListedOrders,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
  ) {}

  /** Lists the orders that came during the backfill, and then says why the unfiltered total is not accounted for, or null. */
  async shortOfTotal(run: Run): Promise<string | null> {
    // An order that was deleted after it was listed must not stand in for one that never was.
    const deleted = await this.peers.unlistableOrders(run.store.id);
    const pass = await this.passes.begin(run, { sort_by: 'created_at-desc' });
    const readingId = uuidv7();
    const arrivalsSince = new Date(
      run.backfill.started_at.getTime() - listLagMs(this.settings),
    ).toISOString();
    try {
      // Here the count is the proof, and a row that is missed is there for the next try.
      for await (const page of pass.pages('anything')) {
        await this.listedOrders.savePage(run, readingId, page);
        const times = page.rows.flatMap(({ observation }) => observation?.fields.placed_at ?? []);
        if (times.some((placedAt) => placedAt < arrivalsSince)) break;
      }
    } catch (error) {
      if (!(error instanceof Discontinuity)) throw error;
    }
    const { total } = pass.first;
    const { listed } = await countListedExcept(this.database.manager, run.backfill.id, deleted);
    return listed >= total
      ? null
      : `With no filter Salla counts ${total} orders, and its lists by date gave ${listed}`;
  }

  /** Notes the orders of its days that Sanad holds and Salla did not list, and has each one read. Gives their number. */
  async findUnlisted(run: Run): Promise<number> {
    const { id, store_id, from_day, to_day, started_at } = run.backfill;
    const { timezone } = run.store;
    const listedBy = new Date(started_at.getTime() - listLagMs(this.settings)).toISOString();
    const end = (to_day && parseRangeEnd(to_day, timezone)) ?? listedBy;
    const from = parseInstant(from_day ?? EARLIEST_DAY, timezone) ?? listedBy;
    let count = 0;
    for await (const ids of this.peers.listableOrders(store_id, from, end < listedBy ? end : listedBy)) {
      count += await commitStep(this.outbox, run, async ({ manager }) => {
        const unlisted = await insertUnlisted(manager, id, ids);
        const cause = firstCause(id);
        await queueReads(
          manager,
          unlisted.map(({ order_id }) => ({ store_id, order_id, reason: 'recheck', cause })),
        );
        return unlisted.length;
      });
    }
    return count;
  }

  /** An unlisted order that Salla says is gone explains itself. Any other shows that the list hides orders. */
  async unexplained({ backfill }: Run): Promise<{ unread: number; hidden: number }> {
    const counts = await countUnexplained(this.database.manager, backfill);
    return counts;
  }
}
