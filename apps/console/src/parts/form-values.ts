import { Refusal } from '../api/client';
import { inWesternDigits } from '../words/bidi';
import type { Choice } from '../words/terms';

/** What has been filled in. A blank field is undefined, which JSON leaves out. */
export interface FormValues {
  text(name: string): string | undefined;
  /** A field that the browser has required. */
  required(name: string): string;
  /** The chosen value of a required select or radio group. */
  choice<Value extends string>(name: string, choices: readonly Choice<Value>[]): Value;
  /** An amount, or a code, whichever digits it was typed in. */
  digits(name: string): string | undefined;
  number(name: string): number | undefined;
  isOn(name: string): boolean;
  all(name: string): string[];
  file(name: string): File;
}

export function valuesOf(form: HTMLFormElement): FormValues {
  const data = new FormData(form);
  const all = (name: string): string[] =>
    data.getAll(name).flatMap((value) => (typeof value === 'string' && value.trim()) || []);
  const text = (name: string): string | undefined => all(name)[0];
  const digits = (name: string): string | undefined => all(name).map(inWesternDigits)[0];
  return {
    all,
    text,
    digits,
    required: (name) => text(name) ?? '',
    choice(name, choices) {
      const chosen = choices.find(({ value }) => value === text(name));
      if (!chosen)
        throw new Refusal(422, 'invalid_request', '', {
          reason: 'field_required',
          params: { field: name },
          field: name,
        });
      return chosen.value;
    },
    number: (name) => all(name).map(inWesternDigits).map(Number)[0],
    isOn: (name) => data.has(name),
    file: (name) => data.get(name) as File,
  };
}
