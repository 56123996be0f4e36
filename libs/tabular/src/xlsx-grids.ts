import { spreadsheetTime } from '@sanad/time';
import { posix } from 'node:path';
import type { CellFault, Grid, GridRow } from './grid';
import { cleanText } from './read-cell';
import { openZippedXml, type XmlElement, type ZippedXml } from './zipped-xml';

const MAX_COLUMNS = 16_384;

/** From the first day of a workbook's usual calendar to that of its "1904 date system". */
const DAYS_TO_1904 = 1_462;

/** What a cell's format makes of its number. */
type Shown = 'number' | 'day' | 'time';

interface Workbook {
  strings: string[];
  styles: Shown[];
  is1904: boolean;
  /** Its writer left the formulas for a spreadsheet to calculate. */
  isUncalculated: boolean;
}

async function all<T>(elements: AsyncIterable<XmlElement>, pick: (element: XmlElement) => T): Promise<T[]> {
  const picked: T[] = [];
  for await (const element of elements) picked.push(pick(element));
  return picked;
}

const attributesOf = ({ attributes }: XmlElement): XmlElement['attributes'] => attributes;

/** A string may be in runs of different fonts. "rPh" is a guide to its pronunciation. */
const stringOf = ({ name, text, children }: XmlElement): string =>
  name === 't'
    ? text.replace(/_x([\dA-F]{4})_/gi, (_all, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    : children.map((child) => (child.name === 'rPh' ? '' : stringOf(child))).join('');

/** Formats 14 to 22 and 45 to 47 are built in, so a workbook does not spell them out. */
function shownBy(id: number, code: string | undefined): Shown {
  if (code === undefined) {
    if (id >= 14 && id <= 17) return 'day';
    return (id >= 18 && id <= 22) || (id >= 45 && id <= 47) ? 'time' : 'number';
  }
  const letters = code.replace(/"[^"]*"|\[[^\]]{3,}\]|[\\_*]./g, '');
  if (/[hs]/i.test(letters)) return 'time';
  return /[dmy]/i.test(letters) ? 'day' : 'number';
}

async function stylesOf(read: ZippedXml, path: string): Promise<Shown[]> {
  const listed = async (list: string): Promise<XmlElement['attributes'][]> =>
    (await all(read(path, list), ({ children }) => children.map(attributesOf))).flat();
  const codes = new Map((await listed('numFmts')).map((item) => [item.numFmtId, item.formatCode]));
  return (await listed('cellXfs')).map(({ numFmtId }) => shownBy(Number(numFmtId), codes.get(numFmtId)));
}

function textOf(cell: XmlElement, { strings, styles, is1904 }: Workbook): string {
  const { t: type = 'n', s: style = '0' } = cell.attributes;
  if (type === 'inlineStr') return stringOf(cell);
  const value = cell.children.find(({ name }) => name === 'v')?.text ?? '';
  if (value === '') return '';
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return value === '1' ? 'true' : '';
  // Some programs add a "Z", but a cell has no zone.
  if (type === 'd') return value.replace(/Z$/, '');
  if (type !== 'n') return value;

  const [number, shown = 'number'] = [Number(value), styles[Number(style)]];
  const serial = is1904 && number >= 1 ? number + DAYS_TO_1904 : number;
  const time = shown === 'number' ? null : spreadsheetTime(serial, shown === 'time');
  // A number keeps its digits, as a barcode has more than a float can hold. Up to 15, an exponent has lost none.
  return time ?? (/e/i.test(value) && Math.abs(number) < 1e15 ? String(number) : value);
}

function faultOf({ attributes, children }: XmlElement, { isUncalculated }: Workbook): CellFault | null {
  if (attributes.t === 'e') return 'error';
  if (!children.some(({ name }) => name === 'f') || attributes.t === 'inlineStr') return null;
  const result = children.find(({ name }) => name === 'v')?.text;
  // Only text can be an empty result. Some programs save 0 for every formula, and have the workbook calculated on opening.
  const isSaved = result === '' ? attributes.t === 'str' : result && !(isUncalculated && result === '0');
  return isSaved ? null : 'unsaved_formula';
}

/** A cell that is left out moves none of the others. */
function cellsOf(row: XmlElement, workbook: Workbook): Required<Omit<GridRow, 'number'>> {
  const cells: string[] = [];
  const faults = new Map<number, CellFault>();
  for (const cell of row.children.filter(({ name }) => name === 'c')) {
    const letters = cell.attributes.r?.match(/[A-Z]/g) ?? [];
    const column = letters.reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);
    if (column > MAX_COLUMNS) throw new Error(`it has over ${MAX_COLUMNS} columns`);
    while (cells.length < column - 1) cells.push('');
    const fault = faultOf(cell, workbook);
    if (fault) faults.set(cells.length, fault);
    cells.push(textOf(cell, workbook));
  }
  return { cells, faults };
}

const unreadable = (error: unknown): Error =>
  new Error(`This workbook cannot be read: ${(error as Error).message}`, { cause: error });

async function* rowsOf(rows: AsyncIterable<XmlElement>, workbook: Workbook): AsyncGenerator<GridRow> {
  let number = 0;
  try {
    for await (const row of rows) {
      number = Number(row.attributes.r ?? number + 1);
      const { cells, faults } = cellsOf(row, workbook);
      if (cells.some(Boolean) || faults.size > 0) yield { number, cells, faults };
    }
  } catch (error) {
    throw unreadable(error);
  }
}

async function sheetsOf(read: ZippedXml): Promise<Grid[]> {
  const parts = await all(read('xl/_rels/workbook.xml.rels', 'Relationship'), ({ attributes }) => ({
    id: attributes.Id,
    type: posix.basename(attributes.Type ?? ''),
    path: posix.resolve('/xl', attributes.Target ?? '').slice(1),
  }));
  const pathOf = (key: 'id' | 'type', value?: string): string =>
    parts.find((part) => part[key] === value)?.path ?? '';
  const sheets = await all(read('xl/workbook.xml', 'sheet'), attributesOf);
  if (sheets.length === 0) throw new Error('it has no sheet. Save it as XLSX or CSV');
  const [settings] = await all(read('xl/workbook.xml', 'workbookPr'), attributesOf);
  const [calculation] = await all(read('xl/workbook.xml', 'calcPr'), attributesOf);
  const workbook = {
    // Cells point into this list at random, so it has to be held.
    strings: await all(read(pathOf('type', 'sharedStrings'), 'si'), stringOf),
    styles: await stylesOf(read, pathOf('type', 'styles')),
    is1904: ['1', 'true'].includes(settings?.date1904 ?? ''),
    isUncalculated: ['1', 'true'].includes(calculation?.fullCalcOnLoad ?? ''),
  };
  return sheets.map((sheet) => {
    const id = Object.entries(sheet).find(([name]) => name.endsWith(':id'))?.[1];
    return {
      sheet: cleanText(sheet.name ?? ''),
      isHidden: (sheet.state ?? 'visible') !== 'visible',
      decimalMark: '.',
      isSplitText: false,
      rows: () => rowsOf(read(pathOf('id', id), 'row'), workbook),
    };
  });
}

/**
 * Workbook libraries hold a whole sheet, or stream it and turn its numbers into floats and its dates into
 * instants. Here a number keeps its digits, and a date is what the clock showed.
 */
export async function xlsxGrids(file: string, maxUnpackedBytes: number): Promise<Grid[]> {
  try {
    return await sheetsOf(await openZippedXml(file, maxUnpackedBytes));
  } catch (error) {
    throw unreadable(error);
  }
}
