import { eventually } from '@sanad/testing';
import { Kafka, logLevel } from 'kafkajs';
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { OUTBOX_OWNERS } from './deployment';
import { send } from './sanad';

export const TIMEOUT_MS = 150_000;

export async function withKafkaAdmin(sanad, use) {
  const admin = new Kafka({ brokers: [sanad.env.KAFKA_BROKERS], logLevel: logLevel.NOTHING }).admin();
  await admin.connect();
  return use(admin).finally(() => admin.disconnect());
}

export async function freshTopic(sanad) {
  const topic = `sanad.test-${randomUUID()}`;
  const topics = [{ topic, numPartitions: 5 }];
  await withKafkaAdmin(sanad, (admin) => admin.createTopics({ waitForLeaders: false, topics }));
  return topic;
}

/** As a client other than Sanad's reads them: each partition's in order, and repeats included. */
export async function recordsOn(sanad, topic) {
  // It stops at the first empty fetch, which a long wait would never give on a busy topic.
  const toTheEnd = ['-Cqe', '-X', 'fetch.wait.max.ms=5'];
  const { stdout } = await promisify(execFile)(
    'kcat',
    ['-b', sanad.env.KAFKA_BROKERS, '-t', topic, ...toTheEnd, '-f', '%p<part>%k<part>%s<part>%h<record>'],
    { maxBuffer: 2 ** 30, encoding: 'latin1' },
  );
  return stdout
    .split('<record>')
    .slice(0, -1)
    .map((record) => {
      const [partition, key, value, headers] = record.split('<part>');
      const pairs = headers.split(',').map((header) => header.split('='));
      // A header with no value is what Debezium makes of one that the relay leaves out.
      return {
        partition,
        key,
        value,
        headers: Object.fromEntries(pairs.filter(([, text]) => text !== 'NULL')),
      };
    });
}

/** By key, in the order of their first arrival. A consumer drops the repeats. */
export function firstArrivals(pairs) {
  const byKey = {};
  for (const [key, value] of pairs) (byKey[key] ??= new Set()).add(value);
  return Object.fromEntries(Object.entries(byKey).map(([key, values]) => [key, [...values]]));
}

export const outboxOf = async (sanad, owner) => (await sanad.statusOf(owner)).outbox;

export async function drained(sanad, owners = OUTBOX_OWNERS) {
  for (const owner of owners)
    await eventually(
      async () =>
        expect([owner, await outboxOf(sanad, owner)]).toMatchObject([owner, { pending: 0, stalled: null }]),
      TIMEOUT_MS,
    );
}

export const taskFails = (sanad, owner) =>
  eventually(async () => {
    const { body } = await send(`${sanad.deployment.connect.url}/connectors/sanad-${owner}/status`, {});
    expect(body.tasks).toMatchObject([{ state: 'FAILED' }]);
  });

export const dropSlot = (sanad, owner) =>
  eventually(async () => {
    const ours = 'FROM pg_replication_slots WHERE slot_name = current_database()';
    await sanad.sql(owner, `SELECT pg_terminate_backend(active_pid, 5000) ${ours}`);
    await sanad.sql(owner, 'SELECT pg_drop_replication_slot(current_database())');
  });

/** Keeps writing numbered rows to an outbox, three to a transaction and each writer on a key of its own. */
export class Numbers {
  private written = { a: [], b: [], c: [] };
  private isOver = false;
  private writing;

  constructor(
    private sanad,
    private owner,
    private topic,
  ) {
    this.writing = Promise.all(Object.keys(this.written).map((key) => this.write(key)));
  }

  private async write(key) {
    const numbers = this.written[key];
    while (!this.isOver) {
      // One whose reply was lost may have committed. Written again, it is only a repeat.
      await eventually(() =>
        this.sanad.sql(
          this.owner,
          `INSERT INTO outbox (id, aggregatetype, aggregateid, type, payload, source, time, storeid, correlationid, causationid)
           SELECT gen_random_uuid(), $1, $2, 'number', n::text::bytea, '/test', now(), '1', '1', '1'
           FROM generate_series($3::int, $3 + 2) AS n`,
          [this.topic, key, numbers.length],
        ),
      );
      numbers.push(...[0, 1, 2].map((n) => String(numbers.length + n)));
      await setTimeout(40);
    }
  }

  /** Resolves once Kafka has a row that was written after this call. */
  async flow() {
    const next = String(this.written.a.length + 3);
    await eventually(
      async () =>
        expect(await recordsOn(this.sanad, this.topic)).toContainEqual(
          expect.objectContaining({ key: 'a', value: next }),
        ),
      TIMEOUT_MS,
    );
  }

  async stop() {
    this.isOver = true;
    await this.writing;
  }

  /** An empty outbox claims that Kafka has it all, so Kafka is read once, and not waited for. */
  async expectAllInOrder() {
    await this.stop();
    await drained(this.sanad, [this.owner]);
    const records = await recordsOn(this.sanad, this.topic);
    expect(firstArrivals(records.map(({ key, value }) => [key, value]))).toEqual(this.written);
  }
}
