// Writes the TypeScript types of each subject's newest Avro schema. With --check it only compares.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { writeGenerated } from './generated-file.mjs';

/**
 * @typedef {{ name: string, doc: string, type: Schema }} Field
 * @typedef {{ type: 'record', name: string, doc: string, fields: Field[] }} RecordSchema
 * @typedef {{ type: 'enum', name: string, doc: string, symbols: string[] }} EnumSchema
 * @typedef {RecordSchema | EnumSchema | { type: 'array', items: Schema } | { type: 'long' }} Complex
 * @typedef {string | Complex | (string | Complex)[]} Schema
 */

const contracts = join(import.meta.dirname, '..', 'contracts');
/** @type {Map<string, string>} */
const declarations = new Map();

/** @param {Schema} schema @returns {string} */
function typeOf(schema) {
  if (Array.isArray(schema)) return schema.map(typeOf).join(' | ');
  if (typeof schema === 'string') return ['int', 'long', 'double'].includes(schema) ? 'number' : schema;
  switch (schema.type) {
    case 'long':
      return 'Instant';
    case 'array':
      return `${typeOf(schema.items)}[]`;
    case 'enum':
      return declare(schema, `type ${schema.name} = ${schema.symbols.map((s) => `'${s}'`).join(' | ')};`);
    case 'record': {
      const fields = schema.fields.map(
        (field) => `/** ${field.doc} */\n${field.name}: ${typeOf(field.type)};`,
      );
      return declare(schema, `interface ${schema.name} {\n${fields.join('\n')}\n}`);
    }
  }
}

/** @param {RecordSchema | EnumSchema} schema @param {string} code */
function declare({ name, doc }, code) {
  const declaration = `/** ${doc} */\nexport ${code}`;
  if ((declarations.get(name) ?? declaration) !== declaration)
    throw new Error(`Two schemas define ${name} differently`);
  declarations.set(name, declaration);
  return name;
}

/** @type {{ subject: string, file: string }[]} */
const released = JSON.parse(readFileSync(join(contracts, 'schemas', 'ids.json'), 'utf8'));
for (const file of new Map(released.map(({ subject, file }) => [subject, file])).values()) {
  typeOf(JSON.parse(readFileSync(join(contracts, 'schemas', file), 'utf8')));
}

const filepath = join(contracts, 'src', 'records.ts');
const source = [
  '// Generated from ../schemas by `npm run generate`. Do not edit.',
  '/** RFC 3339 in UTC with milliseconds, such as 2026-01-31T09:00:00.000Z. On the wire, `timestamp-millis`. */\nexport type Instant = string;',
  ...declarations.values(),
].join('\n\n');
const generated = await format(source, { ...(await resolveConfig(filepath)), filepath });

writeGenerated('contracts/src/records.ts', generated);
