import { TOPICS } from '@sanad/contracts';
import { type Logger } from '@sanad/telemetry';
import { Backoff, Batcher } from '@sanad/workers';
import type { Batch, EachBatchPayload, Kafka } from 'kafkajs';
import { BATCH_RECORDS, type Reader, type Subscription } from './bus';
import { HEARTBEAT_TOPIC, type KafkaAdmin } from './kafka-admin';
import { createConsumer, HEARTBEAT_MS, recordsOf, whenAborted } from './kafka-consumer';

/** The partitions of one fetch are handled together, up to this many, so that they share transactions. */
const PARTITIONS_AT_ONCE = 64;

/** One member of a consumer group, rebuilt whenever it dies. */
export class KafkaSubscription implements Subscription {
  joined = false;
  private readonly stopping = new AbortController();
  private readonly stopped = whenAborted(this.stopping.signal);
  private readonly connecting: Backoff;
  private readonly handling: Backoff;
  private readonly finished: Promise<void>;
  private readonly nextOffsets = new Map<string, bigint>();

  constructor(
    private readonly kafka: Kafka,
    private readonly admin: KafkaAdmin,
    private readonly group: string,
    private readonly topics: string[],
    private readonly reader: Reader,
    logger: Logger,
  ) {
    this.connecting = new Backoff(`${group} joining`, logger);
    this.handling = new Backoff(`${group} reading`, logger);
    this.finished = this.supervise(this.stopping.signal);
  }

  get stalled(): string | null {
    return this.connecting.cause ?? this.handling.cause;
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.finished;
  }

  private async supervise(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.consume();
      } catch (error) {
        await this.connecting.failed(error, signal);
      }
    }
  }

  private async consume(): Promise<void> {
    // All of Sanad's, so that a partner can subscribe to one that no service reads before its first record,
    // and because Debezium makes none.
    await this.admin.ensure([
      ...new Set([...this.topics, ...TOPICS.map(({ name }) => name), HEARTBEAT_TOPIC]),
    ]);
    const { consumer, crashed } = createConsumer(this.kafka, this.group);
    const fetched = new Batcher((payloads: EachBatchPayload[]) => this.handle(payloads), {
      items: PARTITIONS_AT_ONCE,
      concurrency: 1,
    });
    consumer.on(consumer.events.GROUP_JOIN, () => (this.joined = true));
    // Not on joining: a batch in a codec that kafkajs lacks lets it join and then kills it, every time.
    consumer.on(consumer.events.FETCH, () => this.connecting.succeeded());
    try {
      await consumer.connect();
      await consumer.subscribe({ topics: this.topics, fromBeginning: true });
      await consumer.run({
        autoCommit: false,
        eachBatchAutoResolve: false,
        partitionsConsumedConcurrently: PARTITIONS_AT_ONCE,
        eachBatch: (payload) => fetched.add(payload),
      });
      const crash = await Promise.race([crashed, this.stopped]);
      if (crash) throw crash;
    } finally {
      this.joined = false;
      await consumer.disconnect();
    }
  }

  /** Offsets are resolved only after the reader has committed everything. Returning early resolves none. */
  private async handle(payloads: EachBatchPayload[]): Promise<void> {
    const [first] = payloads;
    if (!first) return;
    // kafkajs has no background heartbeat, and would be evicted during slow work or an outage.
    const evicted = new AbortController();
    const beat = setInterval(() => {
      first.heartbeat().catch((error: unknown) => evicted.abort(error));
    }, HEARTBEAT_MS);
    try {
      for (const job of this.jobsFor(payloads.map(({ batch }) => batch))) {
        if (!(await this.untilDone(job, evicted.signal))) return;
      }
    } finally {
      clearInterval(beat);
    }
    await this.commit(first, payloads);
  }

  /** Names only the partitions just handled: committing the others would erase the mark that `reportIfPassed` reads. */
  private async commit(first: EachBatchPayload, payloads: EachBatchPayload[]): Promise<void> {
    const offsets = payloads.map((payload) => {
      const { batch } = payload;
      const next = BigInt(batch.lastOffset()) + 1n;
      payload.resolveOffset(batch.lastOffset());
      this.nextOffsets.set(nameOf(batch), next);
      return { topic: batch.topic, partition: batch.partition, offset: String(next) };
    });
    const topics = this.topics.map((topic) => ({
      topic,
      partitions: offsets.filter((at) => at.topic === topic),
    }));
    await first.commitOffsetsIfNecessary({
      topics: topics.filter(({ partitions }) => partitions.length > 0),
    });
  }

  private *jobsFor(batches: Batch[]): Generator<() => Promise<void>> {
    for (const batch of batches) yield () => this.reportIfPassed(batch);
    for (const topic of this.topics) {
      const records = batches.filter((batch) => batch.topic === topic).flatMap(recordsOf);
      for (let start = 0; start < records.length; start += BATCH_RECORDS) {
        yield () => this.reader.handle(records.slice(start, start + BATCH_RECORDS));
      }
    }
  }

  /** False if the subscription was stopped first. Throws the heartbeat's error, so that kafkajs rejoins. */
  private async untilDone(job: () => Promise<void>, evicted: AbortSignal): Promise<boolean> {
    while (!this.stopping.signal.aborted) {
      evicted.throwIfAborted();
      try {
        await job();
        this.handling.succeeded();
        return true;
      } catch (error) {
        await this.handling.failed(error, this.stopping.signal);
      }
    }
    return false;
  }

  /** When retention passes a group, kafkajs commits a negative offset and carries on from the oldest record. */
  private async reportIfPassed(batch: Batch): Promise<void> {
    const firstOffset = BigInt(batch.firstOffset() ?? 0);
    if (firstOffset === (this.nextOffsets.get(nameOf(batch)) ?? 0n)) return;
    const committed = await this.admin.committed(this.group, batch.topic);
    if ((committed.get(batch.partition) ?? -1n) < 0n) await this.reader.missed(batch.topic);
  }
}

const nameOf = (batch: Batch): string => `${batch.topic} ${batch.partition}`;
