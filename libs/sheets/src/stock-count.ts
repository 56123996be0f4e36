import { UnclearFile } from '@sanad/tabular';
import { hash } from 'node:crypto';
import { rowName, rowNameInSentence, type RowPlace } from './file-summary';
import type { FileLine } from './stock-file';
import { oneLine, refuseFile } from './waybill-cells';

/** A file's rows as a count. The same rows, as of the same time, are the same count in any order and format. */
export function countOf(
  rows: FileLine[],
  { location, as_of }: { location?: string; as_of?: string },
): { lines: FileLine['line'][]; reference: string } {
  const lines = rows.map(({ line }) => ({ ...line, location: line.location ?? location }));
  const content = lines.map(({ item, sku, location, quantity }, at) => {
    const exportedAt = rows[at]?.exportedAt;
    return JSON.stringify([item, sku, location, quantity, ...(exportedAt ? [exportedAt] : [])]);
  });
  return { lines, reference: `file:${hash('sha256', JSON.stringify([as_of, content.sort()]))}` };
}

/** The API names lines by their place in the request, and a person knows them by their row. */
export function withRowNumber(message: string, rows: RowPlace[]): string {
  const place = (at: string): RowPlace => rows[Number(at)] ?? { row: Number(at) + 1 };
  return oneLine(message)
    .replace(/^lines\.(\d+)\./, (_all, at: string) => `${rowName(place(at))}: `)
    .replace(/lines\.(\d+) too$/, (_all, at: string) => `${rowNameInSentence(place(at))} too`);
}

/** What the inventory service's refusal of a file's lines means for the person who sent the file. */
export function refusalOfCount(code: string | undefined, messages: string[], rows: FileLine[]): Error {
  const faults = messages.map((message) => withRowNumber(message, rows));
  if (code !== 'count_time_needed') return refuseFile(faults);
  const exportTimes = new Set(rows.flatMap(({ exportedAt }) => exportedAt ?? []));
  return new UnclearFile(['When was it counted? Stock has moved since the export:', ...faults].join('\n  '), {
    about: 'as_of',
    choices: exportTimes.size === 1 ? [...exportTimes] : [],
  });
}
