import type { Logger } from '@sanad/telemetry';
import { Kafka, type KafkaConfig, logLevel, Partitioners, type Producer } from 'kafkajs';
import { randomUUID } from 'node:crypto';
import type { Bus, BusRecord, Reader, Subscription, TailOptions } from './bus';
import { KafkaAdmin, type TopicSettings } from './kafka-admin';
import { createConsumer, KAFKA_RETRY, recordsOf, whenAborted } from './kafka-consumer';
import { KafkaSubscription } from './kafka-subscription';

const SEND_TIMEOUT_MS = 10_000;

export type KafkaSecurity = Pick<KafkaConfig, 'ssl' | 'sasl'>;

/** Connects only when first used, so a service starts, and fills its outbox, while Kafka is down. */
export class KafkaBus implements Bus {
  private readonly kafka: Kafka;
  private readonly admin: KafkaAdmin;
  private readonly producer: Producer;

  constructor(
    brokers: string[],
    private readonly logger: Logger,
    security: KafkaSecurity = {},
  ) {
    this.kafka = new Kafka({
      ...security,
      clientId: 'sanad',
      brokers,
      connectionTimeout: 10_000,
      requestTimeout: SEND_TIMEOUT_MS + 5_000,
      retry: KAFKA_RETRY,
      // It logs every retry as an error. What matters reaches us as a thrown error or a crash.
      logLevel: logLevel.NOTHING,
    });
    this.admin = new KafkaAdmin(this.kafka);
    this.producer = this.kafka.producer({
      // Its idempotent producer reuses a sequence number after a time-out, and the broker then drops
      // a different batch as a duplicate. Consumers drop repeats by event id instead.
      idempotent: false,
      maxInFlightRequests: 1,
      allowAutoTopicCreation: false,
      // Java's murmur2, so that Debezium picks the same partitions.
      createPartitioner: Partitioners.DefaultPartitioner,
      retry: KAFKA_RETRY,
    });
  }

  /** Those of these topics that exist. It creates none. */
  describe(topics: string[]): Promise<TopicSettings[]> {
    return this.admin.describe(topics);
  }

  /** Adds Sanad's and its partners' permissions, and removes none. It needs an administrator's sign-in. */
  grantPermissions(): Promise<void> {
    return this.admin.grantPermissions();
  }

  async send(records: BusRecord[]): Promise<void> {
    const topics = [...new Set(records.map((record) => record.topic))];
    await this.admin.ensure(topics);
    await this.producer.connect();
    await this.producer.sendBatch({
      acks: -1,
      timeout: SEND_TIMEOUT_MS,
      topicMessages: topics.map((topic) => ({
        topic,
        messages: records.filter((record) => record.topic === topic),
      })),
    });
  }

  subscribe(group: string, topics: string[], reader: Reader): Subscription {
    return new KafkaSubscription(this.kafka, this.admin, group, topics, reader, this.logger);
  }

  lag(group: string, topics: string[], before?: Date): Promise<number> {
    return this.admin.lag(group, topics, before);
  }

  rewind(group: string, topics: string[]): Promise<void> {
    return this.admin.rewind(group, topics);
  }

  async tail(
    topic: string,
    options: TailOptions,
    show: (records: BusRecord[]) => Promise<void>,
  ): Promise<void> {
    const ranges = await this.admin.ranges(topic);
    const unread = new Map(
      ranges
        .filter(({ low, high }) => options.fromStart && low < high)
        .map((range) => [range.partition, range.high]),
    );
    if (!options.until && unread.size === 0) return;

    const atEnd = new AbortController();
    // kafkajs cannot read without a group. One that commits nothing vanishes when it leaves.
    const { consumer, crashed } = createConsumer(this.kafka, `sanad-tail-${randomUUID()}`);
    try {
      await consumer.connect();
      await consumer.subscribe({ topics: [topic], fromBeginning: options.fromStart });
      await consumer.run({
        autoCommit: false,
        eachBatch: async ({ batch }) => {
          await show(recordsOf(batch));
          if (BigInt(batch.lastOffset()) + 1n >= (unread.get(batch.partition) ?? 0n))
            unread.delete(batch.partition);
          if (unread.size === 0) atEnd.abort();
        },
      });
      const crash = await Promise.race([crashed, whenAborted(options.until ?? atEnd.signal)]);
      if (crash) throw crash;
    } finally {
      await consumer.disconnect();
    }
  }

  async close(): Promise<void> {
    await this.producer.disconnect();
  }
}
