import { Injectable } from '@nestjs/common';
import { lookedUp, rowSet } from '@sanad/database';
import { firstCause, Outbox } from '@sanad/messaging';
import type { ListPage } from '@sanad/salla';
import { DataSource } from 'typeorm';
import { BackfillMetrics } from '../backfill-metrics';
import { type ListedOrder, observeRows } from '../observing/list-rows';
import { queueReads } from '../reads/read-queue';
import { commitStep, type Run } from '../runs/run';
import type { Reading } from './window.entity';

const IDS_AT_ONCE = 2_000;

/** What each reading of a window has listed. */
@Injectable()
export class ListedOrders {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly metrics: BackfillMetrics,
  ) {}

  /** A page's observations, its sightings and the backfill's counts commit together. */
  async savePage(run: Run, readingId: string, page: ListPage): Promise<void> {
    const { id, store_id, details } = run.backfill;
    const cause = firstCause(id);
    const fresh = await commitStep(this.outbox, run, async (work) => {
      const sightings = await observeRows(work, store_id, page, cause);
      const rows = rowSet<ListedOrder>(
        { order_id: 'text', placed_at: 'timestamptz', readable: 'boolean' },
        sightings,
        3,
      );
      const [{ count }] = await work.manager.query<[{ count: number }]>(
        `WITH listed AS (${rows.select}),
         noted AS (INSERT INTO sightings (backfill_id, reading_id, ${rows.names}) SELECT $1, $2, * FROM listed ON CONFLICT DO NOTHING),
         fresh AS (
           SELECT count(*)::int FROM listed
           WHERE (SELECT true FROM sightings WHERE backfill_id = $1 AND order_id = listed.order_id LIMIT 1) IS NULL
         ),
         counted AS (UPDATE backfills SET pages = pages + 1, listed = listed + (SELECT count FROM fresh) WHERE id = $1)
         SELECT count FROM fresh`,
        [id, readingId, ...rows.parameters],
      );
      if (details === 'all') {
        const unread = await work.manager.query<{ order_id: string }[]>(
          `SELECT order_id FROM ${lookedUp('order_marks', 'order_id')} WHERE details_digest IS NULL`,
          [store_id, sightings.map(({ order_id }) => order_id)],
        );
        await queueReads(
          work.manager,
          unread.map(({ order_id }) => ({ store_id, order_id, reason: 'old', cause })),
        );
      }
      return count;
    });
    this.metrics.rows.add(fresh, { store: store_id, row: 'new' });
    this.metrics.rows.add(page.rows.length - fresh, { store: store_id, row: 'duplicate' });
  }

  /** Of the orders that the reading's total counted. */
  async count({ id, newest }: Reading): Promise<{ distinct: number; unreadable: number }> {
    const [counts] = await this.database.query<[{ distinct: number; unreadable: number }]>(
      `SELECT count(*)::int AS "distinct", count(*) FILTER (WHERE NOT readable)::int AS unreadable
       FROM sightings WHERE reading_id = $1 AND (placed_at > $2) IS NOT TRUE`,
      [id, newest],
    );
    return counts;
  }

  async *readableIds({ id }: Reading): AsyncGenerator<string[]> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: { order_id: string }[] = await this.database.query(
        `SELECT order_id FROM sightings WHERE reading_id = $1 AND order_id > $2 AND readable ORDER BY order_id LIMIT ${IDS_AT_ONCE}`,
        [id, after],
      );
      if (rows.length > 0) yield rows.map(({ order_id }) => order_id);
      after = rows.at(-1)?.order_id;
    }
  }
}
