import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { avroType } from './avro-type';
import { RELEASED_SCHEMAS } from './schemas';
import { TOPICS } from './topics';

function* partsOf(schema, path = '') {
  yield { path, schema };
  if (Array.isArray(schema)) for (const branch of schema) yield* partsOf(branch, path);
  if (schema.items) yield* partsOf(schema.items, path);
  for (const field of schema.fields ?? []) yield* partsOf(field.type, `${path}.${field.name}`);
}

const logicalTypesOf = (text) =>
  new Map(
    [...partsOf(JSON.parse(text))]
      .filter(({ schema }) => !Array.isArray(schema) && schema !== 'null')
      .map(({ path, schema }) => [path, schema.logicalType]),
  );

/** Each must read what the other wrote. avsc alone would let a logical type change. */
function assertCompatible(older, newer) {
  avroType(newer).createResolver(avroType(older));
  avroType(older).createResolver(avroType(newer));
  const before = logicalTypesOf(older);
  for (const [path, logicalType] of logicalTypesOf(newer)) {
    if (before.has(path) && before.get(path) !== logicalType)
      throw new Error(`${path} changed its logical type`);
  }
}

describe.each(RELEASED_SCHEMAS)('$subject version $version', ({ id, subject, version, text, sha256 }) => {
  const earlier = RELEASED_SCHEMAS.filter((other) => other.subject === subject && other.id < id);

  it('is as it was released, under the next id and version', () => {
    expect(hash('sha256', text)).toBe(sha256);
    expect(RELEASED_SCHEMAS[id - 1].text).toBe(text);
    expect(version).toBe(earlier.length + 1);
  });

  it('is compatible both ways with every version up to itself', () => {
    for (const other of [...earlier, { text }])
      expect(() => assertCompatible(other.text, text)).not.toThrow();
  });

  it('documents every field, and leaves itself room to grow', () => {
    const parts = [...partsOf(JSON.parse(text))].map((part) => part.schema);
    const fields = parts.flatMap((part) => part.fields ?? []);
    expect(fields.filter((field) => !field.doc)).toEqual([]);
    expect(parts.filter((part) => part.type === 'enum' && part.default !== 'unknown')).toEqual([]);
    const unions = fields.filter((field) => Array.isArray(field.type));
    expect(
      unions.filter(({ type, ...rest }) => type.length !== 2 || type[0] !== 'null' || rest.default !== null),
    ).toEqual([]);
  });
});

describe('the compatibility check', () => {
  const released = TOPICS[0].schema.text;
  const changed = (change) => {
    const schema = JSON.parse(released);
    change(schema.fields, (name) => schema.fields.find((field) => field.name === name));
    return JSON.stringify(schema);
  };

  it.each([
    [
      'a new nullable payload',
      (fields) => fields.push({ name: 'refund', type: ['null', 'string'], default: null }),
    ],
    [
      'a new enum symbol',
      (_, field) =>
        field('order')
          .type[1].fields.find((f) => f.name === 'status')
          .type.symbols.push('lost'),
    ],
  ])('allows %s', (_, change) => {
    expect(() => assertCompatible(released, changed(change))).not.toThrow();
  });

  it.each([
    ['a new required field', (fields) => fields.push({ name: 'channel', type: 'string' })],
    ['a removed field', (fields) => fields.shift()],
    ['a changed type', (_, field) => (field('order_id').type = 'long')],
    [
      'milliseconds turned to microseconds',
      (_, field) => (field('occurred_at').type.logicalType = 'timestamp-micros'),
    ],
  ])('refuses %s', (_, change) => {
    expect(() => assertCompatible(released, changed(change))).toThrow();
  });
});

it('has generated types that match the schemas', () => {
  expect(() => execFileSync(process.execPath, ['scripts/generate-types.mjs', '--check'])).not.toThrow();
});
