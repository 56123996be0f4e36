import { Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { Policy, readPolicy } from '../policy/policy';
import { readStoreCopy } from '../store-copies/store-copy';
import { Book } from './book';

export const STORE_LOCK = `hashtextextended('sanad.stock ' || $1, 0)`;

/**
 * A store's stock has one writer at a time. So baskets cannot deadlock, and no decision sees half of another or of a
 * policy. Speed comes from what each turn at the lock takes in: a whole batch of commands, or of requests.
 */
@Injectable()
export class Books {
  private readonly policies = new Map<string, Policy>();

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
  ) {}

  /** A transaction that opens several stores must do so in the order of their ids. */
  async open<T>(work: UnitOfWork, storeId: string, decide: (book: Book) => Promise<T>): Promise<T> {
    const { manager } = work;
    await manager.query(`SELECT pg_advisory_xact_lock(${STORE_LOCK})`, [storeId]);
    const store = await readStoreCopy(manager, storeId);
    let policy = this.policies.get(storeId) ?? Policy.DEFAULT;
    if (policy.version !== store.policy_version) {
      policy = (await readPolicy(manager, storeId, store.policy_version)) ?? Policy.DEFAULT;
      this.policies.set(storeId, policy);
    }
    const book = new Book(work, storeId, store, policy);
    const result = await decide(book);
    await book.save();
    return result;
  }

  /** In a transaction of its own. */
  change<T>(storeId: string, decide: (book: Book) => Promise<T>): Promise<T> {
    return this.outbox.transaction((work) => this.open(work, storeId, decide));
  }

  /** Work that needs only the database. `due` is a condition on `store_copies`, and `step` says if more is left. */
  startChore(name: string, due: string, step: (book: Book) => Promise<boolean>): Job {
    const round = async (): Promise<boolean> => {
      const stores = await this.database.query<{ store_id: string }[]>(
        `SELECT store_id FROM store_copies WHERE ${due}`,
      );
      const ids = stores.map(({ store_id }) => store_id);
      return job.runEach(ids, storeTask, (id) => this.change(id, step));
    };
    const job = this.jobs.start(name, round, { pollMs: 500, activity: activityOf(this.database) });
    return job;
  }
}
