import fc from 'fast-check';
import { Codec, MalformedRecord, schemaIdOf } from './codec';
import { orderEvents } from './topics';

const record = (...fields) => JSON.stringify({ type: 'record', name: 'Count', fields });
const ON_HAND = { name: 'on_hand', type: 'int' };
const RESERVED = { name: 'reserved', type: 'int' };

it("writes Confluent's frame: a zero, the id in four bytes, then Avro", () => {
  const value = new Codec(record(ON_HAND), 258).encode({ on_hand: 3 });
  expect([...value]).toEqual([0, 0, 0, 1, 2, 6]);
  expect(schemaIdOf(value)).toBe(258);
});

it("reads by the writer's schema, so that reordered fields do not swap", () => {
  const writer = record(RESERVED, ON_HAND);
  const value = new Codec(writer, 1).encode({ on_hand: 10, reserved: 2 });
  expect(new Codec(record(ON_HAND, RESERVED), 2).decode(value, writer)).toEqual({ on_hand: 10, reserved: 2 });
});

it('carries an instant as epoch milliseconds', () => {
  const schema = record({ name: 'at', type: ['null', { type: 'long', logicalType: 'timestamp-millis' }] });
  const plain = record({ name: 'at', type: ['null', 'long'] });
  const value = new Codec(schema, 1).encode({ at: '2026-03-01T09:00:00.123Z' });
  expect(new Codec(plain, 1).decode(value, plain)).toEqual({ at: 1772355600123 });
  expect(new Codec(schema, 1).decode(value, schema)).toEqual({ at: '2026-03-01T09:00:00.123Z' });
});

it('names an invalid field without quoting its value', () => {
  expect(() => new Codec(record(ON_HAND), 1).encode({ on_hand: '0500000000' })).toThrow(
    /^Not a valid Count at: on_hand$/,
  );
});

it.each([[[]], [[0, 0, 1]], [[0, 0, 0, 0, 0]], [[123, 34, 97, 34, 58, 49, 125]]])(
  'refuses %j as a frame',
  (bytes) => {
    expect(() => schemaIdOf(Buffer.from(bytes))).toThrow(MalformedRecord);
  },
);

it('refuses a body that is cut short, has bytes left over, or claims a vast list', () => {
  const schema = record({ name: 'ids', type: { type: 'array', items: 'string' } });
  const codec = new Codec(schema, 1);
  const value = codec.encode({ ids: ['a', 'b'] });
  const vast = Buffer.from([0, 0, 0, 0, 1, 0xfe, 0xff, 0xff, 0xff, 0x0f]);
  for (const broken of [value.subarray(0, -2), Buffer.concat([value, value]), vast]) {
    expect(() => codec.decode(broken, schema)).toThrow(MalformedRecord);
  }
});

it('reads or refuses, and never hangs on, a record with corrupt bytes', () => {
  const { text } = orderEvents.schema;
  const codec = new Codec(text, 1);
  const head = { event_id: 'e', type: 't', store_id: 's', order_id: 'o', aggregate_version: 1, epoch: 1 };
  const value = codec.encode({
    ...head,
    occurred_at: '2026-01-01T00:00:00Z',
    changed: ['a', 'b'],
    order: null,
  });
  const property = fc.property(fc.nat(value.length), fc.uint8Array({ minLength: 1 }), (at, noise) => {
    try {
      expect(codec.decode(Buffer.concat([value.subarray(0, at), noise]), text)).toHaveProperty('changed');
    } catch (error) {
      expect(error).toBeInstanceOf(MalformedRecord);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3_000 });
});
