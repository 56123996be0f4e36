import { Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import type { StoreScope } from '../common/table.store';
import { Policy } from '../ledger/policy';
import { readPolicy } from '../ledger/policy.store';
import type { StoreCopy } from '../store-copy/store-copy';
import { type DueStores, lockStore, readStoreCopy } from '../store-copy/store-copy.store';
import { StockBatch } from './stock-batch';

/**
 * A store's stock has one writer at a time. So baskets cannot deadlock, and no decision sees half of another or of a
 * policy. Speed comes from what each turn at the lock takes in: a whole batch of commands, or of requests.
 */
@Injectable()
export class StockBatches {
  private readonly policies = new Map<string, Policy>();

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
  ) {}

  /** A transaction that opens several stores must do so in the order of their ids. */
  async open<T>(work: UnitOfWork, storeId: string, decide: (batch: StockBatch) => Promise<T>): Promise<T> {
    const scope = { manager: work.manager, storeId };
    await lockStore(scope);
    const store = await readStoreCopy(scope);
    const batch = new StockBatch(work, storeId, store, await this.policyOf(scope, store));
    const result = await decide(batch);
    await batch.save();
    return result;
  }

  /** A version never changes, so it is read once. */
  async policyOf(scope: StoreScope, { policy_version }: StoreCopy): Promise<Policy> {
    let policy = this.policies.get(scope.storeId) ?? Policy.DEFAULT;
    if (policy.version !== policy_version) {
      policy = (await readPolicy(scope, policy_version)) ?? Policy.DEFAULT;
      this.policies.set(scope.storeId, policy);
    }
    return policy;
  }

  /** Like `open`, in a transaction of its own. */
  change<T>(storeId: string, decide: (batch: StockBatch) => Promise<T>): Promise<T> {
    return this.outbox.transaction((work) => this.open(work, storeId, decide));
  }

  /** Starts a job that runs `step` for each store that is due. `step` returns true if more work is left. */
  startJob(name: string, due: DueStores, step: (batch: StockBatch) => Promise<boolean>): Job {
    const round = async (): Promise<boolean> =>
      job.runEach(await due(this.database.manager), storeTask, (id) => this.change(id, step));
    const job = this.jobs.start(name, round, { pollMs: 500, activity: activityOf(this.database) });
    return job;
  }
}
