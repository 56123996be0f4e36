// A broker checks a batch as it takes it, so the corrupt ones are made here.
import * as zstd from '@bokuweb/zstd-wasm';
import { decompressBatch } from '@sanad/contracts';
import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { compressFrameSync } from 'lz4-napi';
import { gzipSync } from 'node:zlib';
import { compressSync } from 'snappy';
import { readRecordBatches } from './record-batches';

const int32 = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');

function framedAsJavaDoes(bytes) {
  const blocks = [bytes.subarray(0, 3), bytes.subarray(3)].map((part) => compressSync(part));
  const header = [Buffer.from('\x82SNAPPY\0', 'latin1'), int32(1), int32(1)];
  return Buffer.concat([...header, ...blocks.flatMap((block) => [int32(block.length), block])]);
}

const CODECS = [
  ['gzip', 1, gzipSync],
  ['bare snappy', 2, (bytes) => compressSync(bytes)],
  ['framed snappy', 2, framedAsJavaDoes],
  ['LZ4', 3, (bytes) => compressFrameSync(bytes, { contentChecksum: true, blockChecksums: true })],
  ['zstd', 4, (bytes) => Buffer.from(zstd.compress(bytes, 1))],
];

beforeAll(() => zstd.init());

/** One record with no key and no headers, and a value of under 50 bytes. */
const recordOf = (text) =>
  Buffer.from([2 * (text.length + 6), 0, 0, 0, 1, 2 * text.length, ...Buffer.from(text), 0]);

function batchOf(offset, codec, records) {
  const header = Buffer.alloc(61);
  header.writeBigInt64BE(BigInt(offset));
  header.writeInt32BE(49 + records.length, 8);
  header.writeInt8(2, 16);
  header.writeInt16BE(codec, 21);
  header.writeInt32BE(1, 57);
  return Buffer.concat([header, records]);
}

describe.each(CODECS)('%s', (_name, codec, compress) => {
  it('is read up to 16 MiB, and refused beyond', async () => {
    expect((await decompressBatch(codec, compress(Buffer.alloc(12 * 2 ** 20)))).length).toBe(12 * 2 ** 20);
    await expect(decompressBatch(codec, compress(Buffer.alloc(17 * 2 ** 20)))).rejects.toThrow();
  });

  it('moves past a batch with any bytes changed, and reads the next', async () => {
    const changes = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 0, max: 255 })), { maxLength: 4 });
    const property = fc.asyncProperty(changes, fc.boolean(), async (changed, isInside) => {
      const change = (bytes) => {
        for (const [at, byte] of changed) bytes[at % bytes.length] = byte;
        return bytes;
      };
      const first = isInside ? compress(change(recordOf('first'))) : change(compress(recordOf('first')));
      const batches = [batchOf(7, codec, first), batchOf(8, codec, compress(recordOf('next')))];
      const fetch = (from) => readRecordBatches(Buffer.concat(batches.slice(from)), []);
      const read = await fetch(0);
      if (read.length === 1) read.push(...(await fetch(1)));
      expect(read.map(({ offset }) => offset)).toEqual(['7', '8']);
      expect(String(read[1].value)).toBe('next');
      if (changed.length === 0) expect(String(read[0].value)).toBe('first');
    });
    await fc.assert(property, { seed: 1, numRuns: sized(300, 20_000) });
  });
});

it('gives a corrupt batch a fault, and leaves a cut one for the next fetch', async () => {
  const good = batchOf(1, 0, recordOf('good'));
  expect(await readRecordBatches(batchOf(0, 7, recordOf('odd')), [])).toMatchObject([
    { fault: expect.stringMatching(/corrupt/) },
  ]);
  expect(await readRecordBatches(Buffer.concat([good, good.subarray(0, -1)]), [])).toHaveLength(1);
});

it('expands no more of a partition in one fetch once it has enough', async () => {
  const large = gzipSync(Buffer.concat([recordOf('a'), Buffer.alloc(5 * 2 ** 20)]));
  const batches = Array.from({ length: 100 }, (_, offset) => batchOf(offset, 1, large));
  expect(await readRecordBatches(Buffer.concat(batches), [])).toHaveLength(1);
});
