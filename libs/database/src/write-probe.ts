import { setTimeout } from 'node:timers/promises';
import { DatabaseError } from 'pg';
import {
  type AfterQueryEvent,
  type DataSource,
  type EntitySubscriberInterface,
  QueryFailedError,
} from 'typeorm';

const DEADLINE_MS = 3_000;

/** How long a look at the disk is reused, and how long a write that found it full counts. */
const DISK_CHECK_MS = 5_000;

const DISK_FULL = '53100';

/**
 * With so little memory, PostgreSQL must put these 256 kB in a temporary file. Unlike an update, which may fit in a page
 * that exists, that needs new space; and it leaves nothing behind, not even WAL.
 */
const NEEDS_SPACE = `SET LOCAL work_mem = '64kB'; SELECT count(*) FROM unnest(array_fill(repeat('x', 1024), ARRAY[256]))`;

const FULL = "The database's disk is full";
const UNAVAILABLE = 'The database is unavailable';

function codeOf(error: unknown): string | undefined {
  if (error instanceof QueryFailedError) return codeOf(error.driverError);
  return error instanceof DatabaseError ? error.code : undefined;
}

/** Finds out whether a database can take writes. Times are on `performance.now()`. */
export class WriteProbe implements EntitySubscriberInterface {
  private fullAt = -Infinity;
  private hadSpaceAt = -Infinity;

  constructor(private readonly database: DataSource) {
    database.subscribers.push(this);
  }

  /** A table may be on another disk than the temporary files, so every statement counts as a probe too. */
  afterQuery({ error }: AfterQueryEvent): void {
    if (error && codeOf(error) === DISK_FULL) this.fullAt = performance.now();
  }

  /** Null if it can. */
  whyUnwritable(): Promise<string | null> {
    const probe = this.probe().catch((error: unknown) => (codeOf(error) === DISK_FULL ? FULL : UNAVAILABLE));
    return Promise.race([probe, setTimeout(DEADLINE_MS, UNAVAILABLE, { ref: false })]);
  }

  private async probe(): Promise<string | null> {
    const [{ is_read_only }] = await this.database.query<[{ is_read_only: boolean }]>(
      `SELECT current_setting('transaction_read_only')::boolean AS is_read_only`,
    );
    if (is_read_only) return 'The database is read-only';
    if (performance.now() - this.fullAt < DISK_CHECK_MS) return FULL;
    if (performance.now() - this.hadSpaceAt >= DISK_CHECK_MS) {
      await this.database.transaction((manager) => manager.query(NEEDS_SPACE));
      this.hadSpaceAt = performance.now();
    }
    return null;
  }
}
