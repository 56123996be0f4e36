import type { OrderLine } from '@sanad/contracts/api';
export type Row = (string | number | null)[];

/** Control characters become spaces: an outsider's text must not drive the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

export const printJson = (value: unknown): void => console.log(JSON.stringify(value));

/** Leaves out the lines that do not apply. */
export function printLines(lines: (string | false | null | undefined)[]): void {
  for (const line of lines) if (line) console.log(printable(line));
}

export function printTable(header: string[], rows: Row[]): void {
  const cells = [header, ...rows].map((row) => row.map((cell) => printable(String(cell ?? '-'))));
  const widths = header.map((_name, column) =>
    cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  for (const row of cells)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}

/** A table after a blank line, or nothing if it has no rows. */
export function printSection(header: string[], rows: Row[]): void {
  if (rows.length === 0) return;
  console.log();
  printTable(header, rows);
}

/** The value as JSON with `--json`, and otherwise the text. */
export function printResult(value: unknown, { json }: { json?: boolean }, text: string): void {
  console.log(json ? JSON.stringify(value) : printable(text));
}

/** Names the products behind the line and item ids in the output above. */
export function printProducts(lines: OrderLine[]): void {
  printSection(
    ['LINE', 'ITEM', 'SKU', 'PRODUCT'],
    lines.map(({ id, item, sku, name }) => [id, item, sku, name]),
  );
}
