import type { Counter } from '@opentelemetry/api';
import { activityOf } from '@sanad/database';
import { type Logger, meter } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import type { DataSource } from 'typeorm';
import { BATCH_RECORDS, type Bus } from '../bus/bus';
import type { Outbox } from './outbox';
import { type StoredOutboxRow, toBusRecord } from './outbox-row';
import { DRAIN_LOCK, IS_HANDED_OVER, OUR_SLOT, OutboxSlot } from './outbox-slot';

/** kafkajs sends a partition's records as one batch, which a default broker caps at 1 MiB. */
const BATCH_BYTES = 1_000_000;
const HEADER_BYTES = 600;

/** Commits in this process wake the relay at once; the poll is for rows that another instance left. */
const PACE = { pollMs: 1_000, spacingMs: 5 };

// No cursor: sequence numbers are drawn before commit, so a cursor would step over a slow transaction's rows.
const takeOldest = (condition: string): string => `
  WITH oldest AS (
    SELECT seq, sum(octet_length(payload) + ${HEADER_BYTES}) OVER (ORDER BY seq) AS bytes
    FROM (SELECT seq, payload FROM outbox WHERE ${condition} ORDER BY seq LIMIT ${BATCH_RECORDS}) AS head
  ), taken AS (
    DELETE FROM outbox WHERE seq = ANY (ARRAY(SELECT seq FROM oldest WHERE bytes <= ${BATCH_BYTES})) RETURNING *
  )
  SELECT *, ${IS_HANDED_OVER} AS is_handed_over, (SELECT count(*) = ${BATCH_RECORDS} OR max(bytes) > ${BATCH_BYTES} FROM oldest) AS more
  FROM taken ORDER BY seq`;

const TAKE_OLDEST = takeOldest('true');

/** Finding other stores' rows means reading past the whole backlog, so it is done only if one is among the newest rows. */
const TAKE_OTHER_STORES = takeOldest(`storeid <> $1 AND EXISTS (
  SELECT FROM (SELECT storeid FROM outbox ORDER BY seq DESC LIMIT ${BATCH_RECORDS}) AS newest WHERE storeid <> $1
)`);

type TakenRow = StoredOutboxRow & { more: boolean; is_handed_over: boolean };

/** What empties an outbox. */
export interface Drain {
  /** Why it is making no progress, or null. */
  readonly stalled: string | null;
  stop(): Promise<void>;
}

export const publishedCounter = (): Counter =>
  meter().createCounter('sanad_records_published', {
    description: 'Records that left the outbox for the bus',
  });

/** Moves a service's outbox to the bus. A row's deletion commits only after the bus has stored it. */
export class Relay implements Drain {
  private readonly published = publishedCounter();
  private readonly loop: WorkerLoop;

  constructor(
    private readonly outbox: Outbox,
    private readonly database: DataSource,
    private readonly bus: Bus,
    logger: Logger,
  ) {
    const pace = { ...PACE, activity: activityOf(database), hasWork: () => this.hasRows() };
    this.loop = new WorkerLoop('relay', () => this.relayBatch(), pace, logger);
    outbox.on('filled', () => this.loop.wake());
  }

  /** Takes the outbox back from Debezium, if it had it. */
  static async start(outbox: Outbox, database: DataSource, bus: Bus, logger: Logger): Promise<Relay> {
    const [{ is_left }] = await database.query<[{ is_left: boolean }]>(
      `SELECT ${IS_HANDED_OVER} OR EXISTS (SELECT FROM ${OUR_SLOT}) AS is_left`,
    );
    if (is_left) await OutboxSlot.locked(database, (slot) => slot.takeBack());
    return new Relay(outbox, database, bus, logger);
  }

  get stalled(): string | null {
    return this.loop.stalled;
  }

  stop(): Promise<void> {
    return this.loop.stop();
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
        `SELECT pg_advisory_xact_lock(${DRAIN_LOCK}), set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`,
      );
      const rows = await manager.query<TakenRow[]>(TAKE_OLDEST);
      const [first] = rows;
      if (!first) return false;
      if (first.is_handed_over)
        throw new Error('An instance with SANAD_OUTBOX=debezium has handed the outbox to Debezium');
      await this.send(rows);
      // One store has a backlog, so the other stores' rows overtake it. Each store's own rows stay in order.
      if (first.more && first.storeid !== '' && rows.every(({ storeid }) => storeid === first.storeid))
        await this.send(await manager.query<TakenRow[]>(TAKE_OTHER_STORES, [first.storeid]));
      return first.more;
    });
  }

  private async send(rows: TakenRow[]): Promise<void> {
    if (rows.length === 0) return;
    await this.bus.send(rows.map(toBusRecord));
    this.published.add(rows.length, { service: this.outbox.service });
  }
}
