import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { isolateFailures, type Job, Jobs, orderTask, storeTask } from '@sanad/jobs';
import { BATCH_RECORDS, firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { type OrderRef, shareStoreCopies } from '../../../order/orders.store';
import { Projection } from './projection';

const UNAPPLIED = 'SELECT store_id, applied_through FROM status_maps WHERE applied_through IS NOT NULL';

const unprompted = (ref: OrderRef) => ({ ...ref, cause: firstCause() });

/** What happens to orders with no word from Salla: they fall due for a recheck, turn dormant, or follow a new status map. */
@Injectable()
export class Reviews implements OnModuleDestroy {
  private readonly job: Job;

  constructor(
    private readonly projection: Projection,
    database: DataSource,
    outbox: Outbox,
    jobs: Jobs,
  ) {
    const step = async (): Promise<boolean> => {
      const moreDue = await outbox.transaction((work) => this.reviewDue(work));
      const [picked] = await database.query<{ store_id: string }[]>(
        `${UNAPPLIED} AND ${this.job.notWaiting('store_id', `'store:' || store_id`)} ORDER BY random() LIMIT 1`,
      );
      if (!picked) return moreDue;
      const apply = (work: UnitOfWork): Promise<boolean> => this.applyStatusMap(work, picked.store_id);
      return (await this.job.run(storeTask(picked.store_id), () => outbox.transaction(apply))) || moreDue;
    };
    this.job = jobs.start('reviews', step, { pollMs: 1_000, activity: activityOf(database) });
  }

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }

  private async reviewDue(work: UnitOfWork): Promise<boolean> {
    // One instance at a time, or each would ask for the same reads.
    const due = await work.manager.query<OrderRef[]>(
      `SELECT store_id, order_id FROM salla_facts
       WHERE review_at <= $1 AND (SELECT pg_try_advisory_xact_lock(hashtext('sanad.reviews')))
         AND ${this.job.notWaiting('store_id', `'order:' || order_id`)} ORDER BY review_at LIMIT ${BATCH_RECORDS}`,
      [work.now],
    );
    await this.job.runBatchWithin(work, due, orderTask, (part, batch) =>
      this.projection.review(part, batch.map(unprompted), { action: 'order.reviewed', rechecks: true }),
    );
    return due.length === BATCH_RECORDS;
  }

  private async applyStatusMap(work: UnitOfWork, storeId: string): Promise<boolean> {
    // Before the map's row, as whoever changes a map takes them in this order.
    await shareStoreCopies(work.manager, [storeId]);
    const [map] = await work.manager.query<{ store_id: string; applied_through: string }[]>(
      `${UNAPPLIED} AND store_id = $1 FOR UPDATE SKIP LOCKED`,
      [storeId],
    );
    if (!map) return false;
    const next = await work.manager.query<OrderRef[]>(
      `SELECT store_id, order_id FROM salla_facts WHERE store_id = $1 AND order_id > $2
       ORDER BY order_id LIMIT ${BATCH_RECORDS}`,
      [map.store_id, map.applied_through],
    );
    await isolateFailures(
      next,
      (batch) =>
        work.attempt((part) =>
          this.projection.review(part, batch.map(unprompted), { action: 'statuses.mapped', rechecks: false }),
        ),
      // A review applies the map too, and is what reports and retries an order that fails.
      ({ store_id, order_id }) =>
        work.manager.query('UPDATE salla_facts SET review_at = $3 WHERE store_id = $1 AND order_id = $2', [
          store_id,
          order_id,
          work.now,
        ]),
    );
    await work.manager.query('UPDATE status_maps SET applied_through = $2 WHERE store_id = $1', [
      map.store_id,
      next.at(-1)?.order_id ?? null,
    ]);
    return true;
  }
}
