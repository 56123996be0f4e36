import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, orderTask, storeTask } from '@sanad/jobs';
import { BATCH_RECORDS, firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { CarrierCalls } from './carriers/carrier-calls';
import { Custody } from './custody/custody';
import { byId } from './custody/observation';
import { Parcels } from './labels/parcels';
import { lockStore } from './stores/store-copy';

/** What falls due with no word from anyone: a parcel's deadline, and what new rules or terms must reach. */
@Injectable()
export class ScheduledJobs implements OnModuleDestroy {
  private readonly job: Job;

  constructor(
    private readonly custody: Custody,
    private readonly calls: CarrierCalls,
    private readonly parcels: Parcels,
    database: DataSource,
    outbox: Outbox,
    jobs: Jobs,
  ) {
    const step = async (): Promise<boolean> => {
      const stores = await database.query<{ store_id: string }[]>(
        `SELECT store_id FROM shipments WHERE due_at <= $1 AND ${this.notWaiting('shipment', 'id')}
         UNION SELECT store_id FROM unread_calls WHERE cause IS NULL AND ${this.notWaiting('carrier_calls', 'store_id')}
         UNION SELECT store_id FROM parcels WHERE is_due AND ${this.notWaiting('order', 'order_id')}`,
        [new Date()],
      );
      return this.job.runEach(
        stores.map(({ store_id }) => store_id),
        storeTask,
        (id) => outbox.transaction((work) => this.catchUp(work, id)),
      );
    };
    this.job = jobs.start('shipment deadlines', step, { pollMs: 1_000, activity: activityOf(database) });
  }

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }

  private notWaiting(name: string, column: string): string {
    return this.job.notWaiting('store_id', `'${name}:' || ${column}`);
  }

  private async catchUp(work: UnitOfWork, store_id: string): Promise<boolean> {
    const store = await lockStore(work.manager, store_id);
    const shipments = await work.manager.query<{ id: string }[]>(
      `SELECT id FROM shipments WHERE store_id = $1 AND due_at <= $2 AND ${this.notWaiting('shipment', 'id')} LIMIT ${BATCH_RECORDS}`,
      [store_id, work.now],
    );
    await this.job.runBatchWithin(
      work,
      shipments,
      ({ id }) => ({ store_id, subject: `shipment:${id}` }),
      async (part, batch) => {
        const revision = this.custody.revise(part, store, { isBulk: true });
        for (const { id } of batch) revision.touch(byId(id), firstCause());
        await revision.save();
      },
    );
    const calls = [{ store_id, subject: `carrier_calls:${store_id}` }].filter(
      (task) => !this.job.isWaiting(task),
    );
    await this.job.runBatchWithin(
      work,
      calls,
      (task) => task,
      (part) => this.calls.readAgain(part, store),
    );
    const orders = await work.manager.query<{ store_id: string; order_id: string }[]>(
      `SELECT DISTINCT store_id, order_id FROM parcels
       WHERE store_id = $1 AND is_due AND ${this.notWaiting('order', 'order_id')} LIMIT ${BATCH_RECORDS}`,
      [store_id],
    );
    await this.job.runBatchWithin(work, orders, orderTask, (part, batch) =>
      this.parcels.catchUp(
        part,
        store,
        batch.map(({ order_id }) => order_id),
      ),
    );
    return true;
  }
}
