import type { DataSource } from 'typeorm';
import { OUR_SLOT } from './outbox-slot';

/** What an outbox holds that is not yet known to be on the bus. */
export interface Backlog {
  pending: number;
  oldest_seconds: number;
  /** The WAL that Debezium's slot keeps on the disk. */
  slot_bytes: number;
}

export async function backlogOf(database: DataSource): Promise<Backlog> {
  const [backlog] = await database.query<[Backlog]>(
    `SELECT (SELECT count(*) FROM outbox)::int AS pending,
            coalesce((SELECT extract(epoch FROM now() - time::timestamptz) FROM outbox ORDER BY seq LIMIT 1), 0)::float8
              AS oldest_seconds,
            coalesce((SELECT pg_current_wal_lsn() - restart_lsn FROM ${OUR_SLOT}), 0)::float8 AS slot_bytes`,
  );
  return backlog;
}

export async function holdsAnyFrom(database: DataSource, before: Date): Promise<boolean> {
  const older = 'SELECT FROM outbox WHERE time::timestamptz < $1 LIMIT 1';
  return (await database.query<unknown[]>(older, [before])).length > 0;
}
