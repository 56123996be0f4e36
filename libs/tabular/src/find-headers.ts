import { quoted } from './file-question';
import type { Grid, GridRow } from './grid';
import type { HeaderMatcher } from './header-matcher';
import { cleanText } from './read-cell';
import { normalizeLabel } from './table-shape';

/** Titles and notes may stand above the header. */
export const HEADER_WITHIN_ROWS = 30;

export interface HeaderSearch<Column extends string> {
  grid: Grid;
  /** The header, or else the row that is most like one. */
  header: GridRow;
  /** The groups of needed columns that `header` lacks. */
  missing: Column[][];
  /** The rows above it that are not blank. */
  titles: GridRow[];
}

export const subjectOf = ({ sheet }: Grid): string => (sheet === null ? 'The file' : `Sheet "${sheet}"`);

const widthOf = ({ cells }: GridRow): number => cells.filter(Boolean).length;

const byLikeness = (a: HeaderSearch<string>, b: HeaderSearch<string>): number =>
  a.missing.length - b.missing.length || widthOf(b.header) - widthOf(a.header);

/** Undefined for a grid with nothing in its first rows. */
async function searchIn<Column extends string>(
  grid: Grid,
  matcher: HeaderMatcher<Column>,
): Promise<HeaderSearch<Column> | undefined> {
  const tried: HeaderSearch<Column>[] = [];
  try {
    for await (const row of grid.rows()) {
      if (row.number > HEADER_WITHIN_ROWS) break;
      const header = {
        number: row.number,
        cells: row.cells.map((cell) => cleanText(cell).replace(/\s+/g, ' ')),
      };
      if (widthOf(header) === 0) continue;
      const missing = matcher.missingFrom(header.cells);
      tried.push({ grid, header, missing, titles: tried.map((above) => above.header) });
      if (missing.length === 0) break;
    }
  } catch (error) {
    // Text that is split at the wrong separator may not parse at all.
    if (!grid.isSplitText) throw error;
  }
  return tried.sort(byLikeness)[0];
}

function chosenAmong(grids: Grid[], wanted: string[]): Grid[] {
  const sheets = grids.flatMap(({ sheet }) => sheet ?? []);
  const chosen = wanted.map((name) => {
    const sheet = sheets.includes(name)
      ? name
      : sheets.find((known) => normalizeLabel(known) === normalizeLabel(name));
    if (sheet !== undefined) return sheet;
    throw new Error(
      `The file has no sheet "${name}"${sheets.length > 0 ? `. It has ${quoted(sheets)}` : ''}`,
    );
  });
  return grids.filter(({ sheet }) => wanted.length === 0 || chosen.includes(sheet ?? ''));
}

/** The grids to read, and the sheets that show something but have no such table. Throws if there is none to read. */
export async function findHeaders<Column extends string>(
  grids: Grid[],
  matcher: HeaderMatcher<Column>,
  sheets: string[],
): Promise<Record<'found' | 'incomplete', HeaderSearch<Column>[]>> {
  const searches: HeaderSearch<Column>[] = [];
  for (const grid of chosenAmong(grids, sheets)) {
    const search = await searchIn(grid, matcher);
    // The other grids of a text file are the same text.
    if (search?.missing.length === 0 && grid.isSplitText) return { found: [search], incomplete: [] };
    if (search) searches.push(search);
  }
  const shown = searches.filter(({ grid }) => !grid.isHidden || sheets.length > 0);
  const found = shown.filter(({ missing }) => missing.length === 0);
  const incomplete = shown.filter(({ missing }) => missing.length > 0).sort(byLikeness);
  const [closest] = incomplete;
  if (closest && (found.length === 0 || sheets.length > 0))
    throw matcher.noColumn(closest.header.cells, closest.missing, subjectOf(closest.grid));
  if (found.length === 0) throw new Error(`The file has nothing in its first ${HEADER_WITHIN_ROWS} rows`);
  return { found, incomplete };
}
