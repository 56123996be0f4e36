// Writes TypeScript types for the OpenAPI document. It knows only the parts of JSON Schema that the document uses.

/**
 * @typedef {{ $ref?: string, type?: string, format?: string, nullable?: boolean, enum?: unknown[], anyOf?: Schema[],
 *   allOf?: Schema[], items?: Schema, properties?: Record<string, Schema>, required?: string[],
 *   additionalProperties?: Schema, description?: string }} Schema
 * @typedef {{ content?: Record<string, { schema: Schema }> }} Message
 * @typedef {{ name: string, in: string, required?: boolean, description?: string, schema: Schema }} Parameter
 * @typedef {{ summary?: string, parameters: Parameter[], requestBody?: Message, responses: Record<string, Message> }} Operation
 */

/** @param {string | undefined} text */
const comment = (text) => (text ? `\n/** ${text.replaceAll('*/', '* /')} */\n` : '');

/** @param {Schema} schema @returns {string} */
function typeOf(schema) {
  const {
    $ref,
    type,
    anyOf,
    allOf,
    items = {},
    properties,
    required = [],
    additionalProperties = {},
  } = schema;
  if ($ref) return $ref.split('/').pop() ?? '';
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.nullable) return `${typeOf({ ...schema, nullable: false })} | null`;
  if (anyOf) return anyOf.map(typeOf).join(' | ');
  if (allOf) return allOf.map(typeOf).join(' & ');
  if (type === 'array') return `(${typeOf(items)})[]`;
  if (properties) {
    const fields = Object.entries(properties).map(
      ([name, field]) =>
        `${comment(field.description)}${JSON.stringify(name)}${required.includes(name) ? '' : '?'}: ${typeOf(field)};`,
    );
    return `{${fields.join('')}}`;
  }
  if (type === 'object') return `Record<string, ${typeOf(additionalProperties)}>`;
  if (schema.format === 'binary') return 'Uint8Array';
  return type === 'integer' ? 'number' : (type ?? 'unknown');
}

/** @param {Message | undefined} message */
function contentOf(message) {
  const [content] = Object.values(message?.content ?? {});
  return content ? typeOf(content.schema) : 'undefined';
}

/** @param {Operation} operation */
function partsOf({ parameters, requestBody, responses }) {
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  const query = typeOf({
    properties: Object.fromEntries(
      inQuery.map(({ name, description, schema }) => [name, { ...schema, description }]),
    ),
    required: inQuery.filter(({ required }) => required).map(({ name }) => name),
  });
  return `{ query: ${query}; body: ${contentOf(requestBody)}; reply: ${contentOf(Object.values(responses)[0])} }`;
}

/** @param {{ paths: Record<string, Record<string, Operation>>, components: { schemas: Record<string, Schema> } }} document */
export function apiTypesOf({ paths, components }) {
  const routes = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(
      ([method, one]) => `${comment(one.summary)}'${method.toUpperCase()} ${path}': ${partsOf(one)};`,
    ),
  );
  const named = Object.entries(components.schemas).map(
    ([name, schema]) => `export type ${name} = ${typeOf(schema)};`,
  );
  return [`export interface Api {${routes.join('')}}`, ...named].join('\n\n');
}
