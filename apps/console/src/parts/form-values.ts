import { inWesternDigits } from '../words/bidi';

/** What has been filled in. A blank field is undefined, which JSON leaves out. */
export interface FormValues {
  text(name: string): string | undefined;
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
    number: (name) => all(name).map(inWesternDigits).map(Number)[0],
    isOn: (name) => data.has(name),
    file: (name) => data.get(name) as File,
  };
}
