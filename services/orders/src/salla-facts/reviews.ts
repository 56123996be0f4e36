import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { BATCH_RECORDS, firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { type OrderRef, shareStoreCopies } from '../core/orders.store';
import { Projection } from './projection';

const unprompted = (ref: OrderRef) => ({ ...ref, cause: firstCause() });

/** What happens to orders with no word from Salla: they fall due for a recheck, turn dormant, or follow a new status map. */
@Injectable()
export class Reviews implements OnModuleDestroy {
  private readonly loop: WorkerLoop;

  constructor(
    private readonly projection: Projection,
    database: DataSource,
    outbox: Outbox,
    @Inject(LOGGER) logger: Logger,
  ) {
    const step = async (): Promise<boolean> => {
      const moreDue = await outbox.transaction((work) => this.reviewDue(work));
      return (await outbox.transaction((work) => this.applyStatusMap(work))) || moreDue;
    };
    this.loop = new WorkerLoop('reviews', step, { pollMs: 1_000, activity: activityOf(database) }, logger);
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  private async reviewDue(work: UnitOfWork): Promise<boolean> {
    // One instance at a time, or each would ask for the same reads.
    const due = await work.manager.query<OrderRef[]>(
      `SELECT store_id, order_id FROM salla_facts
       WHERE review_at <= $1 AND (SELECT pg_try_advisory_xact_lock(hashtext('sanad.reviews')))
       ORDER BY review_at LIMIT ${BATCH_RECORDS}`,
      [work.now],
    );
    if (due.length > 0)
      await this.projection.review(work, due.map(unprompted), { action: 'order.reviewed', rechecks: true });
    return due.length === BATCH_RECORDS;
  }

  private async applyStatusMap(work: UnitOfWork): Promise<boolean> {
    const UNAPPLIED = 'SELECT store_id, applied_through FROM status_maps WHERE applied_through IS NOT NULL';
    const [picked] = await work.manager.query<{ store_id: string }[]>(
      `${UNAPPLIED} ORDER BY random() LIMIT 1`,
    );
    if (!picked) return false;
    // Before the map's row, as whoever changes a map takes them in this order.
    await shareStoreCopies(work.manager, [picked.store_id]);
    const [map] = await work.manager.query<{ store_id: string; applied_through: string }[]>(
      `${UNAPPLIED} AND store_id = $1 FOR UPDATE SKIP LOCKED`,
      [picked.store_id],
    );
    if (!map) return false;
    const next = await work.manager.query<OrderRef[]>(
      `SELECT store_id, order_id FROM salla_facts WHERE store_id = $1 AND order_id > $2
       ORDER BY order_id LIMIT ${BATCH_RECORDS}`,
      [map.store_id, map.applied_through],
    );
    await this.projection.review(work, next.map(unprompted), { action: 'statuses.mapped', rechecks: false });
    await work.manager.query('UPDATE status_maps SET applied_through = $2 WHERE store_id = $1', [
      map.store_id,
      next.at(-1)?.order_id ?? null,
    ]);
    return true;
  }
}
