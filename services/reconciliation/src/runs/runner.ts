import { Injectable } from '@nestjs/common';
import { Jobs, orderTask } from '@sanad/jobs';
import { Dispatcher, type Lease, type LeasedJob, Leases } from '@sanad/leases';
import { DataSource } from 'typeorm';
import { Comparer } from '../comparing/comparer';
import { Horizon } from '../comparing/horizon';
import { FindingsReader } from '../findings/findings-reader';
import { dueOrders, hasSuspects, markedOrders, ORDERS_AT_ONCE } from '../marks/marks.store';
import { dueRun, dueStores, type Run, saveRun } from './runs.store';

const CONFIRMING_POLL_MS = 250;

/** How long a run waits for the services to handle what was in flight. */
const CONFIRMING_MS = 60_000;

/** Compares each store's marked orders as they fall due, and takes its runs a page at a time. */
@Injectable()
export class Runner {
  readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly comparer: Comparer,
    private readonly findings: FindingsReader,
    private readonly horizon: Horizon,
    leases: Leases,
    jobs: Jobs,
  ) {
    const leasedJob: LeasedJob = {
      name: 'reconciling',
      due: () => dueStores(database.manager, this.dispatcher.job, horizon.passed),
      step: (store, lease) => this.step(store, lease),
    };
    this.dispatcher = new Dispatcher(leasedJob, leases, jobs);
  }

  private async step(storeId: string, lease: Lease): Promise<void> {
    const [{ manager }, { job }] = [this.database, this.dispatcher];
    const run = await dueRun(manager, job, storeId);
    if (run)
      await job.run({ store_id: storeId, subject: `run:${run.id}` }, async () =>
        this.save(run, await this.advance(run), lease),
      );
    await job.runBatch(
      await dueOrders(manager, job, storeId, this.horizon.passed),
      (order_id) => orderTask({ store_id: storeId, order_id }),
      async (order_ids) => {
        const { failure } = await this.comparer.compare(storeId, { order_ids });
        if (failure) throw failure;
      },
    );
  }

  private async advance(run: Run): Promise<Partial<Run>> {
    if (run.state === 'queued')
      return { state: 'comparing', unreachable: await this.findings.readAll(run.store_id) };
    return run.state === 'comparing' ? this.comparePage(run) : this.confirm(run);
  }

  private async comparePage(run: Run): Promise<Partial<Run>> {
    const { store_id, scope, checkpoint, compared } = run;
    const which =
      scope === 'full'
        ? { after: checkpoint }
        : { order_ids: await markedOrders(this.database.manager, store_id, checkpoint) };
    const { orderIds, unreachable: now } = await this.comparer.compare(store_id, which);
    const unreachable = [...new Set([...run.unreachable, ...now])];
    // The checkpoint stays before a page that was not compared whole.
    if (now.length > 0) return { state: 'incomplete', unreachable };
    const page = { checkpoint: orderIds.at(-1) ?? checkpoint, compared: compared + orderIds.length };
    return orderIds.length === ORDERS_AT_ONCE
      ? page
      : { ...page, state: 'confirming', compared_at: new Date() };
  }

  private async confirm({ store_id, compared_at, unreachable }: Run): Promise<Partial<Run>> {
    if (!(await hasSuspects(this.database.manager, store_id, compared_at)))
      return { state: unreachable.length > 0 ? 'incomplete' : 'completed' };
    const { waitsFor } = this.horizon;
    const isHeldUp = waitsFor.length > 0 && Date.now() > (compared_at?.getTime() ?? 0) + CONFIRMING_MS;
    return isHeldUp ? { state: 'incomplete', unreachable: [...new Set([...unreachable, ...waitsFor])] } : {};
  }

  private save(run: Run, changes: Partial<Run>, lease: Lease): Promise<void> {
    return this.database.transaction(async (manager) => {
      await lease.fence(manager);
      await saveRun(manager, { ...run, ...changes }, run.state === 'confirming' ? CONFIRMING_POLL_MS : 0);
    });
  }
}
