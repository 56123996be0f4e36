import type { Finding, Instant, Side, Topic, TopicRecord } from '@sanad/contracts';
import { chunksOf } from '@sanad/workers';
import type { EntityManager } from 'typeorm';
import type { Restores } from '../restores';
import type { DiscrepancyKind } from './discrepancy-kinds';
import { type Cause, type OutboxRow, outboxRowSet } from './outbox-row';

/** A count's events are inserted in parts, so that preparing them never holds the event loop for long. */
const ROWS_PER_INSERT = 1_000;

export type Draft<R extends TopicRecord> = Omit<R, 'event_id'>;

/** A side that gives no time is as of when the finding is raised. */
export type OwnSide = Omit<Side, 'at'> & { at?: Instant | null };

export interface OwnFinding extends Pick<Finding, 'subject' | 'order_id' | 'severity' | 'detail'> {
  kind: DiscrepancyKind;
  sides?: OwnSide[] | null;
  ref?: string | null;
  outcome?: string;
}

/** The part of `Outbox` that a unit of work uses. */
interface RowEncoder {
  readonly restores: Restores;
  rowFor<R extends TopicRecord>(topic: Topic<R>, draft: Draft<R>, cause: Cause, time: string): OutboxRow;
  findingRow(
    change: 'raised' | 'cleared',
    storeId: string,
    finding: OwnFinding,
    cause: Cause,
    time: string,
  ): OutboxRow;
}

/** One transaction, and the records that leave if it commits. Query only through `manager`: a second connection can starve the pool. */
export class UnitOfWork {
  readonly now = new Date().toISOString();
  private readonly rows: OutboxRow[] = [];
  private readonly whenCommitted: (() => void)[] = [];
  private publishedWithin = false;

  private constructor(
    readonly manager: EntityManager,
    private readonly outbox: RowEncoder,
  ) {}

  static run<T>(
    parent: EntityManager,
    outbox: RowEncoder,
    run: (work: UnitOfWork) => Promise<T>,
  ): Promise<{ result: T; published: boolean; whenCommitted: (() => void)[] }> {
    return parent.transaction(async (manager) => {
      const work = new UnitOfWork(manager, outbox);
      const result = await run(work);
      // Runs even with no rows. If `run` swallowed an SQL error, this fails, where COMMIT would roll back silently.
      for (const chunk of work.rows.length > 0 ? chunksOf(work.rows, ROWS_PER_INSERT) : [[]]) {
        const rows = outboxRowSet(chunk);
        await manager.query(`INSERT INTO outbox (${rows.names}) ${rows.select}`, rows.parameters);
      }
      return {
        result,
        published: work.rows.length > 0 || work.publishedWithin,
        whenCommitted: work.whenCommitted,
      };
    });
  }

  get restores(): Restores {
    return this.outbox.restores;
  }

  /** Runs under a savepoint, so that its failure undoes only its own part. */
  async attempt(run: (work: UnitOfWork) => Promise<void>): Promise<void> {
    const { published, whenCommitted } = await UnitOfWork.run(this.manager, this.outbox, run);
    this.whenCommitted.push(...whenCommitted);
    this.publishedWithin ||= published;
  }

  /** Lock the subject's row first: the outbox's order is then the order of its versions. */
  publish<R extends TopicRecord>(topic: Topic<R>, draft: Draft<R>, cause: Cause): void {
    this.enqueue(this.outbox.rowFor(topic, draft, cause, this.now));
  }

  report(change: 'raised' | 'cleared', storeId: string, finding: OwnFinding, cause: Cause): void {
    this.enqueue(this.outbox.findingRow(change, storeId, finding, cause, this.now));
  }

  /** For what may be lost in a crash, and must not happen on a rollback. */
  afterCommit(run: () => void): void {
    this.whenCommitted.push(run);
  }

  enqueue(row: OutboxRow): void {
    this.rows.push(row);
  }
}
