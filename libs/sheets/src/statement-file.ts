import {
  type Answers,
  assertReadable,
  cellName,
  normalizeLabel,
  type Note,
  parseDecimal,
  quoted,
  readTables,
  type Table,
  type TableFile,
  type TableRow,
  UnclearFile,
} from '@sanad/tabular';
import { messageOf } from '@sanad/telemetry';
import { type AmountUnit, sameUnit, unitIn, unitInNote } from './amount-unit';
import {
  type FileSummary,
  placeOf,
  rowName,
  type SheetSummary,
  summarizeFile,
  summarizeSheet,
  UNNAMED_SHEET,
} from './file-summary';
import { STATEMENT_SHAPE, type StatementColumn as Column } from './statement-columns';
import { MAY_BE_UNDELIVERED, mayNameUndelivered, meaningOfHeading, Sections } from './statement-sections';
import { isDeliveryHeader, wasDelivered } from './statement-status';
import { RunningTotals } from './statement-totals';
import { isWording, MAX_FAULTS, NOTHING_YET, refuseRows, waybillOf } from './waybill-cells';

/** What stands in place of a waybill at the foot of a statement. */
const SUMMING_UP = /total|\b(sum|net|fees?|charges?|vat|balance)\b|[اإ]جمالي|مجموع|صافي|رسوم|ضريب|رصيد/i;

const RIYALS = /^(sar|sr|رس|ريال|ريالسعودي|﷼|⃁)$/;
const UNIT = '[\\p{L}\\p{Sc}][\\p{L}\\p{Sc}. ]*';
const WITH_UNIT = new RegExp(`^(${UNIT})?(.*?) ?(${UNIT})?$`, 'u');

export interface StatementLine {
  row: number;
  waybill: string;
  amount: string;
  currency?: string;
  /** Only on a parcel that was not delivered. Its `amount` is what the file states, and none of it is remitted. */
  delivered?: false;
}

export interface Statement {
  lines: StatementLine[];
  summary: FileSummary;
}

type Amount = Pick<StatementLine, 'amount' | 'currency'>;

function currencyOf(text: string): string {
  if (RIYALS.test(normalizeLabel(text)) || RIYALS.test(text)) return 'SAR';
  if (/^[a-z]{3}$/i.test(text)) return text.toUpperCase();
  throw new Error(`"${text}" is not a currency. Write its code, such as SAR`);
}

function riyalsOf(halalas: string, cell: string): string {
  if (halalas.includes('.') || /\p{L}/u.test(cell))
    throw new Error(`"${cell}" is not a whole number of halalas`);
  return halalas
    .padStart(3, '0')
    .replace(/\d\d$/, '.$&')
    .replace(/\.00$|(?<=\.\d)0$/, '');
}

function parseAmount(
  cell: string,
  currency: string | undefined,
  stated: AmountUnit | undefined,
  decimalMark: '.' | null,
): Amount {
  const [, before, number = '', after] = WITH_UNIT.exec(cell) ?? [];
  if (/^\(.*\)$|^[-−]|-$/.test(number))
    throw new Error(
      `the amount "${cell}" is negative. Take out the row, and reverse the remittance that it corrects`,
    );
  const typed = parseDecimal(number || cell, decimalMark);
  // A spreadsheet saves 204.13 as 204.13000000000002.
  const amount = /\.\d{9}/.test(typed) ? String(Number(Number(typed).toFixed(6))) : typed;
  if (!/^\d{1,12}(\.\d{1,3})?$/.test(amount))
    throw new Error(`"${cell}" has too many digits for an amount of money`);
  const [unit, another] = new Set(
    [before, after, currency, stated?.currency].flatMap((text) => (text ? currencyOf(text.trim()) : [])),
  );
  if (another) throw new Error(`it is in both ${unit ?? ''} and ${another}`);
  return { amount: stated?.inHalalas ? riyalsOf(amount, cell) : amount, currency: unit };
}

/** Reads one sheet from top to bottom, since a row's meaning depends on the headings and the rows above it. */
class SheetReader {
  private readonly totals = new RunningTotals();
  private readonly sections: Sections;
  private readonly hasDeliveryColumn: boolean;
  private unit: AmountUnit | undefined;
  private hasLines = false;

  constructor(private readonly table: Table<Column>) {
    const { amount, net = '' } = table.headers;
    if (amount === undefined)
      throw new UnclearFile(
        `"${net}" may be what is left after the carrier's fees. If it is what was collected, name it as the amount column`,
        { about: 'amount', choices: [net, ...table.unread.map(({ header }) => header)] },
      );
    this.sections = new Sections(table.sheet, table.titles);
    this.hasDeliveryColumn = table.matchedHeaders.some(isDeliveryHeader);
    this.unit = unitIn(amount);
    // A title may be about the payout's currency, so the amounts' own header or column comes first.
    if (!this.unit && table.headers.currency === undefined)
      for (const title of table.titles) this.takeUnit(title);
  }

  get summary(): SheetSummary {
    const { unit, table } = this;
    const summary = summarizeSheet(
      table,
      { currency: unit?.currency, unit: unit?.inHalalas ? 'halalas' : undefined },
      ['net'],
    );
    if (table.matchedHeaders.length > 0) summary.columns.status = table.matchedHeaders.join(' + ');
    return summary;
  }

  /** Null for a total, a fee, a heading or a note. */
  lineIn(row: TableRow<Column>): StatementLine | null {
    assertReadable(row, ['waybill']);
    const hasFigure = /\p{Nd}/u.test(row.cells.amount ?? '');
    if (this.isSkipped(row, hasFigure)) {
      const note = this.table.noteIn(row);
      if (hasFigure) this.takeTotal(row, note);
      else {
        this.takeUnit(note);
        this.sections.addNote(note);
      }
      this.totals.startSubtotal();
      return null;
    }
    const waybill = waybillOf(row.cells.waybill);
    const isDelivered = wasDelivered(row.matched ?? [], this.sections.addLine());
    if (isDelivered && !this.hasDeliveryColumn) this.assertNoOtherStatus(row);
    const line: StatementLine = { row: row.number, waybill, ...this.amountIn(row, isDelivered) };
    if (!isDelivered) line.delivered = false;
    this.totals.add(line);
    this.hasLines = true;
    return line;
  }

  private isSkipped(row: TableRow<Column>, hasFigure: boolean): boolean {
    const { waybill = '' } = row.cells;
    const isSum = (): boolean => this.totals.hasSum(this.amountIn(row, true).amount);
    if (isWording(waybill)) {
      if (SUMMING_UP.test(waybill) || (!hasFigure && !row.faults?.amount)) return true;
      // A total under no word that says so.
      if (isSum()) return true;
      if (waybill) throw new Error(`"${waybill}" is not a waybill, and its amount is not a total`);
    }
    // A total beside the count of the rows, or a heading with a count, such as "RTO (3)".
    return hasFigure
      ? this.totals.hasCount(waybill) && isSum()
      : /[ (]/.test(waybill) && meaningOfHeading(waybill) !== undefined;
  }

  /** A section may be named only under its rows, which have been read as delivered by then. */
  private takeTotal(row: TableRow<Column>, note: Note): void {
    const label = note.text.replace(/[\s\p{Nd}.,]+$/u, '');
    const isUnexplained = !this.hasDeliveryColumn && this.totals.isAllDelivered;
    const isZero = !/[1-9١-٩]/.test(row.cells.amount ?? '');
    if (isUnexplained && !isZero && mayNameUndelivered(label))
      throw new Error(
        `"${label}" has an amount, and no row above it is marked as not delivered. Put a heading over those rows, or take out this one`,
      );
    this.sections.addTotal(note);
  }

  private takeUnit({ text }: Note): void {
    const unit = unitInNote(text);
    if (!unit) return;
    const before = this.unit ?? (this.hasLines ? { currency: 'SAR', inHalalas: false } : unit);
    if (!sameUnit(before, unit) && (unit.inHalalas || this.table.headers.currency === undefined))
      throw new Error(
        `"${text}" changes the unit of the amounts. Give the unit in their header, and take out this row`,
      );
    if (!this.hasLines) this.unit = unit;
  }

  /** A status under a header that does not say so, or the label of a group of rows. */
  private assertNoOtherStatus({ number, saved }: TableRow<Column>): void {
    for (const { header, place } of this.table.unread) {
      const text = saved[place] ?? '';
      if (MAY_BE_UNDELIVERED.test(text) && meaningOfHeading(text) === 'undelivered')
        throw new Error(
          `"${text}" in cell ${cellName(place, number)} may be the parcel's status. If it is, change the header "${header}" to Status. If not, take out that column`,
        );
    }
  }

  /** A blank or a dash means nothing collected only on a parcel that was not delivered. On any other, the amount may be missing. */
  private amountIn(row: TableRow<Column>, isDelivered: boolean): Amount {
    assertReadable(row, ['amount', 'currency']);
    const { amount: cell = '', currency } = row.cells;
    const name = this.table.cellName('amount', row.number);
    if (cell === '' || NOTHING_YET.test(cell)) {
      if (!isDelivered) return { amount: '0' };
      throw new Error(
        `the amount in cell ${name} is ${cell ? `"${cell}"` : 'blank'}. Write what was collected, or 0 if nothing was`,
      );
    }
    try {
      return parseAmount(cell, currency, this.unit, this.table.decimalMark);
    } catch (error) {
      throw new Error(`${messageOf(error)} (cell ${name})`, { cause: error });
    }
  }
}

/** A second sheet with waybills and amounts may list the fees, or last month's parcels. */
function assertSheetsBelong({ tables }: TableFile<Column>): void {
  const sheets = tables.flatMap(({ sheet }) => sheet ?? []);
  if (sheets.length > 1 && sheets.some((sheet) => !UNNAMED_SHEET.test(sheet) && !meaningOfHeading(sheet)))
    throw new UnclearFile(`Which sheets list what was collected? The file has ${quoted(sheets)}`, {
      about: 'sheet',
      choices: sheets,
    });
}

/** Throws, naming the rows at fault or asking a question, unless all of it can be sent. */
export async function readStatement(
  path: string,
  { amountColumn, column = [], sheet = [] }: Answers & { amountColumn?: string } = {},
): Promise<Statement> {
  const answers = { column: amountColumn ? [...column, `amount=${amountColumn}`] : column, sheet };
  const file = await readTables(path, STATEMENT_SHAPE, answers);
  if (sheet.length === 0) assertSheetsBelong(file);

  const lines: StatementLine[] = [];
  const faults: string[] = [];
  const summaries: SheetSummary[] = [];
  for (const table of file.tables) {
    const reader = new SheetReader(table);
    for await (const row of table.rows()) {
      try {
        const line = reader.lineIn(row);
        if (line) lines.push(line);
      } catch (error) {
        const fault = `${rowName(placeOf(file, table, row.number))}: ${messageOf(error)}`;
        if (faults.push(fault) === MAX_FAULTS) throw refuseRows(faults);
      }
    }
    summaries.push(reader.summary);
  }
  if (faults.length > 0) throw refuseRows(faults);
  if (lines.length === 0) throw new Error('The file has a header, and no waybill under it');
  return { lines, summary: summarizeFile(file, summaries) };
}
