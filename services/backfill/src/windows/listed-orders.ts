import { Injectable } from '@nestjs/common';
import { firstCause, Outbox } from '@sanad/messaging';
import type { ListPage } from '@sanad/salla';
import { DataSource } from 'typeorm';
import { commitStep, type Run } from '../backfills/run';
import { BackfillMetrics } from '../common/backfill-metrics';
import { observeRows } from '../observing/list-rows';
import { findWithoutDetails } from '../observing/order-marks.store';
import { queueReads } from '../queue/read-queue.store';
import type { Reading } from './window.entity';
import { countListed, insertListed, listReadable } from './windows.store';

/** What each reading of a window has listed. */
@Injectable()
export class ListedOrders {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly metrics: BackfillMetrics,
  ) {}

  /** A page's observations, its listed orders and the backfill's counts commit together. */
  async savePage(run: Run, readingId: string, page: ListPage): Promise<void> {
    const { id, store_id, details } = run.backfill;
    const cause = firstCause(id);
    const fresh = await commitStep(this.outbox, run, async (work) => {
      const listedOrders = await observeRows(work, store_id, page, cause);
      const count = await insertListed(work.manager, id, readingId, listedOrders);
      if (details === 'all') {
        const unread = await findWithoutDetails(
          work.manager,
          store_id,
          listedOrders.map(({ order_id }) => order_id),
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
    const counts = await countListed(this.database.manager, id, newest);
    return counts;
  }

  async *readableIds({ id }: Reading): AsyncGenerator<string[]> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: { order_id: string }[] = await listReadable(this.database.manager, id, after);
      if (rows.length > 0) yield rows.map(({ order_id }) => order_id);
      after = rows.at(-1)?.order_id;
    }
  }
}
