import { Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { isBlameless, type Job, Jobs, orderTask, storeTask } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { OrderStocks } from '../orders/order-stock.service';
import { unmatchedOrders } from '../orders/order-stock.store';
import { requestNightly } from '../reconcile/reconciler';
import { expireReservations } from '../reservations/reservation-batch';
import { EXPIRIES_AT_ONCE, overdueReservations } from '../reservations/reservations.store';
import { StockBatches } from '../stock/stock-batches';
import { storesToReconcile, storesToRematch } from '../store-copy/store-copy.store';

/** What falls due as time passes. */
@Injectable()
export class ScheduledJobs {
  private readonly jobs: Record<'expiry' | 'rematch' | 'nightly', Job>;

  constructor(
    private readonly database: DataSource,
    private readonly batches: StockBatches,
    private readonly orders: OrderStocks,
    jobs: Jobs,
  ) {
    const pace = { pollMs: 500, activity: activityOf(database) };
    this.jobs = {
      expiry: jobs.start('expiry', () => this.expire(), pace),
      rematch: jobs.start('rematch', () => this.rematch(), pace),
      nightly: batches.startJob('nightly', storesToReconcile, requestNightly),
    };
  }

  private async expire(): Promise<boolean> {
    const job = this.jobs.expiry;

    const stores = await overdueReservations(this.database.manager, job);
    for (const { store_id, ids } of stores)
      await job.runBatch(
        ids,
        (id) => ({ store_id, subject: `reservation:${id}` }),
        (some) => this.batches.change(store_id, (batch) => expireReservations(batch, some)),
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
      this.batches.change(store_id, (batch) => this.orders.rematch(batch, (id) => job.hasFailed(taskOf(id))));
    try {
      return await page();
    } catch (error) {
      if (isBlameless(error)) throw error;
      const orders = await unmatchedOrders(
        { manager: this.database.manager, storeId: store_id },
        after,
        BATCH_RECORDS,
      );
      const ids = orders.map(({ order_id }) => order_id);
      await job.runBatch(ids, taskOf, (some) => this.rematchOrders(store_id, some));
      return page();
    }
  }

  private rematchOrders(storeId: string, orderIds: string[]): Promise<void> {
    return this.batches.change(storeId, (batch) => this.orders.rematchOrders(batch, orderIds));
  }
}
