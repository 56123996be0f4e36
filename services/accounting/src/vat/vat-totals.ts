import type { AccountingDocument } from '@sanad/contracts';
import { sumOf } from '@sanad/money';
import type { Day } from '@sanad/time';
import { grossOf } from '../documents/charged-line';
import { bookedLinesOf } from '../documents/differences';
import { SAR } from '../documents/exchange';

export const SUMS = ['documents', 'net', 'vat', 'net_sar', 'vat_sar', 'unconverted'] as const;

/** Amounts are in minor units, and a credit note's are negative. */
export type VatTotal = Record<(typeof SUMS)[number], number> & {
  currency: string;
  rate: string;
  category: string;
  is_adjustment: boolean;
};

/** A correction counts where the document that it takes back was counted. */
export const isAdjustment = ({ type, reason }: AccountingDocument): boolean =>
  (type === 'credit_note') !== (reason === 'correction');

/** Adds up the documents' lines by day, currency, rate and category. */
export function vatTotalsOf(documents: AccountingDocument[]): (VatTotal & { date: Day })[] {
  const totals = new Map<string, VatTotal & { date: Day }>();
  for (const document of documents) {
    const [{ date, reason }, is_adjustment, counted] = [
      document,
      isAdjustment(document),
      new Set<VatTotal>(),
    ];
    for (const line of bookedLinesOf(document)) {
      const { currency, vat_rate: rate, vat_category: category } = line;
      const key = [date, currency, rate, category, is_adjustment].join();
      const blank = { documents: 0, net: 0, vat: 0, net_sar: 0, vat_sar: 0, unconverted: 0 };
      const total = totals.get(key) ?? { date, currency, rate, category, is_adjustment, ...blank };
      totals.set(key, total);
      if (!counted.has(total) && reason !== 'correction') total.documents++;
      counted.add(total);
      total.net += line.net;
      total.vat += line.vat;
      total.net_sar += currency === SAR ? line.net : line.net_sar;
      total.vat_sar += currency === SAR ? line.vat : line.vat_sar;
      if (currency !== SAR && line.exchange_rate === null) total.unconverted += grossOf(line);
    }
  }
  return [...totals.values()];
}

const isOfSameRow = (a: VatTotal, b: VatTotal): boolean =>
  a.currency === b.currency &&
  a.rate === b.rate &&
  a.category === b.category &&
  a.is_adjustment === b.is_adjustment;

/** A period's totals as they were before some of its documents were posted. */
export const withoutTotals = (totals: VatTotal[], later: VatTotal[]): VatTotal[] =>
  totals.flatMap((total) => {
    const [left, ofRow] = [{ ...total }, later.filter((other) => isOfSameRow(total, other))];
    for (const name of SUMS) left[name] -= sumOf(ofRow.map((other) => other[name]));
    return ofRow.length > 0 && SUMS.every((name) => left[name] === 0) ? [] : left;
  });
