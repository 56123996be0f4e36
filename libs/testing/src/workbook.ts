import { strToU8, zipSync } from 'fflate';

/** Text, or a cell's own XML for what no writer saves on request, such as a formula without its result. */
type Cell = string | { xml: string };

export const UNSAVED_FORMULA = { xml: '<c><f>A1+1</f><v/></c>' };

export const errorCell = (error: string): Cell => ({ xml: `<c t="e"><f>A1+1</f><v>${error}</v></c>` });

const xmlOf = (cell: Cell): string =>
  typeof cell === 'string' ? `<c t="inlineStr"><is><t>${cell}</t></is></c>` : cell.xml;

/** An XLSX file of one sheet. `settings` is XML for the workbook's own part. */
export function aWorkbook(rows: Cell[][], settings = ''): Uint8Array {
  const sheet = rows.map((cells) => `<row>${cells.map(xmlOf).join('')}</row>`).join('');
  return zipSync({
    'xl/workbook.xml': strToU8(`<workbook><sheet name="Sheet1" r:id="s"/>${settings}</workbook>`),
    'xl/_rels/workbook.xml.rels': strToU8(
      '<Relationships><Relationship Id="s" Type="x/worksheet" Target="sheet.xml"/></Relationships>',
    ),
    'xl/sheet.xml': strToU8(`<worksheet><sheetData>${sheet}</sheetData></worksheet>`),
  });
}
