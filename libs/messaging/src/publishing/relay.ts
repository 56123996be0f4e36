import { type Logger, meter } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import type { DataSource } from 'typeorm';
import { BATCH_RECORDS, type Bus } from '../bus/bus';
import type { Outbox } from './outbox';
import { type StoredOutboxRow, toBusRecord } from './outbox-row';

/** kafkajs sends a partition's records as one batch, which a default broker caps at 1 MiB. */
const BATCH_BYTES = 1_000_000;
const HEADER_BYTES = 600;

/** Commits in this process wake the relay at once; the poll is for rows that another instance left. */
const PACE = { pollMs: 1_000, spacingMs: 30 };

// No cursor: sequence numbers are drawn before commit, so a cursor would step over a slow transaction's rows.
const TAKE_OLDEST = `
  WITH oldest AS (
    SELECT seq, sum(octet_length(payload) + ${HEADER_BYTES}) OVER (ORDER BY seq) AS bytes
    FROM (SELECT seq, payload FROM outbox ORDER BY seq LIMIT ${BATCH_RECORDS}) AS head
  ), taken AS (
    DELETE FROM outbox WHERE seq = ANY (ARRAY(SELECT seq FROM oldest WHERE bytes <= ${BATCH_BYTES})) RETURNING *
  )
  SELECT *, (SELECT count(*) = ${BATCH_RECORDS} OR max(bytes) > ${BATCH_BYTES} FROM oldest) AS more
  FROM taken ORDER BY seq`;

export interface Backlog {
  pending: number;
  oldest_seconds: number;
  stalled: string | null;
}

/** Moves a service's outbox to the bus. A row's deletion commits only after the bus has stored it. */
export class Relay {
  private readonly published = meter().createCounter('sanad_records_published', {
    description: 'Records that the relay put on the bus, repeats included',
  });
  private readonly loop: WorkerLoop;

  constructor(
    private readonly outbox: Outbox,
    private readonly database: DataSource,
    private readonly bus: Bus,
    logger: Logger,
  ) {
    const pace = { ...PACE, hasWork: () => this.hasRows() };
    this.loop = new WorkerLoop('relay', () => this.relayBatch(), pace, logger);
    outbox.on('filled', () => this.loop.wake());
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  async backlog(): Promise<Backlog> {
    const [row] = await this.database.query<[Omit<Backlog, 'stalled'>]>(
      `SELECT (SELECT count(*) FROM outbox)::int AS pending,
              coalesce((SELECT extract(epoch FROM now() - time::timestamptz) FROM outbox ORDER BY seq LIMIT 1), 0)::float8
                AS oldest_seconds`,
    );
    return { ...row, stalled: this.loop.stalled };
  }

  async holdsAnyFrom(before: Date): Promise<boolean> {
    const older = 'SELECT FROM outbox WHERE time::timestamptz < $1 LIMIT 1';
    return (await this.database.query<unknown[]>(older, [before])).length > 0;
  }

  private async hasRows(): Promise<boolean> {
    const [{ seq }] = await this.database.query<[{ seq: string | null }]>(
      'SELECT max(seq) AS seq FROM outbox',
    );
    return seq !== null;
  }

  private relayBatch(): Promise<boolean> {
    return this.database.transaction(async (manager) => {
      // One relay at a time, or a later row could overtake. The table is mostly dead rows, which a scan would wade through.
      await manager.query(
        `SELECT pg_advisory_xact_lock(hashtext('sanad.relay')), set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`,
      );
      const rows = await manager.query<(StoredOutboxRow & { more: boolean })[]>(TAKE_OLDEST);
      if (!rows[0]) return false;
      await this.bus.send(rows.map(toBusRecord));
      this.published.add(rows.length, { service: this.outbox.service });
      return rows[0].more;
    });
  }
}
