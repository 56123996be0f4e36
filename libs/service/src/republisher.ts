import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { activityOf } from '@sanad/database';
import { backlogOf, BATCH_RECORDS, type Cause, Outbox, type UnitOfWork } from '@sanad/messaging';
import type { Logger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { LOGGER } from './definition';

/** Live records queue behind these on the bus, so a service publishes at most ten pages a second. */
const PACE = { pollMs: 1_000, spacingMs: 100 };
const MOST_PENDING = 10 * BATCH_RECORDS;

export interface PagePublished {
  published: number;
  /** Null after the last page. */
  next: string | null;
}

/** What a service has published of a store, and can say again. */
export abstract class CurrentState {
  /** `place` is empty for the first page. */
  abstract publishPage(
    work: UnitOfWork,
    storeId: string,
    place: string,
    cause: Cause,
  ): Promise<PagePublished>;
}

export interface Progress {
  requested_at: Instant;
  published: number;
  is_done: boolean;
}

/** `stores` is a query for their ids, and its parameters start at $3. */
export async function askToRepublish(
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

/** Publishes each store that was asked for, a page at a time and in turns. A restart loses no place. */
@Injectable()
export class Republisher implements OnModuleDestroy {
  private readonly loop: WorkerLoop;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly state: CurrentState,
    @Inject(LOGGER) logger: Logger,
  ) {
    const hasWork = async (): Promise<boolean> =>
      (await database.query<unknown[]>('SELECT FROM republications WHERE place IS NOT NULL LIMIT 1')).length >
      0;
    this.loop = new WorkerLoop(
      'republishing',
      () => this.step(),
      { ...PACE, activity: activityOf(database), hasWork },
      logger,
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  async start(storeId: string, cause: Cause): Promise<void> {
    await this.outbox.transaction((work) => askToRepublish(work, cause, 'SELECT $3::text', storeId));
    this.loop.wake();
  }

  async progress(storeId: string): Promise<Progress | null> {
    const [row] = await this.database.query<(Omit<Progress, 'requested_at'> & { requested_at: Date })[]>(
      'SELECT requested_at, published, place IS NULL AS is_done FROM republications WHERE store_id = $1',
      [storeId],
    );
    return row ? { ...row, requested_at: row.requested_at.toISOString() } : null;
  }

  private async step(): Promise<boolean> {
    if ((await backlogOf(this.database)).pending > MOST_PENDING) return false;
    await this.outbox.transaction(async (work) => {
      const [due] = await work.manager.query<{ store_id: string; place: string; cause: Cause }[]>(
        'SELECT * FROM republications WHERE place IS NOT NULL ORDER BY stepped_at LIMIT 1 FOR UPDATE SKIP LOCKED',
      );
      if (!due) return;
      const { published, next } = await this.state.publishPage(work, due.store_id, due.place, due.cause);
      await work.manager.query(
        'UPDATE republications SET place = $2, published = published + $3, stepped_at = now() WHERE store_id = $1',
        [due.store_id, next, published],
      );
      work.afterCommit(() => this.loop.wake());
    });
    return false;
  }
}
