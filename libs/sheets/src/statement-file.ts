import {
  assertReadable,
  gistOf,
  parseDecimal,
  readTable,
  type Table,
  type TableRow,
  type TableShape,
} from '@sanad/tabular';
import { messageOf } from '@sanad/telemetry';
import { isStatusHeader, wasDelivered } from './statement-status';
import { RunningTotals } from './statement-totals';
import { isWording, MAX_FAULTS, NOTHING_YET, refuseRows, WAYBILL_HEADERS, waybillOf } from './waybill-cells';

const inRiyals = (headers: string[]): string[] =>
  headers.flatMap((header) => ['', ' sar', ' sr', ' ر.س', ' ريال'].map((unit) => header + unit));

/** In order of preference: the amount that was collected, before the amount that was to be collected. */
const HEADERS = {
  waybill: WAYBILL_HEADERS,
  amount: inRiyals([
    ...['cod amount collected', 'cod collected amount', 'cod collected'],
    ...['collected amount', 'amount collected'],
    ...['collected', 'المبلغ المحصل', 'مبلغ التحصيل', 'قيمة التحصيل', 'التحصيل', 'المحصل'],
    ...['cod amount', 'cod value', 'cod', 'cash on delivery'],
    ...['مبلغ الدفع عند الاستلام', 'الدفع عند الاستلام'],
    ...['amount', 'المبلغ'],
  ]),
  // What is left after the carrier's fees, which would make every line look short.
  net: inRiyals([
    ...['net', 'net amount', 'net payable', 'remitted', 'remitted amount', 'paid amount'],
    ...['الصافي', 'صافي المبلغ', 'المبلغ الصافي', 'المبلغ المحول'],
  ]),
  currency: ['currency', 'cod currency', 'العملة'],
};

type Column = keyof typeof HEADERS;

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

type Amount = Pick<StatementLine, 'amount' | 'currency'>;

function currencyOf(text: string): string {
  if (RIYALS.test(gistOf(text)) || RIYALS.test(text)) return 'SAR';
  if (/^[a-z]{3}$/i.test(text)) return text.toUpperCase();
  throw new Error(`"${text}" is not a currency. Write its code, such as SAR`);
}

function parseAmount(cell: string, currency: string | undefined, decimalMark: '.' | null): Amount {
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
    [before, after, currency].flatMap((text) => (text ? currencyOf(text.trim()) : [])),
  );
  if (another) throw new Error(`it is in both ${unit ?? ''} and ${another}`);
  return { amount, currency: unit };
}

/** A blank or a dash means nothing collected only on a parcel that was not delivered. On any other, the amount may be missing. */
function amountIn(row: TableRow<Column>, table: Table<Column>, isDelivered: boolean): Amount {
  assertReadable(row, ['amount', 'currency']);
  const { amount: cell = '', currency } = row.cells;
  const name = table.cellName('amount', row.number);
  if (cell === '' || NOTHING_YET.test(cell)) {
    if (!isDelivered) return { amount: '0' };
    throw new Error(
      `the amount in cell ${name} is ${cell ? `"${cell}"` : 'blank'}. Write what was collected, or 0 if nothing was`,
    );
  }
  try {
    return parseAmount(cell, currency, table.decimalMark);
  } catch (error) {
    throw new Error(`${messageOf(error)} (cell ${name})`, { cause: error });
  }
}

/** Null for a total, a fee or a note. */
function lineIn(row: TableRow<Column>, table: Table<Column>, totals: RunningTotals): StatementLine | null {
  assertReadable(row, ['waybill']);
  const { waybill = '', amount = '' } = row.cells;
  const hasFigure = /\p{Nd}/u.test(amount);
  if (isWording(waybill)) {
    if (SUMMING_UP.test(waybill) || (!hasFigure && !row.faults?.amount)) return null;
    // A total under no word that says so.
    if (totals.hasSum(amountIn(row, table, true).amount)) return null;
    if (waybill) throw new Error(`"${waybill}" is not a waybill, and its amount is not a total`);
  }
  // A total beside the count of the rows.
  if (hasFigure && totals.hasCount(waybill) && totals.hasSum(amountIn(row, table, true).amount)) return null;
  const line = { row: row.number, waybill: waybillOf(waybill) };
  const isDelivered = wasDelivered(row.matched ?? []);
  return { ...line, ...amountIn(row, table, isDelivered), ...(!isDelivered && { delivered: false }) };
}

/** Throws, naming the rows at fault, unless all of it can be sent. */
export async function readStatement(file: string, amountColumn?: string): Promise<StatementLine[]> {
  const shape: TableShape<Column> = {
    headers: amountColumn ? { ...HEADERS, amount: [amountColumn], net: [] } : HEADERS,
    needs: [['waybill'], amountColumn ? ['amount'] : ['amount', 'net']],
    ranked: ['waybill', 'amount', 'net'],
    matches: isStatusHeader,
    maxRows: 50_000,
    maxBytes: 32 * 1_048_576,
  };
  const table = await readTable(file, shape);
  const { amount, net = '' } = table.headers;
  if (amount === undefined)
    throw new Error(
      `"${net}" may be what is left after the carrier's fees. If it is what was collected, name it as the amount column`,
    );

  const lines: StatementLine[] = [];
  const faults: string[] = [];
  const totals = new RunningTotals();
  for await (const row of table.rows()) {
    try {
      const line = lineIn(row, table, totals);
      if (line) {
        lines.push(line);
        totals.add(line);
      } else totals.startSubtotal();
    } catch (error) {
      if (faults.push(`Row ${row.number}: ${messageOf(error)}`) === MAX_FAULTS) break;
    }
  }
  if (faults.length > 0) throw refuseRows(faults);
  if (lines.length === 0) throw new Error('The file has a header, and no waybill under it');
  return lines;
}
