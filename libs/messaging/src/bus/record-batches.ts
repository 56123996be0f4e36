// Reads Kafka's record batches. kafkajs's own reader fails a whole fetch, of every topic, for one batch that it cannot
// read, and sets no limit on what a batch expands to.
import { decompressBatch } from '@sanad/contracts';

/** Where a batch's header has each field. */
const AT = {
  length: 8,
  magic: 16,
  attributes: 21,
  lastOffsetDelta: 23,
  maxTimestamp: 35,
  producerId: 43,
  count: 57,
  records: 61,
};
const [CODEC, TRANSACTIONAL, CONTROL] = [0x07, 0x10, 0x20];

/** What a broker takes uncompressed by default. */
const MAX_RECORD_BYTES = 2 ** 20;
const MAX_HEADERS = 1_000;
const MAX_BATCH_RECORDS = 200_000;

/** A partition's other batches are left for the next fetch. */
const ENOUGH_BYTES = 4 * 2 ** 20;

/** It has the fields by which kafkajs and its users know a message. */
export interface FetchedRecord {
  offset: string;
  timestamp: string;
  key: Buffer | null;
  value: Buffer | null;
  headers: Record<string, Buffer>;
  /** Why it cannot be read. `value` then holds its first bytes as they were stored. */
  fault?: string;
  /** It stands for a batch with nothing to handle, such as an aborted transaction's, so that its offset is committed. */
  isFiller?: boolean;
}

export interface AbortedTransaction {
  producerId: bigint;
  firstOffset: bigint;
}

type Content = Omit<FetchedRecord, 'offset' | 'timestamp'>;

class Cursor {
  private at = 0;

  constructor(private readonly buffer: Buffer) {}

  varint(): number {
    let zigzag = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.buffer.readUInt8(this.at++);
      zigzag += (byte & 0x7f) * scale;
      if (byte < 0x80) return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
    }
  }

  bytes(): Buffer | null {
    const length = this.varint();
    if (length < 0) return null;
    if (!(this.at + length <= this.buffer.length)) throw new RangeError('A field runs past the end');
    return this.buffer.subarray(this.at, (this.at += length));
  }
}

/** The copy lets go of the batch that the bytes are a part of. */
const unreadable = (bytes: Buffer, fault: string): Content => ({
  key: null,
  value: Buffer.from(bytes.subarray(0, MAX_RECORD_BYTES)),
  headers: {},
  fault,
});

function contentOf(bytes: Buffer, fields: Cursor): Content {
  const [key, value, count] = [fields.bytes(), fields.bytes(), fields.varint()];
  if (count > MAX_HEADERS) return unreadable(bytes, `The record has more than ${MAX_HEADERS} headers`);
  if (bytes.length > MAX_RECORD_BYTES) return unreadable(bytes, 'The record is larger than 1 MiB');
  const headers: Content['headers'] = {};
  for (let left = count; left > 0; left--) {
    const [name, text] = [String(fields.bytes()), fields.bytes()];
    if (text && name !== '__proto__') headers[name] = text;
  }
  return { key, value, headers };
}

async function recordsIn(
  batch: Buffer,
  timestamp: string,
): Promise<{ records: FetchedRecord[]; size: number }> {
  const count = batch.readInt32BE(AT.count);
  if (count > MAX_BATCH_RECORDS) throw new RangeError('It has too many records');
  const expanded = await decompressBatch(
    batch.readInt16BE(AT.attributes) & CODEC,
    batch.subarray(AT.records),
  );
  const [firstOffset, lastDelta] = [batch.readBigInt64BE(0), batch.readInt32BE(AT.lastOffsetDelta)];
  const cursor = new Cursor(expanded);
  const records = [];
  for (let left = count, previous = -1; left > 0; left--) {
    const bytes = cursor.bytes() ?? Buffer.alloc(0);
    const fields = new Cursor(bytes.subarray(1));
    fields.varint(); // The timestamp's delta.
    const delta = fields.varint();
    if (delta <= previous || delta > lastDelta) throw new RangeError('An offset is out of order');
    previous = delta;
    records.push({ offset: String(firstOffset + BigInt(delta)), timestamp, ...contentOf(bytes, fields) });
  }
  return { records, size: expanded.length };
}

/** A fetch may end in the middle of a batch. */
function* wholeBatchesIn(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at + AT.records <= bytes.length;) {
    const end = at + AT.length + 4 + bytes.readUInt32BE(at + AT.length);
    if (end > bytes.length) return;
    yield bytes.subarray(at, end);
    at = end;
  }
}

/** What a fetch gave of one partition. A batch that cannot be read becomes one record with a fault. */
export async function readRecordBatches(
  bytes: Buffer,
  aborted: AbortedTransaction[],
): Promise<FetchedRecord[]> {
  const fetched: FetchedRecord[][] = [];
  let unended = aborted;
  let size = 0;
  for (const batch of wholeBatchesIn(bytes)) {
    if (size >= ENOUGH_BYTES) break;
    // The older formats have the last record's offset first, and no delta.
    const isCurrent = batch[AT.magic] === 2;
    const lastOffset =
      batch.readBigInt64BE(0) + BigInt(isCurrent ? batch.readInt32BE(AT.lastOffsetDelta) : 0);
    const place = { offset: String(lastOffset), timestamp: String(batch.readBigInt64BE(AT.maxTimestamp)) };
    const filler = { ...place, key: null, value: null, headers: {}, isFiller: true };
    const [attributes, producer] = [batch.readInt16BE(AT.attributes), batch.readBigInt64BE(AT.producerId)];
    const isOfBatch = ({ producerId, firstOffset }: AbortedTransaction): boolean =>
      producerId === producer && firstOffset <= lastOffset;

    if (!isCurrent) {
      fetched.push([{ ...place, ...unreadable(batch, 'The batch is in a format from before Kafka 0.11') }]);
    } else if (attributes & CONTROL) {
      unended = unended.filter((transaction) => !isOfBatch(transaction));
      fetched.push([filler]);
    } else if (attributes & TRANSACTIONAL && unended.some(isOfBatch)) {
      fetched.push([filler]);
    } else {
      const read = await recordsIn(batch, place.timestamp).catch(() => null);
      const fault = `The batch that ends at offset ${place.offset} is corrupt, or expands to more than 16 MiB`;
      const records = read?.records ?? [{ ...place, ...unreadable(batch, fault) }];
      fetched.push(records, records.at(-1)?.offset === place.offset ? [] : [filler]);
      size += read?.size ?? ENOUGH_BYTES;
    }
  }
  return fetched.flat();
}
