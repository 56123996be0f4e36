import { columnLetters } from './cell-name';
import { NO_COLUMN, quoted, UnclearFile } from './file-question';
import { columnName, type ColumnRules, normalizeLabel, type TableShape } from './table-shape';

/** A longer cell is a note, and not worth trying word by word. */
const MAX_HEADER_LENGTH = 120;

const MAX_CHOICES = 30;

/** Added to the rank of a header such as "SKU (required)", so that a plain one is read before it. */
const WITH_REMARK = 10_000;

const WORD_END = /(?<=[\p{L}\p{N}\p{Mn}])(?=[^\p{L}\p{N}\p{Mn}])/gu;
const IN_BRACKETS = /^\W*[([].*[)\]]\W*$/s;

const inWords = (column: string): string => columnName(column).replaceAll('_', ' ');

/** A header as a person gives it in an answer: by its text, or by its letter if another has the same. */
export function choiceAt(header: string[], place: number): string {
  const text = header[place] ?? '';
  const isUnique = header.filter((other) => normalizeLabel(other) === normalizeLabel(text)).length === 1;
  return isUnique &&
    normalizeLabel(text) !== '' &&
    normalizeLabel(text) !== NO_COLUMN &&
    text.length <= MAX_HEADER_LENGTH
    ? text
    : `column ${columnLetters(place)}`;
}

/** Decides which cell of a header row is which column. */
export class HeaderMatcher<Column extends string> {
  private readonly columns: Column[];
  /** For each column, its headers' gists. The lowest rank is read. */
  private readonly ranks = new Map<Column, Map<string, number>>();
  private readonly answers: { column: Column; header: string; isUsed: boolean }[];

  constructor(
    private readonly shape: TableShape<Column>,
    answers: string[],
  ) {
    this.columns = Object.keys(shape.headers) as Column[];
    for (const column of this.columns) {
      const listed = shape.headers[column];
      const preferred = shape.ranked?.includes(column)
        ? listed.map((header) => [header])
        : (this.rulesOf(column).preferred ?? []);
      const ranks = [...preferred, listed].flatMap((group, rank) =>
        group.map((header) => [normalizeLabel(header), rank] as const),
      );
      this.ranks.set(column, new Map(ranks.reverse()));
    }
    this.answers = answers.map((answer) => {
      const [, name = '', header = ''] = /^([^=]*)=(.*)$/s.exec(answer) ?? [];
      const column = this.columns.find((known) => normalizeLabel(known) === normalizeLabel(name));
      if (column && header) return { column, header, isUsed: normalizeLabel(header) === NO_COLUMN };
      const names = this.columns.map(columnName).join(', ');
      throw new Error(`"${answer}" does not name a column. Write COLUMN=HEADER, with one of ${names}`);
    });
  }

  /** The groups of needed columns that this row has no header for. */
  missingFrom(cells: string[]): Column[][] {
    const has = (column: Column): boolean =>
      this.chosenPlace(cells, column) !== undefined ||
      cells.some((cell) => this.rankOf(cell, column) !== undefined);
    return this.shape.needs.filter((group) => !group.some(has));
  }

  isAnswered(column: Column): boolean {
    return this.answers.some((answer) => answer.column === column);
  }

  /** Where each column stands. Throws if two cells could be the same column. `where` names the sheet, or the file. */
  placesIn(header: string[], where: string): Map<Column, number> {
    const places = new Map<Column, number>();
    for (const column of this.columns) {
      const place = this.chosenPlace(header, column);
      if (place !== undefined) places.set(column, place);
    }
    const chosen = [...places.values()];
    const free = header.flatMap((cell, place) => (cell && !chosen.includes(place) ? place : []));
    const unlisted = free.filter((place) => !this.isListed(header[place] ?? ''));
    for (const column of this.columns.filter((open) => !places.has(open) && !this.isLeftOut(open))) {
      const { resembles, takesFirst } = this.rulesOf(column);
      const best = this.bestPlaces(header, free, column);
      const isNeeded = this.shape.needs.some((group) => group[0] === column);
      // Beside an optional column's own header, a like one is only a detail of it, such as "Branch manager".
      const alike = unlisted.filter(
        (place) => (isNeeded || best.length === 0) && resembles?.(header[place] ?? ''),
      );
      if ((best.length > 1 && !takesFirst) || alike.length > 0) {
        const candidates = [...best, ...alike].slice(0, MAX_CHOICES).map((place) => choiceAt(header, place));
        throw whichColumn(column, candidates, where, !isNeeded && best.length === 0);
      }
      if (best[0] !== undefined) places.set(column, best[0]);
    }
    const lacking = this.shape.needs.filter((group) => !group.some((column) => places.has(column)));
    if (lacking.length > 0) throw this.noColumn(header, lacking, where);
    // In the shape's order, so that a row reads the same however its columns are arranged.
    return new Map([...places].sort(([a], [b]) => this.columns.indexOf(a) - this.columns.indexOf(b)));
  }

  /** Names what `header` lacks, and offers its unknown cells. */
  noColumn(header: string[], missing: Column[][], where: string): Error {
    const named = missing.map((group) =>
      group
        .slice(0, 2)
        .map((column) => `"${inWords(column)}"`)
        .join(' or '),
    );
    const filled = header.flatMap((cell, place) => (cell ? place : [])).slice(0, MAX_CHOICES);
    const found = filled.map((place) => header[place]?.slice(0, 40) ?? '');
    const message = `${where} has no ${named.join(' column, and no ')} column`;
    const choices = filled
      .filter((place) => /\p{L}/u.test(header[place] ?? ''))
      .map((place) => choiceAt(header, place));
    const column = missing[0]?.[0];
    if (column === undefined || choices.length < 2) return new Error(message);
    return new UnclearFile(`${message}. Its headers are ${quoted(found)}`, {
      about: columnName(column),
      choices,
    });
  }

  /** A mistyped answer must not leave the choice to the usual rules. */
  assertAnswersUsed(): void {
    const unused = this.answers.find(({ isUsed }) => !isUsed);
    if (unused)
      throw new Error(`The file has no column "${unused.header}" for the ${inWords(unused.column)}`);
  }

  private rulesOf(column: Column): ColumnRules {
    return this.shape.rules?.[column] ?? {};
  }

  private isLeftOut(column: Column): boolean {
    return this.answers.some(
      (answer) => answer.column === column && normalizeLabel(answer.header) === NO_COLUMN,
    );
  }

  private isListed(cell: string): boolean {
    return this.columns.some((column) => this.rankOf(cell, column) !== undefined);
  }

  private chosenPlace(cells: string[], column: Column): number | undefined {
    for (const answer of this.answers.filter((given) => given.column === column)) {
      const wanted = normalizeLabel(answer.header);
      const places = cells.flatMap((cell, place) =>
        cell && [cell, `column ${columnLetters(place)}`].some((name) => normalizeLabel(name) === wanted)
          ? place
          : [],
      );
      if (places.length !== 1 || wanted === NO_COLUMN) continue;
      answer.isUsed = true;
      return places[0];
    }
    return undefined;
  }

  private bestPlaces(header: string[], places: number[], column: Column): number[] {
    const ranks = places.map((place) => this.rankOf(header[place] ?? '', column) ?? Infinity);
    const best = Math.min(...ranks);
    return best === Infinity ? [] : places.filter((_place, at) => ranks[at] === best);
  }

  /** A listed header may be followed by a unit, by its translation, or by a remark in brackets. */
  private rankOf(cell: string, column: Column, isTranslation = false): number | undefined {
    if (cell === '' || cell.length > MAX_HEADER_LENGTH) return undefined;
    const [ranks, normalized] = [this.ranks.get(column), normalizeLabel(cell)];
    if (this.columns.some((any) => this.ranks.get(any)?.has(normalized))) return ranks?.get(normalized);
    const { isUnit } = this.rulesOf(column);
    for (const { index } of [...cell.matchAll(WORD_END)].reverse()) {
      const [rank, rest] = [ranks?.get(normalizeLabel(cell.slice(0, index))), cell.slice(index)];
      if (rank === undefined) continue;
      if (isUnit?.(rest)) return rank;
      const translated = isTranslation ? undefined : this.rankOf(rest, column, true);
      if (translated !== undefined) return Math.min(rank, translated);
      if (!isUnit && IN_BRACKETS.test(rest)) return rank + WITH_REMARK;
    }
    return undefined;
  }
}

export function whichColumn(column: string, headers: string[], where: string, mayBeNone: boolean): Error {
  const found = `${where} has ${quoted(headers)}`;
  return new UnclearFile(`Which column has the ${inWords(column)}${mayBeNone ? ', if any' : ''}? ${found}`, {
    about: columnName(column),
    choices: mayBeNone ? [...headers, NO_COLUMN] : headers,
  });
}
