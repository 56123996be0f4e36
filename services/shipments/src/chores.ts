import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { BATCH_RECORDS, firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { CarrierCalls } from './carriers/carrier-calls';
import { Custody } from './custody/custody';
import { byId } from './custody/observation';
import { Parcels } from './labels/parcels';
import { lockStore } from './stores/store-copy';

/** What falls due with no word from anyone: a parcel's deadline, and what new rules or terms must reach. */
@Injectable()
export class Chores implements OnModuleDestroy {
  private readonly loop: WorkerLoop;

  constructor(
    private readonly custody: Custody,
    private readonly calls: CarrierCalls,
    private readonly parcels: Parcels,
    database: DataSource,
    outbox: Outbox,
    @Inject(LOGGER) logger: Logger,
  ) {
    const step = async (): Promise<boolean> => {
      // In no fixed order, so that a store whose step keeps failing cannot starve the rest.
      const stores = await database.query<{ store_id: string }[]>(
        `SELECT store_id FROM (
           SELECT store_id FROM shipments WHERE due_at <= $1 UNION SELECT store_id FROM unread_calls WHERE cause IS NULL
           UNION SELECT store_id FROM parcels WHERE is_due
         ) AS due ORDER BY random()`,
        [new Date()],
      );
      for (const { store_id } of stores) await outbox.transaction((work) => this.catchUp(work, store_id));
      return stores.length > 0;
    };
    this.loop = new WorkerLoop(
      'shipment chores',
      step,
      { pollMs: 1_000, activity: activityOf(database) },
      logger,
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  private async catchUp(work: UnitOfWork, storeId: string): Promise<void> {
    const store = await lockStore(work.manager, storeId);
    const due = await work.manager.query<{ id: string }[]>(
      `SELECT id FROM shipments WHERE store_id = $1 AND due_at <= $2 LIMIT ${BATCH_RECORDS}`,
      [storeId, work.now],
    );
    const revision = this.custody.revise(work, store, { isBulk: true });
    for (const { id } of due) revision.touch(byId(id), firstCause());
    await revision.save();
    await this.calls.readAgain(work, store);
    await this.parcels.catchUp(work, store);
  }
}
