import { TOPICS } from '@sanad/contracts';
import type { Logger } from '@sanad/telemetry';
import { Backoff, Batcher } from '@sanad/workers';
import type { Batch, EachBatchPayload, Kafka } from 'kafkajs';
import { BATCH_RECORDS, type Reader, type Subscription } from './bus';
import { HEARTBEAT_TOPIC, type KafkaAdmin } from './kafka-admin';
import { createConsumer, HEARTBEAT_MS, recordsOf, whenAborted } from './kafka-consumer';

/** The partitions of one fetch are handled together, up to this many, so that they share transactions. */
const PARTITIONS_AT_ONCE = 64;

/** After this long on one topic, the rest of its records are left for the next fetch, so that the other topics get a turn. */
const TOPIC_TIME_SLICE_MS = 2_000;

/** The last offset that has been handled, for each partition of a fetch. */
type Progress = Map<EachBatchPayload, string>;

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
    // Not on joining: a consumer can join and then be refused every fetch.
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
    const progress: Progress = new Map();
    try {
      for (const job of this.jobsFor(payloads, progress)) {
        if (!(await this.untilDone(job, evicted.signal))) return;
      }
    } finally {
      clearInterval(beat);
    }
    await this.commit(first, progress);
    const records = payloads.reduce((sum, { batch }) => sum + batch.messages.length, 0);
    await this.reader.pauseAfter?.(records, this.stopping.signal);
  }

  /** Names only the partitions just handled: committing the others would erase the mark that `reportIfPassed` reads. */
  private async commit(first: EachBatchPayload, progress: Progress): Promise<void> {
    const offsets = [...progress].map(([payload, last]) => {
      const { batch } = payload;
      const next = BigInt(last) + 1n;
      payload.resolveOffset(last);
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

  private *jobsFor(payloads: EachBatchPayload[], progress: Progress): Generator<() => Promise<void>> {
    for (const topic of this.topics) {
      // Interleaved, so that a turn that is cut short has served every partition.
      const fetched = payloads
        .filter(({ batch }) => batch.topic === topic)
        .flatMap((payload) =>
          payload.batch.messages.map((message, position) => ({ payload, message, position })),
        )
        .sort((a, b) => a.position - b.position);
      const turnEndsAt = performance.now() + TOPIC_TIME_SLICE_MS;
      for (let start = 0; start < fetched.length; start += BATCH_RECORDS) {
        if (start > 0 && performance.now() > turnEndsAt) break;
        const part = fetched.slice(start, start + BATCH_RECORDS);
        for (const { payload, message } of part) {
          if (!progress.has(payload)) yield () => this.reportIfPassed(payload.batch);
          progress.set(payload, message.offset);
        }
        const records = recordsOf({ topic, messages: part.map(({ message }) => message) });
        if (records.length > 0) yield () => this.reader.handle(records);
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
