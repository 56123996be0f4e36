import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { isBlameless, type Job, Jobs, orderTask, storeTask } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { Books } from './ledger/books';
import { unmatchedOrders } from './orders/order-record';
import { OrderStocks } from './orders/order-stocks';
import { requestNightly } from './reconcile/reconciler';
import { expireReservations, EXPIRIES_AT_ONCE, overdueReservations } from './reservations/reservations';
import { storesToRematch } from './store-copies/store-copy';

/** What falls due with no word from anyone. */
@Injectable()
export class Chores implements OnModuleDestroy {
  private readonly jobs: Record<'expiry' | 'rematch' | 'nightly', Job>;

  constructor(
    private readonly database: DataSource,
    private readonly books: Books,
    private readonly orders: OrderStocks,
    jobs: Jobs,
  ) {
    const pace = { pollMs: 500, activity: activityOf(database) };
    this.jobs = {
      expiry: jobs.start('expiry', () => this.expire(), pace),
      rematch: jobs.start('rematch', () => this.rematch(), pace),
      nightly: books.startChore('nightly', 'reconcile_at <= now()', requestNightly),
    };
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(Object.values(this.jobs).map((job) => job.stop()));
  }

  private async expire(): Promise<boolean> {
    const job = this.jobs.expiry;
    const notWaiting = job.notWaiting('store_id', `'reservation:' || id`);
    const stores = await overdueReservations(this.database.manager, notWaiting);
    for (const { store_id, ids } of stores)
      await job.runBatch(
        ids,
        (id) => ({ store_id, subject: `reservation:${id}` }),
        (batch) => this.books.change(store_id, (book) => expireReservations(book, batch)),
      );
    return stores.some(({ ids }) => ids.length === EXPIRIES_AT_ONCE);
  }

  private async rematch(): Promise<boolean> {
    const job = this.jobs.rematch;
    // The store's place in its list has moved past these.
    for (const task of job.dueRetries()) {
      const [, orderId] = /^order:(.*)/.exec(task.subject) ?? [];
      if (orderId) await job.run(task, () => this.rematchOrders(task.store_id, [orderId]));
    }
    return job.runEach(
      await storesToRematch(this.database.manager),
      ({ store_id }) => storeTask(store_id),
      ({ store_id, rematch_after }) => this.rematchPage(store_id, rematch_after),
    );
  }

  /** A page commits with the store's place in its list. If it fails, its orders are tried apart to find which are at fault. */
  private async rematchPage(store_id: string, after: string): Promise<boolean> {
    const job = this.jobs.rematch;
    const taskOf = (order_id: string) => orderTask({ store_id, order_id });
    const page = (): Promise<boolean> =>
      this.books.change(store_id, (book) => this.orders.rematch(book, (id) => job.hasFailed(taskOf(id))));
    try {
      return await page();
    } catch (error) {
      if (isBlameless(error)) throw error;
      const orders = await unmatchedOrders(this.database.manager, store_id, after, BATCH_RECORDS);
      const ids = orders.map(({ order_id }) => order_id);
      await job.runBatch(ids, taskOf, (batch) => this.rematchOrders(store_id, batch));
      return page();
    }
  }

  private rematchOrders(storeId: string, orderIds: string[]): Promise<void> {
    return this.books.change(storeId, (book) => this.orders.rematchOrders(book, orderIds));
  }
}
