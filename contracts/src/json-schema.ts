import type { Topic } from './topics';

type Named =
  | { type: 'record'; name: string; doc: string; fields: { name: string; doc: string; type: Avro }[] }
  | { type: 'enum'; name: string; doc: string; symbols: string[] };
type Avro = string | Named | { type: 'array'; items: Avro } | { type: 'long' } | ['null', Avro];

export interface JsonSchema {
  type: string;
  description?: string;
  format?: string;
  nullable?: boolean;
  enum?: string[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
}

/** A named type of a topic as OpenAPI describes it, so that the API's docs cannot drift from the events'. */
export function jsonSchemaOf(topic: Topic, typeName: string): JsonSchema {
  const named = new Map<string, JsonSchema>();

  function convert(avro: Avro): JsonSchema {
    if (Array.isArray(avro)) return { ...convert(avro[1]), nullable: true };
    if (typeof avro === 'string') {
      return named.get(avro) ?? { type: avro === 'int' || avro === 'long' ? 'integer' : avro };
    }
    if (avro.type === 'long') return { type: 'string', format: 'date-time' };
    if (avro.type === 'array') return { type: 'array', items: convert(avro.items) };
    const schema: JsonSchema =
      avro.type === 'enum'
        ? { type: 'string', enum: avro.symbols }
        : {
            type: 'object',
            properties: Object.fromEntries(
              avro.fields.map((field) => [field.name, { ...convert(field.type), description: field.doc }]),
            ),
          };
    named.set(avro.name, schema);
    return schema;
  }

  convert(JSON.parse(topic.schema.text) as Avro);
  const schema = named.get(typeName);
  if (!schema) throw new Error(`${topic.name} has no type named ${typeName}`);
  return schema;
}
