/** The answer that an optional column is not in the file. */
export const NO_COLUMN = 'none';

export interface Question {
  /** `sheet`, `as_of`, or a column such as `quantity`. */
  about: string;
  choices: string[];
}

/** What a person has said about a file. */
export interface Answers {
  /** Each is such as "quantity=Counted qty". Sheets may differ, so a column may have several. */
  column?: string[];
  /** The sheets to read. */
  sheet?: string[];
}

/** The file can be read in more than one way, and a person must say which. */
export class UnclearFile extends Error {
  constructor(
    message: string,
    readonly question: Question,
  ) {
    super(message);
  }
}

export const quoted = (texts: string[]): string => texts.map((text) => `"${text}"`).join(', ');
