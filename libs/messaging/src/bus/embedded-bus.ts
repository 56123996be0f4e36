import { applyRetention, openDatabase, RETENTION_POLL_MS, rowSet } from '@sanad/database';
import type { Logger } from '@sanad/telemetry';
import { pause, WorkerLoop } from '@sanad/workers';
import { EventEmitter } from 'node:events';
import type { DataSource, EntityManager } from 'typeorm';
import {
  BATCH_RECORDS,
  type Bus,
  type BusRecord,
  type Reader,
  type Subscription,
  type TailOptions,
} from './bus';
import { CreateLog1798675200000, LOG_RETENTION } from './embedded-bus-schema';
import { RecentRecords } from './recent-records';

/** One for each topic that a service reads, and a few for the relays. */
const CONNECTIONS = 15;
const BATCH_BYTES = 4_000_000;

/** Appends in this process wake its readers at once. Other processes' are found by one poll that serves all readers. */
const POLL_MS = 1_000;
const READER_PACE = { pollMs: 600_000, spacingMs: 5 };

/** Names a row of the log. Its position alone would not do, since positions are used again after a restore. */
const ROW_ID = `position || ' ' || date_part('epoch', appended_at)`;

type LogRow = BusRecord & { position: string };

interface Batch {
  records: BusRecord[];
  /** The position of the last record. */
  through?: string;
  /** More records may be waiting. */
  isMore: boolean;
}

const NO_BATCH: Batch = { records: [], isMore: false };

const bytesOf = (records: BusRecord[]): number => records.reduce((sum, { value }) => sum + value.length, 0);

/** The bus of the one-machine mode: a log table and an offsets table, holding the bytes that Kafka would. */
export class EmbeddedBus implements Bus {
  private readonly appended = new EventEmitter().setMaxListeners(0);
  private readonly recent = new RecentRecords();
  private readonly retention: WorkerLoop;
  private readonly poller: WorkerLoop;

  private constructor(
    private readonly database: DataSource,
    private readonly logger: Logger,
  ) {
    const expire = (): Promise<boolean> => applyRetention(database, LOG_RETENTION);
    this.retention = new WorkerLoop('retention', expire, { pollMs: RETENTION_POLL_MS }, logger);
    this.poller = new WorkerLoop('log lookout', () => this.wakeLaggingReaders(), { pollMs: POLL_MS }, logger);
  }

  static async open(url: string, logger: Logger): Promise<EmbeddedBus> {
    const schema = { entities: [], migrations: [CreateLog1798675200000] };
    return new EmbeddedBus(await openDatabase(url, schema, CONNECTIONS), logger);
  }

  async send(records: BusRecord[]): Promise<void> {
    const rows = rowSet(
      { topic: 'text', key: 'text', value: 'bytea', headers: 'json' },
      records.map(({ topic, key, value, headers }) => ({
        topic,
        key,
        value,
        headers: JSON.stringify(headers),
      })),
    );
    // Positions are drawn under a lock that lasts until commit, so a reader never sees one before a lower one.
    const appended = await this.database.query<{ id: string }[]>(
      `WITH turn AS MATERIALIZED (SELECT pg_advisory_xact_lock(hashtext('sanad.log'))), appended AS (
         INSERT INTO log (${rows.names}) ${rows.select} WHERE EXISTS (SELECT FROM turn) RETURNING position, appended_at
       )
       SELECT ${ROW_ID} AS id FROM appended ORDER BY position`,
      rows.parameters,
    );
    for (const [index, { id }] of appended.entries()) this.recent.add(id, records[index] as BusRecord);
    for (const topic of new Set(records.map((record) => record.topic))) this.appended.emit(topic);
  }

  subscribe(group: string, topics: string[], reader: Reader): Subscription {
    const joined = new Set<string>();
    const stopping = new AbortController();
    const readers = topics.map((topic) => {
      const step = async (): Promise<boolean> => {
        if (!joined.has(topic)) await this.join(group, topic);
        joined.add(topic);
        const { count, isMore } = await this.deliver(group, topic, reader);
        if (count > 0) await reader.pauseAfter?.(count, stopping.signal);
        return isMore;
      };
      const loop = new WorkerLoop(`${group} reading ${topic}`, step, READER_PACE, this.logger);
      const wake = (): void => loop.wake();
      const events = [topic, `${group} ${topic}`];
      for (const event of events) this.appended.on(event, wake);
      return { loop, events, wake };
    });
    return {
      get joined() {
        return joined.size === topics.length;
      },
      get stalled() {
        return readers.find(({ loop }) => loop.stalled !== null)?.loop.stalled ?? null;
      },
      stop: async () => {
        stopping.abort();
        for (const { events, wake } of readers) for (const event of events) this.appended.off(event, wake);
        await Promise.all(readers.map(({ loop }) => loop.stop()));
      },
    };
  }

  async lag(group: string, topics: string[], before?: Date): Promise<number> {
    const [{ count }] = await this.database.query<[{ count: string }]>(
      `SELECT count(*) FROM unnest($2::text[]) AS wanted (topic)
       LEFT JOIN offsets ON offsets.consumer_group = $1 AND offsets.topic = wanted.topic
       JOIN log ON log.topic = wanted.topic AND log.position > coalesce(offsets.position, 0)
       WHERE $3::timestamptz IS NULL OR appended_at < $3`,
      [group, topics, before],
    );
    return Number(count);
  }

  /** Its offsets are in the same backup as the databases. */
  rewind(): Promise<void> {
    return Promise.resolve();
  }

  async tail(
    topic: string,
    options: TailOptions,
    show: (records: BusRecord[]) => Promise<void>,
  ): Promise<void> {
    const [{ end }] = await this.database.query<[{ end: string }]>(
      'SELECT coalesce(max(position), 0) AS "end" FROM log WHERE topic = $1',
      [topic],
    );
    let position = options.fromStart ? '0' : end;
    while (options.until ? !options.until.aborted : BigInt(position) < BigInt(end)) {
      const rows = await readAfter(this.database.manager, topic, position);
      const last = rows.at(-1);
      if (last) {
        await show(rows);
        position = last.position;
      } else if (options.until) {
        await pause(POLL_MS, options.until);
      } else {
        return;
      }
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.retention.stop(), this.poller.stop()]);
    await this.database.destroy();
  }

  private async join(group: string, topic: string): Promise<void> {
    await this.database.query(
      'INSERT INTO offsets (consumer_group, topic) VALUES ($1, $2) ON CONFLICT DO NOTHING',
      [group, topic],
    );
  }

  /** Takes no lock, since even a row's lock is a write that its commit must flush. */
  private async wakeLaggingReaders(): Promise<boolean> {
    const behind = await this.database.query<{ consumer_group: string; topic: string }[]>(
      `SELECT consumer_group, topic FROM offsets
       WHERE position < (SELECT max(position) FROM log WHERE topic = offsets.topic)`,
    );
    for (const { consumer_group, topic } of behind) this.appended.emit(`${consumer_group} ${topic}`);
    return false;
  }

  /** The lock on the group's offset makes this its one active reader. */
  private deliver(group: string, topic: string, reader: Reader): Promise<{ count: number; isMore: boolean }> {
    return this.database.transaction(async (manager) => {
      // Statistics always trail the log's end, so the planner would fetch and sort a whole backlog for each batch.
      // The offset's commit need not wait for the disk: losing it only repeats records, which readers must expect.
      const [offset] = await manager.query<{ position: string }[]>(
        `SELECT position, set_config('enable_sort', 'off', true), set_config('jit', 'off', true),
                set_config('synchronous_commit', 'off', true)
         FROM offsets WHERE consumer_group = $1 AND topic = $2 FOR UPDATE SKIP LOCKED`,
        [group, topic],
      );
      const { records, through, isMore } = offset
        ? await this.nextBatch(manager, topic, offset.position)
        : NO_BATCH;
      if (through === undefined) return { count: 0, isMore };
      await reader.handle(records);
      await manager.query('UPDATE offsets SET position = $3 WHERE consumer_group = $1 AND topic = $2', [
        group,
        topic,
        through,
      ]);
      return { count: records.length, isMore };
    });
  }

  private async nextBatch(manager: EntityManager, topic: string, position: string): Promise<Batch> {
    const [{ ids }] = await manager.query<[{ ids: string | null }]>(
      `SELECT string_agg(${ROW_ID}, ',' ORDER BY position) AS ids
       FROM (SELECT * FROM log WHERE topic = $1 AND position > $2 ORDER BY position LIMIT ${BATCH_RECORDS}) AS next`,
      [topic, position],
    );
    if (ids === null) return NO_BATCH;
    const next = ids.split(',');
    const inMemory = this.recent.all(next);
    if (inMemory && bytesOf(inMemory) < BATCH_BYTES)
      return {
        records: inMemory,
        through: next.at(-1)?.split(' ')[0],
        isMore: next.length === BATCH_RECORDS,
      };
    const rows = await readAfter(manager, topic, position);
    const isMore = rows.length === BATCH_RECORDS || bytesOf(rows) >= BATCH_BYTES;
    return { records: rows, through: rows.at(-1)?.position, isMore };
  }
}

function readAfter(manager: EntityManager, topic: string, position: string): Promise<LogRow[]> {
  return manager.query(
    `SELECT position, topic, key, value, headers FROM (
       SELECT *, sum(octet_length(value)) OVER (ORDER BY position) - octet_length(value) AS bytes_before
       FROM (SELECT * FROM log WHERE topic = $1 AND position > $2 ORDER BY position LIMIT ${BATCH_RECORDS}) AS next
     ) AS sized WHERE bytes_before < ${BATCH_BYTES} ORDER BY position`,
    [topic, position],
  );
}
