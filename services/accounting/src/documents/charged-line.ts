import type { Order, OrderLine } from '@sanad/contracts';
import { minorOf, shareOut, sumOf } from '@sanad/money';

export type Labels = Pick<OrderLine, 'item' | 'sku' | 'name'>;

/** What the customer is charged for one line, option or charge. Amounts are in minor units. */
export interface ChargedLine extends Labels {
  kind: string;
  line_id: string | null;
  quantity: number;
  vat_rate: string;
  net: number;
  vat: number;
}

type Amounts = Pick<ChargedLine, 'net' | 'vat'>;

export const grossOf = ({ net, vat }: Amounts): number => net + vat;

export const totalGross = (lines: Amounts[]): number => sumOf(lines.map(grossOf));

export const totalVat = (lines: Amounts[]): number => sumOf(lines.map(({ vat }) => vat));

export const isGoods = ({ kind }: ChargedLine): boolean => kind === 'goods';

/** As `shareOut`, for a sum of either sign. */
export const shareSigned = (minor: number, weights: number[]): number[] =>
  shareOut(Math.abs(minor), weights).map((share) => (minor < 0 ? 0 - share : share));

/** Null while the order's lines or its VAT are unknown. */
export function chargedLinesOf({ lines, options, charges }: Order): ChargedLine[] | null {
  if (!charges) return null;
  const ofLine = (kind: string, line: OrderLine): ChargedLine => ({
    kind,
    line_id: line.id,
    item: line.item,
    sku: line.sku,
    name: line.name,
    quantity: Number(line.fractional_quantity ?? line.quantity ?? 1),
    vat_rate: line.vat_rate ?? '',
    net: minorOf(line.net),
    vat: minorOf(line.vat),
  });
  return [
    ...lines.map((line) => ofLine('goods', line)),
    ...(options ?? []).map((option) => ofLine('option', option)),
    ...charges.map(({ kind, vat_rate, net, vat }) => ({
      kind,
      line_id: null,
      item: null,
      sku: null,
      name: null,
      quantity: kind === 'rounding' ? 0 : 1,
      vat_rate,
      net: minorOf(net),
      vat: minorOf(vat),
    })),
  ];
}
