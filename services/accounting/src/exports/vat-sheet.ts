import type { Cell } from '@sanad/tabular';
import { SAR } from '../documents/exchange';
import type { VatSums } from '../vat/vat-report';
import { minorFigure } from './cells';

const sumHeaders = (what: string): string[] => [
  `${what} before VAT`,
  `VAT on ${what.toLowerCase()}`,
  `${what} with VAT`,
];

const HEADER = [
  ...[
    'Currency',
    'VAT rate',
    'Orders',
    ...sumHeaders('Sales'),
    'Refund count',
    ...sumHeaders('Refunds'),
    'VAT due',
  ],
  ...['Category', 'Sales before VAT in SAR', 'Refunds before VAT in SAR', 'VAT due in SAR'],
];

/** The columns for refunds hold every credit note. The orders whose VAT is unknown have a row with only their number and total. */
export function vatRows(
  period: VatSums,
  unknown: { currency: string | null; count: number; total: string | null }[],
): Cell[][] {
  const known = period
    .groupedBy('currency', 'rate', 'category')
    .map(([{ currency, rate, category }, sums]): Cell[] => {
      const parts = (part: VatSums, sign: number): Cell[] => [
        part.of('documents'),
        ...[part.of('net'), part.of('vat'), part.of('net') + part.of('vat')].map((minor) =>
          minorFigure(sign * minor, currency),
        ),
      ];
      const inSar = [sums.sales.of('net_sar'), -sums.adjustments.of('net_sar'), sums.of('vat_sar')];
      return [
        ...[
          currency,
          rate,
          ...parts(sums.sales, 1),
          ...parts(sums.adjustments, -1),
          minorFigure(sums.of('vat'), currency),
        ],
        ...[category, ...inSar.map((minor) => (sums.isConverted ? minorFigure(minor, SAR) : null))],
      ];
    });
  const unknownRows = unknown.map(({ currency, count, total }) => {
    const cells: Cell[] = [
      currency,
      'unknown',
      count,
      null,
      null,
      total === null ? null : { decimal: total },
    ];
    return HEADER.map((_name, at) => cells[at] ?? null);
  });
  return [HEADER, ...known, ...unknownRows];
}
