import type { DataSource, QueryRunner } from 'typeorm';
import { OUTBOX_COLUMNS } from './outbox-row';

/** While this publication exists, the outbox is Debezium's, and no relay takes a row from it. */
const PUBLICATION = 'sanad_outbox';
export const IS_HANDED_OVER = `EXISTS (SELECT FROM pg_publication WHERE pubname = '${PUBLICATION}')`;

/** Held by whoever takes rows from the outbox, or changes who does. */
export const DRAIN_LOCK = `hashtext('sanad.relay')`;

/** Follows FROM. Slots belong to the whole server, so each is named after its database. */
export const OUR_SLOT = 'pg_replication_slots WHERE slot_name = current_database()';

/** Names Debezium's connection to the slot. A pid alone may come again after PostgreSQL has restarted. */
const READER = `concat(extract(epoch FROM pg_postmaster_start_time()), ' ', (SELECT active_pid FROM ${OUR_SLOT}))`;
const READER_PIN = 'reader of the outbox';

export interface SlotState {
  name: string;
  /** The publication exists, so no relay touches the outbox. */
  is_handed_over: boolean;
  /** The slot is one that Sanad made, and has all the WAL since. */
  is_whole: boolean;
  /** Debezium is connected to the slot. */
  is_read: boolean;
  /** The outbox is in the publication, so that its rows reach the slot. */
  is_fed: boolean;
  /** The connection that was reading the slot when it was fed is still reading it. */
  has_same_reader: boolean;
}

const MARK_ROWS = 100_000;

/** Once the slot has confirmed `position`, Kafka has these rows, and they can be deleted. */
export interface Mark {
  /** Their `seq`, as an `int8multirange`. Null if the outbox was empty. */
  rows: string | null;
  position: bigint;
}

/** The replication slot and the publication through which Debezium reads an outbox. */
export class OutboxSlot {
  private constructor(private readonly session: QueryRunner) {}

  /** The lock is a session's, since a slot cannot be made in a transaction that writes. */
  static async locked<T>(database: DataSource, use: (slot: OutboxSlot) => Promise<T>): Promise<T> {
    const session = database.createQueryRunner();
    try {
      await session.query(`SELECT pg_advisory_lock(${DRAIN_LOCK})`);
      return await use(new OutboxSlot(session));
    } finally {
      await session.query('SELECT pg_advisory_unlock_all()').finally(() => session.release());
    }
  }

  async state(): Promise<SlotState> {
    const [state] = await this.session.manager.query<[SlotState]>(
      `SELECT current_database() AS name, ${IS_HANDED_OVER} AS is_handed_over,
              coalesce(two_phase AND wal_status <> 'lost', false) AS is_whole, coalesce(active, false) AS is_read,
              EXISTS (SELECT FROM pg_publication_tables WHERE pubname = '${PUBLICATION}') AS is_fed,
              EXISTS (SELECT FROM pins WHERE name = '${READER_PIN}' AND value = ${READER}) AS has_same_reader
       FROM (SELECT) AS always LEFT JOIN (SELECT * FROM ${OUR_SLOT}) AS slot ON true`,
    );
    return state;
  }

  async handOver(): Promise<void> {
    if ((await this.state()).is_handed_over) return;
    await this.session.query(`CREATE PUBLICATION ${PUBLICATION} WITH (publish = 'insert')`);
    try {
      await this.replace();
    } catch (error) {
      await this.session.query(`DROP PUBLICATION ${PUBLICATION}`);
      throw error;
    }
  }

  /** Every row that Debezium has not confirmed is still in the outbox, for the relay. */
  async takeBack(): Promise<void> {
    await this.session.query(`DROP PUBLICATION IF EXISTS ${PUBLICATION}`);
    await this.drop();
  }

  /** The new slot gets nothing until `feed`, so no new row can overtake those that it has missed. */
  async replace(): Promise<void> {
    if ((await this.state()).is_fed) await this.stopFeeding();
    await this.drop();
    // A slot that another has remade, as Debezium does by default, seems to have confirmed what it never saw. A slot
    // has no identity, so ours are told apart by two_phase, which Debezium never sets and Sanad has no other use for.
    await this.session.query(
      `SELECT pg_create_logical_replication_slot(current_database(), 'pgoutput', false, true)`,
    );
  }

  async stopFeeding(): Promise<void> {
    await this.session.query(`ALTER PUBLICATION ${PUBLICATION} DROP TABLE outbox`);
  }

  /** Writes the waiting rows again, so that they are in the slot's WAL, in order and before any other. */
  async feed(): Promise<void> {
    await this.session.manager.transaction((manager) =>
      manager.query(
        `SET LOCAL statement_timeout = 0;
         LOCK outbox IN EXCLUSIVE MODE;
         ALTER PUBLICATION ${PUBLICATION} ADD TABLE outbox;
         INSERT INTO pins VALUES ('${READER_PIN}', ${READER}) ON CONFLICT (name) DO UPDATE SET value = excluded.value;
         WITH waiting AS (DELETE FROM outbox RETURNING *)
         INSERT INTO outbox (${OUTBOX_COLUMNS}) SELECT ${OUTBOX_COLUMNS} FROM waiting ORDER BY seq`,
      ),
    );
  }

  /** The rows that are there now, and a place in the WAL after all their commits. */
  async mark(): Promise<Mark> {
    const [{ rows, position }] = await this.session.manager.query<
      [{ rows: string | null; position: string }]
    >(
      `SELECT (SELECT range_agg(int8range(seq, seq + 1))::text
               FROM (SELECT seq FROM outbox ORDER BY seq LIMIT ${MARK_ROWS}) AS oldest) AS rows,
              pg_current_wal_insert_lsn() - '0/0' AS position`,
    );
    return { rows, position: BigInt(position) };
  }

  /** Kafka has all that reached our slot before this place in the WAL. */
  async confirmed(): Promise<bigint> {
    const [slot] = await this.session.manager.query<{ position: string | null }[]>(
      `SELECT confirmed_flush_lsn - '0/0' AS position FROM ${OUR_SLOT} AND two_phase`,
    );
    return BigInt(slot?.position ?? 0);
  }

  /** Deletes a mark's rows, and says how many. `feed` renumbers rows, so a mark from before it names none. */
  async clear({ rows }: Mark): Promise<number> {
    const [, count] = await this.session.manager.query<[unknown, number]>(
      `DELETE FROM outbox
       WHERE seq >= lower($1::int8multirange) AND seq < upper($1::int8multirange) AND seq <@ $1::int8multirange`,
      [rows],
    );
    return count;
  }

  private async drop(): Promise<void> {
    await this.session.query(`SELECT pg_terminate_backend(active_pid, 10000) FROM ${OUR_SLOT}`);
    await this.session.query(`SELECT pg_drop_replication_slot(slot_name) FROM ${OUR_SLOT}`);
  }
}
