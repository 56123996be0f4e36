/** Control characters become spaces: a cell may hold a stranger's text, and must not drive the terminal. */
export function printTable(header: string[], rows: (string | number | null)[][]): void {
  const cells = [header, ...rows].map((row) =>
    row.map((cell) => String(cell ?? '-').replace(/\p{Cc}/gu, ' ')),
  );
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
