import type { AccountingDocument, DocumentLine } from '@sanad/contracts';
import { minorOf, sumOf, toMoney } from '@sanad/money';
import { type ChargedLine, grossOf, shareSigned, totalGross, totalVat } from './charged-line';
import { SAR, toHalalas } from './exchange';

/** A document's line in minor units. It is negative on a credit note. */
export interface BookedLine extends ChargedLine {
  currency: string;
  exchange_rate: string | null;
  vat_category: string;
  net_sar: number;
  vat_sar: number;
}

export type Basis = Pick<BookedLine, 'currency' | 'exchange_rate'>;

const AMOUNTS = ['net', 'vat', 'net_sar', 'vat_sar'] as const;

/** Finer than any scale weighs. */
const QUANTITY_DECIMALS = 6;

const basisKey = ({ currency, exchange_rate }: BookedLine): string => `${currency} ${exchange_rate ?? ''}`;
const rateKey = (line: BookedLine): string => `${basisKey(line)} ${line.vat_rate} ${line.vat_category}`;
const lineKey = (line: BookedLine): string => `${rateKey(line)} ${line.kind} ${line.line_id ?? ''}`;

function groupBy(lines: BookedLine[], keyOf: (line: BookedLine) => string): BookedLine[][] {
  const groups = new Map<string, BookedLine[]>();
  for (const line of lines) {
    const key = keyOf(line);
    const group = groups.get(key);
    if (group) group.push(line);
    else groups.set(key, [line]);
  }
  return [...groups.values()];
}

/** The running totals are converted, so that the lines add up in SAR to what the order's payment comes to. */
export function toBookedLines(lines: ChargedLine[], basis: Basis, isExport: boolean): BookedLine[] {
  const { currency, exchange_rate } = basis;
  const inSar = (minor: number): number =>
    exchange_rate === null ? 0 : toHalalas(minor, currency, exchange_rate);
  let [gross, vat] = [0, 0];
  return lines.map((line) => {
    const vat_sar = inSar(vat + line.vat) - inSar(vat);
    const net_sar = inSar(gross + grossOf(line)) - inSar(gross) - vat_sar;
    [gross, vat] = [gross + grossOf(line), vat + line.vat];
    const vat_category = Number(line.vat_rate) > 0 ? 'standard' : isExport ? 'export' : 'zero_rated';
    // On Node 20, a literal that starts with a spread and adds fields is a hundred times slower.
    return Object.assign({}, line, basis, { vat_category, net_sar, vat_sar } as const);
  });
}

export function bookedLinesOf({ type, lines, exchange_rate }: AccountingDocument): BookedLine[] {
  const sign = type === 'invoice' ? 1 : -1;
  return lines.map((line) => ({
    kind: line.kind,
    line_id: line.line_id,
    item: line.item,
    sku: line.sku,
    name: line.name,
    vat_rate: line.vat_rate,
    vat_category: line.vat_category,
    exchange_rate,
    currency: line.net.currency,
    quantity: sign * Number(line.quantity),
    net: sign * minorOf(line.net),
    vat: sign * minorOf(line.vat),
    net_sar: sign * minorOf(line.net_sar),
    vat_sar: sign * minorOf(line.vat_sar),
  }));
}

/** `sign` is −1 for a credit note, whose amounts are shown as positive. */
export function showLine(line: BookedLine, sign: number): DocumentLine {
  const { kind, line_id, item, sku, name, vat_rate, vat_category, currency, exchange_rate } = line;
  const inSar = (minor: number) =>
    exchange_rate === null ? null : toMoney({ minor: sign * minor, currency: SAR });
  return {
    ...{ kind, line_id, item, sku, name },
    quantity: String(Math.max(0, sign * line.quantity)),
    ...{ vat_rate, vat_category },
    net: toMoney({ minor: sign * line.net, currency }),
    vat: toMoney({ minor: sign * line.vat, currency }),
    gross: toMoney({ minor: sign * grossOf(line), currency }),
    net_sar: inSar(line.net_sar),
    vat_sar: inSar(line.vat_sar),
  };
}

function subtract(wanted: BookedLine[], booked: BookedLine[]): BookedLine[] {
  const differences = new Map(wanted.map((line) => [lineKey(line), { ...line }]));
  for (const line of booked) {
    const key = lineKey(line);
    const difference = differences.get(key) ?? {
      ...line,
      quantity: 0,
      net: 0,
      vat: 0,
      net_sar: 0,
      vat_sar: 0,
    };
    difference.quantity = Number((difference.quantity - line.quantity).toFixed(QUANTITY_DECIMALS));
    for (const amount of AMOUNTS) difference[amount] -= line[amount];
    differences.set(key, difference);
  }
  // Only a free line is booked for its quantity alone. For any other, that would be a document with no value.
  const priced = new Set(booked.filter((line) => grossOf(line) !== 0).map(lineKey));
  return [...differences.values()].filter(
    (line) => line.net !== 0 || line.vat !== 0 || (line.quantity !== 0 && !priced.has(lineKey(line))),
  );
}

const directionOf = (lines: BookedLine[]): number => Math.sign(totalGross(lines) || totalVat(lines));

/**
 * Lines of one rate that move in opposite directions are set against each other. That happens when a refund turns out
 * to have been for another line, which changes nothing that the customer pays and so is worth no document.
 */
function netOut(lines: BookedLine[]): BookedLine[] {
  const direction = directionOf(lines);
  if (direction === 0) return [];
  const kept = lines.filter((line) => directionOf([line]) !== -direction);
  if (kept.length === lines.length) return lines;
  const weights = kept.map((line) => Math.abs(grossOf(line)));
  const netted = kept.map((line) => ({ ...line }));
  for (const amount of AMOUNTS) {
    const shares = shareSigned(sumOf(lines.map((line) => line[amount])), weights);
    for (const [at, line] of netted.entries()) line[amount] = shares[at] ?? 0;
  }
  return netted;
}

/** The lines of an invoice and of a credit note. Either may be empty. */
export interface Difference {
  invoiced: BookedLine[];
  credited: BookedLine[];
}

function divide(lines: BookedLine[]): Difference {
  const isRounding = ({ kind }: BookedLine): boolean => kind === 'rounding';
  const isAdded = (line: BookedLine): boolean => line.quantity > 0 && grossOf(line) >= 0;
  const difference: Difference = { invoiced: lines.filter(isAdded), credited: [] };
  const { invoiced, credited } = difference;
  for (const ofRate of groupBy(
    lines.filter((line) => !isAdded(line) && !isRounding(line)),
    rateKey,
  ))
    (directionOf(ofRate) > 0 ? invoiced : credited).push(...netOut(ofRate));
  // A rounding goes with the lines that it rounds, unless it outweighs them.
  for (const rounding of lines.filter(isRounding)) {
    const host = [invoiced, credited].find(
      (side) => side.length > 0 && Math.abs(totalGross(side)) >= Math.abs(grossOf(rounding)),
    );
    (host ?? (directionOf([rounding]) > 0 ? invoiced : credited)).push(rounding);
  }
  return difference;
}

/** What takes the books from `booked` to `wanted`. A document has one currency and one exchange rate, so there is one for each. */
export const differencesBetween = (wanted: BookedLine[], booked: BookedLine[]): Difference[] =>
  groupBy(subtract(wanted, booked), basisKey).map(divide);
