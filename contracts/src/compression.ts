import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';

/** A broker limits a batch only as it is compressed, and a kilobyte of zstd can hold 30 MB. */
const MAX_BATCH_BYTES = 16 * 2 ** 20;

/** Java's clients put this header before their snappy blocks. librdkafka sends one bare block. */
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

const LZ4_MAX_RATIO = 255;

function checkSize(bytes: number): void {
  if (bytes > MAX_BATCH_BYTES) throw new RangeError(`It expands to more than ${MAX_BATCH_BYTES} bytes`);
}

function snappyBlocksIn(bytes: Buffer): Buffer[] {
  if (!bytes.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return [bytes];
  const blocks = [];
  for (let at = XERIAL_HEADER_BYTES; at < bytes.length;) {
    const end = at + 4 + bytes.readUInt32BE(at);
    blocks.push(bytes.subarray(at + 4, end));
    at = end;
  }
  return blocks;
}

/** A block starts with its expanded size, seven bits to a byte. */
function snappySizeOf(block: Buffer): number {
  let size = 0;
  for (let at = 0; at < 5; at++) {
    const byte = block.readUInt8(at);
    size += (byte & 0x7f) * 128 ** at;
    if (byte < 0x80) break;
  }
  return size;
}

async function fromSnappy(bytes: Buffer): Promise<Buffer> {
  const { uncompressSync } = await import('snappy');
  const blocks = snappyBlocksIn(bytes);
  checkSize(blocks.reduce((size, block) => size + snappySizeOf(block), 0));
  return Buffer.concat(blocks.map((block) => uncompressSync(block) as Buffer));
}

/** The library takes no limit, so the frame's block headers are added up first. */
async function fromLz4(bytes: Buffer): Promise<Buffer> {
  const { decompressFrame } = await import('lz4-napi');
  const flags = bytes.readUInt8(4);
  const [blockChecksum, contentSize, contentChecksum] = [flags & 0x10 ? 4 : 0, flags & 0x08, flags & 0x04];
  const maxBlockBytes = 2 ** (8 + 2 * ((bytes.readUInt8(5) >> 4) & 7));
  let at = 7 + contentSize;
  let atMost = 0;
  for (let length; (length = bytes.readUInt32LE(at) & 0x7fffffff) > 0; at += 4 + length + blockChecksum)
    atMost += Math.min(maxBlockBytes, length * LZ4_MAX_RATIO);
  checkSize(atMost);
  return decompressFrame(bytes.subarray(0, at + 4 + contentChecksum));
}

let zstdLoaded: Promise<void> | undefined;

/** The library allocates whatever size a frame declares, and keeps to a limit only where none is declared. */
async function fromZstd(bytes: Buffer): Promise<Buffer> {
  const { decompress, init } = await import('@bokuweb/zstd-wasm');
  await (zstdLoaded ??= init());
  const flags = bytes.readUInt8(4);
  const sizeAt = (flags & 0x20 ? 5 : 6) + ((1 << (flags & 3)) >> 1);
  if (flags >> 6 === 2) checkSize(bytes.readUInt32LE(sizeAt));
  if (flags >> 6 === 3) checkSize(Number(bytes.readBigUInt64LE(sizeAt)));
  const { buffer, byteOffset, length } = decompress(bytes, { defaultHeapSize: MAX_BATCH_BYTES });
  return Buffer.from(buffer, byteOffset, length);
}

const fromGzip = (bytes: Buffer): Promise<Buffer> =>
  promisify(gunzip)(bytes, { maxOutputLength: MAX_BATCH_BYTES });

/** By the codec's number in a batch's attributes. */
const DECOMPRESSORS = [(bytes: Buffer) => Promise.resolve(bytes), fromGzip, fromSnappy, fromLz4, fromZstd];

/** The records of a Kafka batch. Rejects if they are corrupt, or expand to more than 16 MiB. */
export async function decompressBatch(codec: number, bytes: Buffer): Promise<Buffer> {
  const decompress = DECOMPRESSORS[codec];
  if (!decompress) throw new Error(`Kafka has no codec ${codec}`);
  return decompress(bytes);
}

/** Lets kafkajs read snappy, LZ4 and zstd besides its own gzip. Pass it kafkajs's `CompressionCodecs`. */
export function addKafkaCodecs(codecs: object): void {
  for (const [codec, decompress] of [...DECOMPRESSORS.entries()].slice(2))
    Object.assign(codecs, { [codec]: () => ({ decompress }) });
}
