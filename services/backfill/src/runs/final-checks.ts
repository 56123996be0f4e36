import { Inject, Injectable } from '@nestjs/common';
import { firstCause, Outbox } from '@sanad/messaging';
import { parseInstant, parseRangeEnd } from '@sanad/time';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { BACKFILL_SETTINGS, type BackfillSettings, listLagMs } from '../backfill-settings';
import { Peers } from '../peers';
import { queueReads } from '../reads/read-queue';
import { Discontinuity } from '../windows/continuity';
import { ListedOrders } from '../windows/listed-orders';
import { Passes } from '../windows/passes';
import { DAWN } from './backfill.entity';
import { commitStep, type Run } from './run';

/** What is asked of a backfill as a whole, once each of its windows is proven. */
@Injectable()
export class FinalChecks {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly peers: Peers,
    private readonly passes: Passes,
    private readonly sightings: ListedOrders,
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
        await this.sightings.savePage(run, readingId, page);
        const times = page.rows.flatMap(({ observation }) => observation?.fields.placed_at ?? []);
        if (times.some((placedAt) => placedAt < arrivalsSince)) break;
      }
    } catch (error) {
      if (!(error instanceof Discontinuity)) throw error;
    }
    const { total } = pass.first;
    const [{ listed }] = await this.database.query<[{ listed: number }]>(
      `SELECT listed - (
         SELECT count(DISTINCT order_id)::int FROM sightings WHERE backfill_id = $1 AND order_id = ANY ($2)
       ) AS listed FROM backfills WHERE id = $1`,
      [run.backfill.id, deleted],
    );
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
    const from = parseInstant(from_day ?? DAWN, timezone) ?? listedBy;
    let count = 0;
    for await (const ids of this.peers.listableOrders(store_id, from, end < listedBy ? end : listedBy)) {
      count += await commitStep(this.outbox, run, async ({ manager }) => {
        const unlisted = await manager.query<{ order_id: string }[]>(
          `INSERT INTO unlisted SELECT $1, held FROM unnest($2::text[]) AS held
           WHERE (SELECT true FROM sightings WHERE backfill_id = $1 AND order_id = held LIMIT 1) IS NULL
           ON CONFLICT (backfill_id, order_id) DO UPDATE SET order_id = excluded.order_id RETURNING order_id`,
          [id, ids],
        );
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
    const [counts] = await this.database.query<[{ unread: number; hidden: number }]>(
      `SELECT count(reads.order_id)::int AS unread, count(*) FILTER (WHERE gone IS NOT TRUE)::int AS hidden
       FROM unlisted
       LEFT JOIN reads ON reads.store_id = $2 AND reads.order_id = unlisted.order_id
       LEFT JOIN order_marks AS mark ON mark.store_id = $2 AND mark.order_id = unlisted.order_id
       WHERE backfill_id = $1`,
      [backfill.id, backfill.store_id],
    );
    return counts;
  }
}
