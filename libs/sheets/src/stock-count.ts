import { hash } from 'node:crypto';
import type { FileLine } from './stock-file';
import { oneLine } from './waybill-cells';

/** A file's rows as a count. The same rows, as of the same time, are the same count in any order and format. */
export function countOf(
  rows: FileLine[],
  { location, as_of }: { location?: string; as_of?: string },
): { lines: FileLine['line'][]; reference: string } {
  const lines = rows.map(({ line }) => ({ ...line, location: line.location ?? location }));
  const content = lines.map(({ item, sku, location, quantity }) =>
    JSON.stringify([item, sku, location, quantity]),
  );
  return { lines, reference: `file:${hash('sha256', JSON.stringify([as_of, content.sort()]))}` };
}

/** The API names lines by their place in the request, and a person knows them by their row. */
export function withRowNumber(message: string, rows: { row: number }[]): string {
  const row = (at: string): string => String(rows[Number(at)]?.row);
  return oneLine(message)
    .replace(/^lines\.(\d+)\./, (_all, at: string) => `Row ${row(at)}: `)
    .replace(/lines\.(\d+) too$/, (_all, at: string) => `row ${row(at)} too`);
}
