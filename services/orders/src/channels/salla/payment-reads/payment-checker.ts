import { Injectable } from '@nestjs/common';
import { Jobs, orderTask } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { firstCause, Outbox } from '@sanad/messaging';
import { SallaFailure, unlessRefused } from '@sanad/salla';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import type { OrderRef } from '../../../order/orders.store';
import { Projection } from '../facts/projection';
import { sallaClient } from '../salla-client';
import { nextCheck, postponeCheck, storesWithChecksDue } from './payment-reads.store';

/** A check that has waited longer than this is part of a backlog, and yields to the store's other reads. */
const URGENT_FOR_MS = 60_000;

/** Reads one order's history and transactions, when its money needs evidence that no webhook carries. */
@Injectable()
export class PaymentChecker {
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly services: ServiceClient,
    private readonly projection: Projection,
    leases: Leases,
    jobs: Jobs,
  ) {
    const job = {
      name: 'payment checks',
      due: () => storesWithChecksDue(database.manager, this.dispatcher.job),
      step: (store: string, lease: Lease) => this.checkNext(store, lease),
    };
    this.dispatcher = new Dispatcher(job, leases, jobs);
  }

  private async checkNext(store_id: string, lease: Lease): Promise<void> {
    const due = await nextCheck(this.database.manager, store_id, this.dispatcher.job);
    if (!due) return;
    const ref = { store_id, order_id: due.order_id };
    await this.dispatcher.job.run(orderTask(ref), () => this.check(ref, due.check_at, lease));
  }

  private async check(ref: OrderRef, dueAt: Date, lease: Lease): Promise<void> {
    const queue = Date.now() - dueAt.getTime() < URGENT_FOR_MS ? 'reconciliation' : 'historical';
    const salla = sallaClient(this.services, ref.store_id, queue, lease);
    const startedAt = new Date().toISOString();
    try {
      // The history comes first, so that a refund in it has reached its transaction too.
      const history = await salla.history(ref.order_id);
      const transactions = await unlessRefused(salla.transactionsOf(ref.order_id));
      await this.outbox.transaction(async (work) => {
        await lease.fence(work.manager);
        const payments = [...history, ...(transactions ?? [])];
        await this.projection.observeCheck(work, { ...ref, cause: firstCause() }, { startedAt, payments });
      });
    } catch (error) {
      if (!(error instanceof SallaFailure)) throw error;
      // One order that Salla cannot answer for must not hold up the rest. An outage also slows the whole store's checks.
      await postponeCheck(this.database.manager, ref);
      if (error.kind === 'outage') throw error;
    }
  }
}
