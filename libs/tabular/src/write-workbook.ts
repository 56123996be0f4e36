import escapeXml from 'escape-html';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import ZipStream from 'zip-stream';
import { ByteWriter } from './byte-writer';
import { columnLetters } from './cell-name';
import type { Cell, RowBatches } from './write-csv';

// The libraries that stream a workbook take one sheet, or are no longer kept.

export interface Sheet {
  name: string;
  /** Asked for once the sheets before it have been written. */
  batches: () => RowBatches;
}

export interface WorkbookOptions {
  rightToLeft?: boolean;
  /** In one sheet, with its header. Excel's limit by default. */
  maxRows?: number;
}

const MAX_ROWS = 1_048_576;

/**
 * Rows repeat so much that harder compression saves little, and takes several times as long. With room for a whole
 * batch's output, zlib's thread does not wait for the main one, which makes the next batch meanwhile.
 */
const COMPRESSION = { level: 2, chunkSize: 2 ** 20 };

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

/** XML cannot hold most control characters, Excel reads "_x0041_" as a letter, and it trims text unless told not to. */
const NEEDS_CARE = /[\p{Cc}\uFFFE\uFFFF&<>]|_x|^\s|\s$/iu;

function escapedText(text: string): string {
  const safe = escapeXml(text.replace(/(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/gu, ' '));
  return safe.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
}

/** All of a cell after its name. */
function writeCell(xml: ByteWriter, cell: NonNullable<Cell>): void {
  if (typeof cell !== 'string') {
    const figure = typeof cell === 'number' ? String(cell) : cell.decimal;
    const hasTwoDecimals = typeof cell !== 'number' && figure[figure.length - 3] === '.';
    xml
      .write(hasTwoDecimals ? '" s="2"><v>' : '"><v>')
      .write(escapeXml(figure))
      .write('</v></c>');
  } else if (NEEDS_CARE.test(cell)) {
    xml
      .write('" s="1" t="inlineStr"><is><t xml:space="preserve">')
      .write(escapedText(cell))
      .write('</t></is></c>');
  } else {
    xml.write('" s="1" t="inlineStr"><is><t>').write(cell).write('</t></is></c>');
  }
}

/** Writes one table's rows. What a sheet has no room for goes on in the next, under the same header. */
class TableWriter {
  isDone = false;
  private readonly xml = new ByteWriter();
  private header: Cell[] | undefined;
  private waiting: Cell[][] = [];
  private readonly cellStarts: string[] = [];
  private readonly batches: AsyncIterator<Cell[][]>;

  constructor(
    batches: RowBatches,
    private readonly options: Required<WorkbookOptions>,
  ) {
    this.batches = Readable.from(batches, { highWaterMark: 1 })[Symbol.asyncIterator]() as AsyncIterator<
      Cell[][]
    >;
  }

  async *nextSheet(): AsyncGenerator<string | Buffer> {
    const { rightToLeft, maxRows } = this.options;
    yield `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0" rightToLeft="${Number(rightToLeft)}">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>`;
    if (this.header) this.waiting.unshift(this.header);
    for (let written = 0; (await this.hasRows()) && written < maxRows;) {
      this.header ??= this.waiting[0];
      const rows = this.waiting.splice(0, maxRows - written);
      yield this.rowsXml(rows, written + 1);
      written += rows.length;
    }
    yield '</sheetData></worksheet>';
  }

  private async hasRows(): Promise<boolean> {
    while (this.waiting.length === 0 && !this.isDone) {
      const next = await this.batches.next();
      if (next.done) this.isDone = true;
      else this.waiting = [...next.value];
    }
    return this.waiting.length > 0;
  }

  private rowsXml(rows: Cell[][], firstNumber: number): Buffer {
    const { xml, cellStarts } = this;
    for (const [place, row] of rows.entries()) {
      const number = String(firstNumber + place);
      xml.write('<row r="').write(number).write('">');
      for (let at = 0; at < row.length; at++) {
        const cell = row[at] ?? null;
        if (cell !== null)
          writeCell(xml.write((cellStarts[at] ??= `<c r="${columnLetters(at)}`)).write(number), cell);
      }
      xml.write('</row>');
    }
    return xml.take();
  }
}

function relationships(targets: [type: string, target: string][]): string {
  const each = targets.map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATION}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${OPENXML}/package/2006/relationships">${each.join('')}</Relationships>`;
}

const pathOfSheet = (at: number): string => `worksheets/sheet${at + 1}.xml`;

/** The files that describe the workbook, by path. */
function describeWorkbook(names: string[]): Record<string, string> {
  const paths = names.map((_name, at) => pathOfSheet(at));
  const typed = (path: string, type: string): string =>
    `<Override PartName="/xl/${path}" ContentType="${PART_TYPE}.${type}+xml"/>`;
  const named = names.map(
    (name, at) => `<sheet name="${escapeXml(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  return {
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
}

/** An XLSX file, of which no more than a few batches of rows are ever held. */
export function writeWorkbook(
  sheets: Sheet[],
  { rightToLeft = false, maxRows = MAX_ROWS }: WorkbookOptions = {},
): Readable {
  const zip = new ZipStream({ zlib: COMPRESSION });
  const add = promisify<Readable | string, { name: string }, unknown>(zip.entry.bind(zip));
  const names: string[] = [];
  async function writeAll(): Promise<void> {
    for (const { name, batches } of sheets) {
      const table = new TableWriter(batches(), { rightToLeft, maxRows });
      for (let part = 1; !table.isDone; part++) {
        const xml = Readable.from(table.nextSheet(), { objectMode: false });
        xml.once('error', (error) => zip.destroy(error));
        await add(xml, { name: `xl/${pathOfSheet(names.length)}` });
        names.push(part === 1 ? name : `${name} ${part}`);
      }
    }
    // Last, since only now is the number of sheets known.
    for (const [name, xml] of Object.entries(describeWorkbook(names))) await add(DECLARATION + xml, { name });
    zip.finalize();
  }
  writeAll().catch((error: unknown) => zip.destroy(error as Error));
  return zip;
}
