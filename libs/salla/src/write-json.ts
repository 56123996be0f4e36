import { parse, stringify } from 'json-custom-numbers';

class Digits {
  constructor(readonly text: string) {}
}

/** An id or an amount that `writeJson` gives as a number, digit for digit. Anything else stays text. */
export const asNumber = (text: string): Digits | string =>
  /^(0|[1-9]\d*)(\.\d+)?$/.test(text) ? new Digits(text) : text;

/** The same JSON without these keys, wherever they are. */
export const withoutKeys = (json: string, keys: string[]): string =>
  writeJson(
    parse(
      json,
      (key, value: unknown) => (keys.includes(key) ? undefined : value),
      (_key, digits) => new Digits(digits),
    ) as object,
  );

export const writeJson = (body: object): string =>
  stringify(body, undefined, undefined, (_key, value) => (value instanceof Digits ? value.text : undefined));
