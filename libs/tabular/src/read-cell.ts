import { cellName } from './cell-name';
import type { GridRow } from './grid';

/** A spreadsheet's errors are plain text once it has saved them as CSV, or pasted them as values. */
const ERROR_TEXT = /^(#(N\/A|NAME\?|(DIV\/0|REF|VALUE|NUM|NULL|SPILL|CALC|ERROR)!|#{2,})|Err:\d{3})$/i;

export interface TableCell {
  /** Such as C3. */
  name: string;
  /** Trimmed. Empty if the cell is blank, or has a `fault`. */
  text: string;
  /** Why it cannot be read, and what to do about it. */
  fault?: string;
}

/**
 * Without the marks that steer right-to-left text, the NULs that pad a field of fixed width, and the two ways to keep a
 * cell from being a formula or a number.
 */
export function cleanText(cell: string): string {
  const saved = cell.replace(/\p{Cf}|(?<!\0)\0+$/gu, '').trim();
  return /^="(.*)"$/.exec(saved)?.[1] ?? saved.replace(/^'(?=[=+@\d-])/, '');
}

export function readCell({ number, cells, faults }: GridRow, place: number): TableCell {
  const name = cellName(place, number);
  const text = cleanText(cells[place] ?? '');
  const refused = (cause: string): TableCell => ({ name, text: '', fault: `cell ${name} ${cause}` });
  const fault = faults?.get(place);
  if (fault === 'unsaved_formula')
    return refused(
      'has a formula with no saved result. Open the file in a spreadsheet, recalculate it, and save it',
    );
  if (fault === 'error' || ERROR_TEXT.test(text))
    return refused(`has the error ${text}. Correct the formula, or type the value`);
  if (text.includes('\uFFFD') || text.includes('\0'))
    return refused('has a damaged character. Type it again');
  return { name, text };
}
