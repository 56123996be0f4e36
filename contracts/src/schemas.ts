import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface ReleasedSchema {
  /** The id in Confluent's wire format, under the built-in registry. */
  id: number;
  subject: string;
  version: number;
  /** The `.avsc` file as written. avsc's own rendering would drop defaults and logical types. */
  text: string;
  sha256: string;
}

type Entry = Omit<ReleasedSchema, 'text'> & { file: string };

const read = (file: string): string => readFileSync(join(__dirname, '..', 'schemas', file), 'utf8');

/** Every schema ever released, oldest first. `ids.json` only grows. */
export const RELEASED_SCHEMAS: readonly ReleasedSchema[] = (JSON.parse(read('ids.json')) as Entry[]).map(
  ({ file, ...entry }) => ({ ...entry, text: read(file) }),
);

export function newestSchema(subject: string): ReleasedSchema {
  const schema = RELEASED_SCHEMAS.findLast((candidate) => candidate.subject === subject);
  if (!schema) throw new Error(`No schema is released under ${subject}`);
  return schema;
}
