import { Injectable } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { backlogOf, BATCH_RECORDS, type Cause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';

/** Live records queue behind these on the bus, so a service publishes at most ten pages a second. */
const PACE = { pollMs: 1_000, spacingMs: 100 };
const MOST_PENDING = 10 * BATCH_RECORDS;

export interface PagePublished {
  published: number;
  /** Null after the last page. */
  next: string | null;
}

/** A service's current state of a store, which it can publish again page by page. */
export abstract class CurrentState {
  /** `place` is empty for the first page. */
  abstract publishPage(
    work: UnitOfWork,
    storeId: string,
    place: string,
    cause: Cause,
  ): Promise<PagePublished>;
}

export interface RepublishProgress {
  requested_at: Instant;
  published: number;
  is_done: boolean;
}

/** `stores` is a query for their ids, and its parameters start at $3. */
export async function requestRepublish(
  { manager, now }: UnitOfWork,
  cause: Cause,
  stores: string,
  ...parameters: unknown[]
): Promise<void> {
  await manager.query(
    `INSERT INTO republications SELECT *, $1::json, $2::timestamptz, '', 0, $2::timestamptz FROM (${stores}) AS asked
     ON CONFLICT (store_id) DO UPDATE SET cause = $1, requested_at = $2, place = '', published = 0`,
    [JSON.stringify(cause), now, ...parameters],
  );
}

/** Republishes each requested store a page at a time, alternating between stores. It resumes after a restart. */
@Injectable()
export class Republisher {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly state: CurrentState,
    jobs: Jobs,
  ) {
    this.job = jobs.start('republishing', () => this.step(), { ...PACE, activity: activityOf(database) });
  }

  async start(storeId: string, cause: Cause): Promise<void> {
    await this.outbox.transaction((work) => requestRepublish(work, cause, 'SELECT $3::text', storeId));
    this.job.wake();
  }

  async progress(storeId: string): Promise<RepublishProgress | null> {
    const [row] = await this.database.query<
      (Omit<RepublishProgress, 'requested_at'> & { requested_at: Date })[]
    >('SELECT requested_at, published, place IS NULL AS is_done FROM republications WHERE store_id = $1', [
      storeId,
    ]);
    return row ? { ...row, requested_at: row.requested_at.toISOString() } : null;
  }

  private async step(): Promise<boolean> {
    const [next] = await this.database.query<{ store_id: string }[]>(
      `SELECT store_id FROM republications
       WHERE place IS NOT NULL AND ${this.job.notWaiting('store_id', `'store:' || store_id`)} ORDER BY stepped_at LIMIT 1`,
    );
    if (!next || (await backlogOf(this.database)).pending > MOST_PENDING) return false;
    await this.job.run(storeTask(next.store_id), () =>
      this.outbox.transaction((work) => this.publishPage(work, next.store_id)),
    );
    this.job.wake();
    return false;
  }

  private async publishPage(work: UnitOfWork, storeId: string): Promise<void> {
    const [due] = await work.manager.query<{ place: string; cause: Cause }[]>(
      'SELECT * FROM republications WHERE store_id = $1 AND place IS NOT NULL FOR UPDATE SKIP LOCKED',
      [storeId],
    );
    if (!due) return;
    const { published, next } = await this.state.publishPage(work, storeId, due.place, due.cause);
    await work.manager.query(
      'UPDATE republications SET place = $2, published = published + $3, stepped_at = now() WHERE store_id = $1',
      [storeId, next, published],
    );
  }
}
