import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Jobs, orderTask } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { DataSource } from 'typeorm';
import { Comparer, ORDERS_AT_ONCE } from '../comparing/comparer';
import { Horizon } from '../comparing/horizon';
import { IS_DUE } from '../comparing/marks';
import { OwnFindings } from '../owners/own-findings';
import type { Run } from './run';

const CONFIRMING_POLL_MS = 250;

/** How long a run waits for the services to handle what was in flight. */
const CONFIRMING_MS = 60_000;

/** Compares each store's marked orders as they fall due, and takes its runs a page at a time. */
@Injectable()
export class Runner implements OnModuleDestroy {
  readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly comparer: Comparer,
    private readonly findings: OwnFindings,
    private readonly horizon: Horizon,
    leases: Leases,
    jobs: Jobs,
  ) {
    const duty = {
      name: 'reconciling',
      due: () => this.due(),
      step: (store: string, lease: Lease) => this.step(store, lease),
    };
    this.dispatcher = new Dispatcher(duty, leases, jobs);
  }

  onModuleDestroy(): Promise<void> {
    return this.dispatcher.stop();
  }

  private isDue(): string {
    return `${IS_DUE} AND ${this.dispatcher.job.notWaiting('store_id', `'order:' || order_id`)}`;
  }

  private isRunDue(): string {
    return `due_at <= now() AND ${this.dispatcher.job.notWaiting('store_id', `'run:' || id`)}`;
  }

  private async due(): Promise<string[]> {
    const stores = await this.database.query<{ id: string }[]>(
      `SELECT id FROM stores, LATERAL (SELECT FROM marks WHERE store_id = stores.id AND ${this.isDue()} ORDER BY due_at LIMIT 1) AS first
       UNION SELECT store_id FROM runs WHERE ${this.isRunDue()}`,
      [new Date(), this.horizon.passed],
    );
    return stores.map(({ id }) => id);
  }

  private async step(storeId: string, lease: Lease): Promise<void> {
    // A short run does not wait for a long one.
    const [run] = await this.database.query<Run[]>(
      `SELECT * FROM runs WHERE store_id = $1 AND ${this.isRunDue()} ORDER BY scope = 'full', id LIMIT 1`,
      [storeId],
    );
    if (run)
      await this.dispatcher.job.run({ store_id: storeId, subject: `run:${run.id}` }, async () =>
        this.save(run, await this.advance(run), lease),
      );

    const marks = await this.database.query<{ order_id: string }[]>(
      `SELECT order_id FROM marks WHERE store_id = $3 AND ${this.isDue()} ORDER BY due_at LIMIT ${ORDERS_AT_ONCE}`,
      [new Date(), this.horizon.passed, storeId],
    );
    await this.dispatcher.job.runBatch(
      marks.map(({ order_id }) => order_id),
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

  private async comparePage({
    store_id,
    scope,
    checkpoint,
    compared,
    unreachable: earlier,
  }: Run): Promise<Partial<Run>> {
    const which =
      scope === 'full' ? { after: checkpoint } : { order_ids: await this.marked(store_id, checkpoint) };
    const { orderIds, unreachable: now } = await this.comparer.compare(store_id, which);
    const unreachable = [...new Set([...earlier, ...now])];
    // The checkpoint stays before a page that was not compared whole.
    if (now.length > 0) return { state: 'incomplete', unreachable };
    const page = { checkpoint: orderIds.at(-1) ?? checkpoint, compared: compared + orderIds.length };
    return orderIds.length === ORDERS_AT_ONCE
      ? page
      : { ...page, state: 'confirming', compared_at: new Date() };
  }

  private async marked(storeId: string, after: string): Promise<string[]> {
    const marks = await this.database.query<{ order_id: string }[]>(
      `SELECT order_id FROM marks WHERE store_id = $1 AND order_id > $2 AND (changed_at IS NOT NULL OR differs OR due_at <= $3)
       ORDER BY order_id LIMIT ${ORDERS_AT_ONCE}`,
      [storeId, after, new Date()],
    );
    return marks.map(({ order_id }) => order_id);
  }

  private async confirm({ store_id, compared_at, unreachable }: Run): Promise<Partial<Run>> {
    const suspects = await this.database.query<unknown[]>(
      'SELECT FROM marks WHERE store_id = $1 AND awaits <= $2 LIMIT 1',
      [store_id, compared_at],
    );
    if (suspects.length === 0) return { state: unreachable.length > 0 ? 'incomplete' : 'completed' };
    const { waitsFor } = this.horizon;
    const isHeldUp = waitsFor.length > 0 && Date.now() > (compared_at?.getTime() ?? 0) + CONFIRMING_MS;
    return isHeldUp ? { state: 'incomplete', unreachable: [...new Set([...unreachable, ...waitsFor])] } : {};
  }

  private save(run: Run, changes: Partial<Run>, lease: Lease): Promise<void> {
    const { id, state, checkpoint, compared, unreachable, compared_at } = { ...run, ...changes };
    const restMs = run.state === 'confirming' ? CONFIRMING_POLL_MS : 0;
    return this.database.transaction(async (manager) => {
      await lease.fence(manager);
      await manager.query(
        `UPDATE runs SET state = $2, checkpoint = $3, compared = $4, unreachable = $5, compared_at = $6,
           finished_at = CASE WHEN $7 THEN now() END, due_at = CASE WHEN NOT $7 THEN now() + $8 * interval '1 millisecond' END WHERE id = $1`,
        [
          id,
          state,
          checkpoint,
          compared,
          unreachable,
          compared_at,
          state === 'completed' || state === 'incomplete',
          restMs,
        ],
      );
    });
  }
}
