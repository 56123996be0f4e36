export type CellFault = 'error' | 'unsaved_formula';

export interface GridRow {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
  /** A workbook's cells that have no value to read, by their place. */
  faults?: Map<number, CellFault>;
}

/** One way to see a file as rows of text: a sheet, or the text split at one separator. */
export interface Grid {
  /** Null in a text file. */
  sheet: string | null;
  isHidden: boolean;
  /** Null where the file's form leaves open whether a dot or a comma marks decimals. */
  decimalMark: '.' | null;
  /** In split text, a stray separator moves the cells after it. */
  isSplitText: boolean;
  /** Each call reads the file afresh. */
  rows(): AsyncIterable<GridRow>;
}
