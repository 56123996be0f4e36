import { Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, orderTask, storeTask } from '@sanad/jobs';
import { firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { CarrierCalls } from '../carriers/carrier-calls';
import { Custody } from '../custody/custody';
import { Parcels } from '../labels/parcels';
import { byId } from '../model/observation';
import { lockStore } from '../stores/store-copy.store';
import { findDueShipments, findDueStores, findOrdersWithDueParcels } from './due-work.store';

/** What falls due as time passes: a parcel's deadline, and what new rules or terms must reach. */
@Injectable()
export class ScheduledJobs {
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
      const stores = await findDueStores(database.manager, this.job);
      return this.job.runEach(
        stores.map(({ store_id }) => store_id),
        storeTask,
        (id) => outbox.transaction((work) => this.catchUp(work, id)),
      );
    };
    this.job = jobs.start('shipment deadlines', step, { pollMs: 1_000, activity: activityOf(database) });
  }

  private async catchUp(work: UnitOfWork, store_id: string): Promise<boolean> {
    const store = await lockStore(work.manager, store_id);
    const shipments = await findDueShipments(work.manager, this.job, store_id, work.now);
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
    const orders = await findOrdersWithDueParcels(work.manager, this.job, store_id);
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
