import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { MatchedLine } from '@sanad/contracts';
import { Services } from '@sanad/http';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { firstCause, Outbox } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { OrderBook } from '../core/order-book';
import { Orders } from '../core/orders';
import type { OrderRef } from '../core/orders.store';
import { byPolicy } from '../core/testimony';
import { markUpgraded, nextToUpgrade } from './upgrade.store';

/** Gives the orders that an earlier release stored their amounts, times and matched items, without a new version. */
@Injectable()
export class OrderUpgrader implements OnModuleDestroy {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: Orders,
    private readonly services: Services,
    jobs: Jobs,
  ) {
    this.job = jobs.start('order upgrade', () => this.step(), { pollMs: 60_000 });
  }

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }

  private async step(): Promise<boolean> {
    const notWaiting = this.job.notWaiting('store_id', `'order:' || order_id`);
    const refs = await nextToUpgrade(this.database.manager, notWaiting);
    await this.job.runBatch(refs, orderTask, (batch) => this.upgrade(batch));
    return refs.length > 0;
  }

  private async upgrade(refs: OrderRef[]): Promise<void> {
    const matches = await this.services.ask<Record<string, MatchedLine[] | undefined>>(
      'inventory',
      `/internal/stores/${refs[0]?.store_id ?? ''}/matched-items`,
      { order_ids: refs.map(({ order_id }) => order_id) },
    );
    await this.outbox.transaction(async (work) => {
      const book = await OrderBook.open(work, refs);
      const testimony = byPolicy('order.upgraded', firstCause());
      const stored = refs.filter((ref) => book.current(ref));
      for (const ref of stored) book.adoptMatchedItems(ref, matches[ref.order_id] ?? []);
      await this.orders.restate(
        book,
        stored.map((ref) => ({ ...ref, testimony })),
      );
      await markUpgraded(work.manager, refs);
    });
  }
}
