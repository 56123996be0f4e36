/** A field of a command's request for which the CLI and the console can make an input without further code. */
export interface SimpleField {
  name: string;
  type: 'text' | 'integer' | 'boolean';
  required: boolean;
  description: string;
  /** Null unless the value is one of a list. */
  choices: string[] | null;
}

/** Every client handles these itself. */
const COMMON_FIELDS = ['reason', 'actor', 'expected_version', 'override'];

const TYPES = new Map<unknown, SimpleField['type']>([
  [String, 'text'],
  ['string', 'text'],
  ['integer', 'integer'],
  [Boolean, 'boolean'],
]);

/**
 * Reads what the field decorators, such as `@IsText`, have recorded for OpenAPI. Null if the request has a list or an
 * object, since such a command needs a form of its own.
 */
export function simpleFieldsOf(body: new () => object): SimpleField[] | null {
  const prototype = body.prototype as object;
  const names = (Reflect.getMetadata('swagger/apiModelPropertiesArray', prototype) as string[]).map((name) =>
    name.slice(1),
  );
  const fields = names
    .filter((name) => !COMMON_FIELDS.includes(name))
    .map((name) => {
      const field = Reflect.getMetadata('swagger/apiModelProperties', prototype, name) as {
        type?: unknown;
        isArray?: boolean;
        required?: boolean;
        description?: string;
        enum?: string[];
      };
      const type = TYPES.get(field.type);
      if (!type || field.isArray) return null;
      return {
        name,
        type,
        required: field.required !== false,
        description: field.description ?? name,
        choices: field.enum ?? null,
      };
    });
  return fields.every((field) => field !== null) ? fields : null;
}
