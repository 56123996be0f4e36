import { withWesternDigits } from '@sanad/time';

export interface ColumnRules {
  /** Groups of its headers, the best first. A header in an earlier group is read, and two in one group are asked about. */
  preferred?: string[][];
  /** It is only a label, so of several that fit, the first will do. */
  takesFirst?: boolean;
  /** Whether these words, after one of its headers, give a unit. The reader must then apply or refuse that unit. */
  isUnit?: (words: string) => boolean;
  /** Whether a header that is not listed might mean this column. Such a header is asked about, never ignored. */
  resembles?: (header: string) => boolean;
}

export interface TableShape<Column extends string> {
  /** The headers that each column may have. Letter case, punctuation, hamzas and "ال" do not matter. */
  headers: Record<Column, string[]>;
  /** The file must have one column of each group. A refusal names the first two, and asks for the first. */
  needs: Column[][];
  /** A file may have several of these columns' headers, and the one listed first is read. */
  ranked?: Column[];
  rules?: Partial<Record<Column, ColumnRules>>;
  /** For headers that cannot be listed. Every column that passes is in each row's `matched`. */
  matches?: (header: string) => boolean;
  maxRows: number;
  maxBytes: number;
}

/** Two headers with the same gist are the same header. */
export const normalizeLabel = (header: string): string =>
  withWesternDigits(header)
    .toLowerCase()
    .replace(/(?<!\p{L})ال/gu, '')
    .replaceAll('ة', 'ه')
    .replaceAll('ى', 'ي')
    .replace(/[^\p{L}\d]/gu, '');

/** The gist of each word. */
export const wordsOf = (text: string): string[] =>
  withWesternDigits(text)
    .split(/[^\p{L}\d]+|(?<=[a-z])(?=[A-Z])/u)
    .map(normalizeLabel)
    .filter(Boolean);

/** As people and the API name a column: "scanTime" is `scan_time`. */
export const columnName = (column: string): string =>
  column.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
