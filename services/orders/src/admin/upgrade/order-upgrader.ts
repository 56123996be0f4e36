import { Injectable } from '@nestjs/common';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { firstCause, Outbox } from '@sanad/messaging';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { OrderBatch } from '../../lifecycle/order-batch';
import { OrderRecomputer } from '../../lifecycle/order-recomputer';
import { automaticChange } from '../../order/audit-context';
import type { OrderRef } from '../../order/orders.store';
import { markUpgraded, nextToUpgrade } from './upgrade.store';

/** Gives the orders that an earlier release stored their amounts, times and matched items, without a new version. */
@Injectable()
export class OrderUpgrader {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: OrderRecomputer,
    private readonly services: ServiceClient,
    jobs: Jobs,
  ) {
    this.job = jobs.start('order upgrade', () => this.step(), { pollMs: 60_000 });
  }

  private async step(): Promise<boolean> {
    const refs = await nextToUpgrade(this.database.manager, this.job);
    await this.job.runBatch(refs, orderTask, (batch) => this.upgrade(batch));
    return refs.length > 0;
  }

  private async upgrade(refs: OrderRef[]): Promise<void> {
    const matches = await this.services.request('inventory', 'POST /internal/stores/{store}/matched-items', {
      store: refs[0]?.store_id ?? '',
      body: { order_ids: refs.map(({ order_id }) => order_id) },
    });
    await this.outbox.transaction(async (work) => {
      const batch = await OrderBatch.open(work, refs);
      const audit = automaticChange('order.upgraded', firstCause());
      const stored = refs.filter((ref) => batch.current(ref));
      for (const ref of stored) batch.adoptMatchedItems(ref, matches[ref.order_id] ?? []);
      await this.orders.recompute(
        batch,
        stored.map((ref) => ({ ...ref, audit })),
      );
      await markUpgraded(work.manager, refs);
    });
  }
}
