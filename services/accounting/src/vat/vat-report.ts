import type { Money } from '@sanad/contracts';
import { sumOf, toMoney } from '@sanad/money';
import { SAR } from '../documents/exchange';
import type { SUMS, VatTotal } from './vat-totals';

export interface NetAndVat {
  net: Money;
  vat: Money;
}

/** `net` and `vat` are the sales less the adjustments. */
export interface VatByRate extends NetAndVat {
  currency: string;
  rate: string;
  /** Invoices. */
  sales: NetAndVat;
  /** Credit notes, as positive amounts. */
  adjustments: NetAndVat;
  /** Null if some of it has no exchange rate. */
  in_sar: NetAndVat | null;
}

/** One row of the Saudi return's sales section. Its amounts are in SAR and without VAT. */
export interface VatReturnRow {
  category: 'standard' | 'zero_rated' | 'export';
  sales: Money;
  /** As a positive amount, which lowers the sales. */
  adjustments: Money;
  /** On the sales less the adjustments. */
  vat: Money;
}

const CATEGORIES: VatReturnRow['category'][] = ['standard', 'zero_rated', 'export'];

/** SAR first, and each currency's highest rate first. */
const compareTotals = (a: VatTotal, b: VatTotal): number =>
  Number(b.currency === SAR) - Number(a.currency === SAR) ||
  a.currency.localeCompare(b.currency) ||
  Number(b.rate) - Number(a.rate) ||
  b.category.localeCompare(a.category);

/** Some of a period's totals. */
export class VatSums {
  constructor(readonly totals: VatTotal[]) {}

  get sales(): VatSums {
    return new VatSums(this.totals.filter(({ is_adjustment }) => !is_adjustment));
  }

  get adjustments(): VatSums {
    return new VatSums(this.totals.filter(({ is_adjustment }) => is_adjustment));
  }

  get isConverted(): boolean {
    return this.of('unconverted') === 0;
  }

  of(name: (typeof SUMS)[number]): number {
    return sumOf(this.totals.map((total) => total[name]));
  }

  groupedBy(...fields: ('currency' | 'rate' | 'category')[]): [VatTotal, VatSums][] {
    const sorted = this.totals.toSorted(compareTotals);
    const isLike = (a: VatTotal) => (b: VatTotal) => fields.every((field) => a[field] === b[field]);
    return sorted
      .filter((total, at) => sorted.findIndex(isLike(total)) === at)
      .map((total) => [total, new VatSums(sorted.filter(isLike(total)))]);
  }
}

const inSar = (minor: number): Money => toMoney({ minor, currency: SAR });

export const vatByRate = (period: VatSums): VatByRate[] =>
  period.groupedBy('currency', 'rate').map(([{ currency, rate }, sums]) => {
    const show = (part: VatSums, sign = 1): NetAndVat => ({
      net: toMoney({ minor: sign * part.of('net'), currency }),
      vat: toMoney({ minor: sign * part.of('vat'), currency }),
    });
    return {
      currency,
      rate,
      ...show(sums),
      sales: show(sums.sales),
      adjustments: show(sums.adjustments, -1),
      in_sar: sums.isConverted ? { net: inSar(sums.of('net_sar')), vat: inSar(sums.of('vat_sar')) } : null,
    };
  });

export const vatReturnOf = ({ totals }: VatSums): VatReturnRow[] =>
  CATEGORIES.map((category) => {
    const sums = new VatSums(totals.filter((total) => total.category === category));
    return {
      category,
      sales: inSar(sums.sales.of('net_sar')),
      adjustments: inSar(-sums.adjustments.of('net_sar')),
      vat: inSar(sums.of('vat_sar')),
    };
  });
