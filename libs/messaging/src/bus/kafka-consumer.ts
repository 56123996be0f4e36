import type { Batch, Consumer, Kafka } from 'kafkajs';
import type { BusRecord } from './bus';
import { useOwnBatchReader } from './kafka-fetch';
import type { FetchedRecord } from './record-batches';

/** Set everywhere, because kafkajs picks other defaults under NODE_ENV=test. Our own loops do the long retries. */
export const KAFKA_RETRY = {
  retries: 4,
  initialRetryTime: 100,
  maxRetryTime: 1_000,
  factor: 0.2,
  multiplier: 2,
};

export const HEARTBEAT_MS = 1_000;

export interface WatchedConsumer {
  consumer: Consumer;
  /** Resolves with the cause when the consumer dies. kafkajs reports that in no other way. */
  crashed: Promise<Error>;
}

export function createConsumer(kafka: Kafka, groupId: string): WatchedConsumer {
  useOwnBatchReader();
  const consumer = kafka.consumer({
    groupId,
    allowAutoTopicCreation: false,
    // A killed member holds its partitions for this long.
    sessionTimeout: 10_000,
    heartbeatInterval: HEARTBEAT_MS,
    // A fetch returns as soon as there is a record. An idle one also delays heartbeats, rebalances and stopping.
    maxWaitTimeInMs: 2_000,
    maxBytes: 4_000_000,
    // kafkajs restarts after some crashes and not others, so it is left none of them.
    retry: { ...KAFKA_RETRY, restartOnFailure: () => Promise.resolve(false) },
  });
  const crashed = new Promise<Error>((resolve) => {
    consumer.on(consumer.events.CRASH, ({ payload }) => resolve(payload.error));
  });
  return { consumer, crashed };
}

export function recordsOf({ topic, messages }: Pick<Batch, 'topic' | 'messages'>): BusRecord[] {
  return (messages as FetchedRecord[]).flatMap(({ key, value, headers: bytes, fault, isFiller }) => {
    if (isFiller) return [];
    const headers: Record<string, string> = {};
    for (const [name, text] of Object.entries(bytes)) headers[name] = String(text);
    return {
      topic,
      key: key?.toString() ?? '',
      value: value ?? Buffer.alloc(0),
      headers,
      ...(fault && { fault }),
    };
  });
}

export function whenAborted(signal: AbortSignal): Promise<null> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(null);
    else signal.addEventListener('abort', () => resolve(null), { once: true });
  });
}
