import escapeXml from 'escape-html';
import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { cellName } from './cell-name';
import type { Cell, Rows } from './write-csv';

// The libraries that stream a workbook take one sheet, or are no longer kept.

export interface Sheet {
  name: string;
  /** Asked for once the sheets before it have been written. The first is the header. */
  rows(): Rows;
}

const MAX_ROWS = 1_048_576;
const CHUNK_CHARACTERS = 65_536;

const OPENXML = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${OPENXML}/spreadsheetml/2006/main"`;
const RELATION = `${OPENXML}/officeDocument/2006/relationships`;
const PART_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';

/** General, text, and two decimals. The text format keeps a cell's leading zeros when somebody edits it. */
const STYLES = `<styleSheet ${MAIN}><fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="3"><xf/><xf numFmtId="49" applyNumberFormat="1"/><xf numFmtId="2" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

function cellXml(cell: Cell, place: string): string {
  if (cell === null) return '';
  if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`;
  if (typeof cell === 'object')
    return `<c r="${place}" s="${/\.\d\d$/.test(cell.decimal) ? 2 : 0}"><v>${escapeXml(cell.decimal)}</v></c>`;
  // XML cannot hold most control characters, and Excel reads "_x0041_" as a letter.
  const text = escapeXml(cell.replace(/(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/gu, ' ')).replace(
    /_(?=x[\da-f]{4}_)/gi,
    '_x005F_',
  );
  return `<c r="${place}" s="1" t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}

async function* sheetXml(sheet: Sheet, rightToLeft: boolean): AsyncGenerator<string> {
  let xml = `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0" rightToLeft="${Number(rightToLeft)}">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>`;
  let number = 0;
  for await (const row of sheet.rows()) {
    if (++number > MAX_ROWS) throw new Error(`A sheet holds ${MAX_ROWS} rows, and "${sheet.name}" has more`);
    xml += `<row r="${number}">${row.map((cell, at) => cellXml(cell, cellName(at, number))).join('')}</row>`;
    if (xml.length < CHUNK_CHARACTERS) continue;
    yield xml;
    xml = '';
  }
  yield `${xml}</sheetData></worksheet>`;
}

function relationships(targets: [type: string, target: string][]): string {
  const each = targets.map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATION}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${OPENXML}/package/2006/relationships">${each.join('')}</Relationships>`;
}

/** An XLSX file, of which no more than a few rows are ever held. */
export function writeWorkbook(sheets: Sheet[], { rightToLeft = false } = {}): Readable {
  const paths = sheets.map((_sheet, at) => `worksheets/sheet${at + 1}.xml`);
  const typed = (path: string, type: string): string =>
    `<Override PartName="/xl/${path}" ContentType="${PART_TYPE}.${type}+xml"/>`;
  const named = sheets.map(
    ({ name }, at) => `<sheet name="${escapeXml(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${OPENXML}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
${[typed('workbook.xml', 'sheet.main'), typed('styles.xml', 'styles'), ...paths.map((path) => typed(path, 'worksheet'))].join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATION}"><sheets>${named.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...paths.map((path): [string, string] => ['worksheet', path]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': STYLES,
  };
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  for (const [path, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(DECLARATION + xml), path);
  for (const [at, sheet] of sheets.entries()) {
    const xml = Readable.from(sheetXml(sheet, rightToLeft), { objectMode: false });
    zip.addReadStream(
      xml.on('error', (error) => output.destroy(error)),
      `xl/${paths[at] ?? ''}`,
    );
  }
  zip.end();
  return output;
}
