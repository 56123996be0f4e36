/** `place` counts from 0. */
export const columnLetters = (place: number): string =>
  (place < 26 ? '' : columnLetters(Math.floor(place / 26) - 1)) + String.fromCharCode(65 + (place % 26));

/** As a spreadsheet names it, such as C3. `place` counts from 0, and `row` from 1. */
export const cellName = (place: number, row: number): string => `${columnLetters(place)}${row}`;
