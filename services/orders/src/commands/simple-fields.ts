import type { Translations } from '@sanad/http';
import type { CommandBody, CommandHandler } from './command-definition';

/** A field of a command's request for which the CLI and the console can make an input without further code. */
export interface SimpleField {
  name: string;
  type: 'text' | 'integer' | 'boolean';
  required: boolean;
  description: string;
  /** For a form. It is the description, unless the command's handler has a label for the field. */
  label: Translations;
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
export function simpleFieldsOf({
  body,
  fieldLabels,
}: Pick<CommandHandler<CommandBody>, 'body' | 'fieldLabels'>): SimpleField[] | null {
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
      const description = field.description ?? name;
      return {
        name,
        type,
        required: field.required !== false,
        description,
        label: fieldLabels?.[name] ?? { en: description, ar: description },
        choices: field.enum ?? null,
      };
    });
  return fields.every((field) => field !== null) ? fields : null;
}
