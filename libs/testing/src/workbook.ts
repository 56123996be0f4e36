import { strToU8, zipSync } from 'fflate';

/** Text, or a cell's own XML for what no writer saves on request, such as a formula without its result. */
type Cell = string | { xml: string };

export const UNSAVED_FORMULA = { xml: '<c><f>A1+1</f><v/></c>' };

export const errorCell = (error: string): Cell => ({ xml: `<c t="e"><f>A1+1</f><v>${error}</v></c>` });

const xmlOf = (cell: Cell): string =>
  typeof cell === 'string' ? `<c t="inlineStr"><is><t>${cell}</t></is></c>` : cell.xml;

/** An XLSX file with these sheets, by name. `settings` is XML for the workbook's own part. */
export function aWorkbookOf(
  sheets: Record<string, Cell[][]>,
  { settings = '', hidden = [] }: { settings?: string; hidden?: string[] } = {},
): Uint8Array {
  const listed = Object.keys(sheets).map(
    (name, at) =>
      `<sheet name="${name}" state="${hidden.includes(name) ? 'hidden' : 'visible'}" r:id="s${at}"/>`,
  );
  const targets = listed.map((_, at) => `<Relationship Id="s${at}" Type="x/worksheet" Target="${at}.xml"/>`);
  const parts = Object.values(sheets).map((rows, at): [string, Uint8Array] => {
    const xml = rows.map((cells) => `<row>${cells.map(xmlOf).join('')}</row>`).join('');
    return [`xl/${at}.xml`, strToU8(`<worksheet><sheetData>${xml}</sheetData></worksheet>`)];
  });
  return zipSync({
    'xl/workbook.xml': strToU8(`<workbook>${listed.join('')}${settings}</workbook>`),
    'xl/_rels/workbook.xml.rels': strToU8(`<Relationships>${targets.join('')}</Relationships>`),
    ...Object.fromEntries(parts),
  });
}

export const aWorkbook = (rows: Cell[][], settings = ''): Uint8Array =>
  aWorkbookOf({ Sheet1: rows }, { settings });

/** For a sheet that is easier to write as lines of text. */
export const rowsFrom = (text: string): string[][] => text.split('\n').map((line) => line.split(','));
