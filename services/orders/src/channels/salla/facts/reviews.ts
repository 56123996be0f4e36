import { Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { isolateFailures, type Job, Jobs, orderTask, storeTask } from '@sanad/jobs';
import { BATCH_RECORDS, firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import type { OrderRef } from '../../../order/orders.store';
import { Projection } from './projection';
import { dueForReview, sallaOrdersAfter, scheduleReview } from './salla-facts.store';
import { lockUnappliedMap, saveMapProgress, storeWithUnappliedMap } from './status-maps.store';

const unprompted = (ref: OrderRef) => ({ ...ref, cause: firstCause() });

/** Recomputes orders without updates from Salla: when a recheck is due, when they turn dormant, and when the status map changes. */
@Injectable()
export class Reviews {
  private readonly job: Job;

  constructor(
    private readonly projection: Projection,
    database: DataSource,
    outbox: Outbox,
    jobs: Jobs,
  ) {
    const step = async (): Promise<boolean> => {
      const moreDue = await outbox.transaction((work) => this.reviewDue(work));
      const storeId = await storeWithUnappliedMap(database.manager, this.job);
      if (!storeId) return moreDue;
      const apply = (work: UnitOfWork): Promise<boolean> => this.applyStatusMap(work, storeId);
      return (await this.job.run(storeTask(storeId), () => outbox.transaction(apply))) || moreDue;
    };
    this.job = jobs.start('reviews', step, { pollMs: 1_000, activity: activityOf(database) });
  }

  private async reviewDue(work: UnitOfWork): Promise<boolean> {
    const due = await dueForReview(work, this.job);
    await this.job.runBatchWithin(work, due, orderTask, (part, batch) =>
      this.projection.review(part, batch.map(unprompted), { action: 'order.reviewed', rechecks: true }),
    );
    return due.length === BATCH_RECORDS;
  }

  private async applyStatusMap(work: UnitOfWork, storeId: string): Promise<boolean> {
    const appliedThrough = await lockUnappliedMap(work.manager, storeId);
    if (appliedThrough === undefined) return false;
    const next = await sallaOrdersAfter(work.manager, storeId, appliedThrough);
    await isolateFailures(
      next,
      (batch) =>
        work.attempt((part) =>
          this.projection.review(part, batch.map(unprompted), { action: 'statuses.mapped', rechecks: false }),
        ),
      // A review applies the map too, and is what reports and retries an order that fails.
      (ref) => scheduleReview(work, ref),
    );
    await saveMapProgress(work.manager, storeId, next.at(-1)?.order_id ?? null);
    return true;
  }
}
