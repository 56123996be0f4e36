import { addKafkaCodecs } from '@sanad/contracts';
import { CompressionCodecs } from 'kafkajs';
import { createRequire } from 'node:module';
import { readRecordBatches } from './record-batches';

/** kafkajs's cursor over a reply. */
interface Decoder {
  readInt16(): number;
  readInt32(): number;
  readInt64(): { toString(): string };
  readString(): string;
  readBytes(): Buffer | null;
  readArray<T>(read: () => T): T[];
  readArrayAsync<T>(read: () => Promise<T>): Promise<T[]>;
}

async function partitionFrom(decoder: Decoder): Promise<object> {
  const long = (): string => decoder.readInt64().toString();
  const header = {
    partition: decoder.readInt32(),
    errorCode: decoder.readInt16(),
    highWatermark: long(),
    lastStableOffset: long(),
    lastStartOffset: long(),
  };
  const aborted = decoder.readArray(() => ({ producerId: BigInt(long()), firstOffset: BigInt(long()) }));
  const preferredReadReplica = decoder.readInt32();
  const messages = await readRecordBatches(decoder.readBytes() ?? Buffer.alloc(0), aborted);
  return { ...header, preferredReadReplica, abortedTransactions: [], messages };
}

/**
 * Has kafkajs read batches through `readRecordBatches`. It has no option for that, so this replaces its decoder of the
 * fetch reply that every broker since 2.3 sends. kafkajs's version is pinned, and kafka-bus.test.ts fails if this misses.
 */
export function useOwnBatchReader(): void {
  addKafkaCodecs(CompressionCodecs);
  const load = createRequire(__filename);
  const DecoderOf = load('kafkajs/src/protocol/decoder') as new (reply: Buffer) => Decoder;
  const response = load('kafkajs/src/protocol/requests/fetch/v11/response') as { decode: unknown };
  response.decode = async (reply: Buffer) => {
    const decoder = new DecoderOf(reply);
    return {
      throttleTime: 0,
      clientSideThrottleTime: decoder.readInt32(),
      errorCode: decoder.readInt16(),
      sessionId: decoder.readInt32(),
      responses: await decoder.readArrayAsync(async () => ({
        topicName: decoder.readString(),
        partitions: await decoder.readArrayAsync(() => partitionFrom(decoder)),
      })),
    };
  };
}
