/** Embeddings, overrides and isolates. A stray one reorders what follows it, and can end the isolate that it is put in. */
export const withoutDirectionControls = (text: string): string =>
  text.replace(/[\u202A-\u202E\u2066-\u2069]/g, '').replaceAll('\u2029', ' ');

/** Latin letters and digits, with the signs and single spaces within and before them. */
const LEFT_TO_RIGHT = /([+#]?[A-Za-z\d](?:(?:[-_.:,/@+]+| )?[A-Za-z\d])*)/;

/** A sentence in pieces. Every second one is an id, a number or a name that must be kept left to right. */
export const piecesOf = (sentence: string): string[] => sentence.split(LEFT_TO_RIGHT);

/** As an Arabic keyboard types it. */
export const inWesternDigits = (typed: string): string =>
  typed.replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16)).replaceAll('٫', '.');
