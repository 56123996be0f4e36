import { describeFile, type FileSummary } from '@sanad/sheets';
import { type Answers, type Question, UnclearFile } from '@sanad/tabular';
import { withWesternDigits } from '@sanad/time';
import { ask, canAsk } from '../agrees';
import { printable, printLines } from '../print';

interface FileOptions extends Answers {
  asOf?: string;
  json?: boolean;
}

export const printFileSummary = (summary: FileSummary): void =>
  printLines(describeFile(summary).map(printable));

/** The choices, each with what it means where that is not plain. */
const choicesIn = ({ about, choices }: Question): [choice: string, remark: string][] =>
  about === 'as_of'
    ? [
        ...choices.map((time): [string, string] => [time, ', if it was counted at the export']),
        ['now', ', if it was counted just now'],
      ]
    : choices.map((choice) => [printable(choice), '']);

function howToAnswer(question: Question): string {
  const { about } = question;
  const options = choicesIn(question).map(([choice, remark]) => {
    if (about === 'as_of') return `--as-of ${choice}${remark}`;
    return about === 'sheet' ? `--sheet "${choice}"` : `--column ${about}="${choice}"`;
  });
  const other = about === 'as_of' ? ['--as-of "2026-01-31 14:30", with the time of the count'] : [];
  return [`Add ${about === 'sheet' ? 'one or more' : 'one'} of these:`, ...options, ...other].join('\n  ');
}

/** Empty if the person gives no answer. */
async function askFor({ message, question }: UnclearFile): Promise<string[]> {
  const choices = choicesIn(question);
  printLines([
    ...message.split('\n').map(printable),
    ...choices.map(([choice, remark], at) => `  ${at + 1}. ${choice}${remark}`),
  ]);
  const isTime = question.about === 'as_of';
  const isSheets = question.about === 'sheet';
  const typed = await ask(isSheets ? 'Their numbers:' : isTime ? 'Its number, or a time:' : 'Its number:');
  if (isTime && typed.length > 2) return [typed];
  const picked = typed.split(/[\s,،]+/).map((number) => choices[Number(withWesternDigits(number)) - 1]?.[0]);
  return picked.every((choice) => choice !== undefined) && (isSheets || picked.length === 1) ? picked : [];
}

/** Tries again with each answer that a person gives. Away from a terminal, it says which option gives the answer. */
export async function withAnswers<Options extends FileOptions, Result>(
  options: Options,
  attempt: (options: Options) => Promise<Result>,
): Promise<Result> {
  try {
    return await attempt(options);
  } catch (error) {
    if (!(error instanceof UnclearFile)) throw error;
    const { about } = error.question;
    const picked = canAsk() && !options.json ? await askFor(error) : [];
    const [first] = picked;
    if (first === undefined)
      throw new Error(`${error.message}\n${howToAnswer(error.question)}`, { cause: error });
    if (about === 'as_of') return withAnswers({ ...options, asOf: first }, attempt);
    if (about === 'sheet') return withAnswers({ ...options, sheet: picked }, attempt);
    return withAnswers({ ...options, column: [...(options.column ?? []), `${about}=${first}`] }, attempt);
  }
}
