import type { Order } from '@sanad/contracts';
import { fractionOf } from '@sanad/money';

/** The fields of an order that its amounts follow from. */
export type Priced = Pick<
  Order,
  | 'channel'
  | 'total'
  | 'subtotal'
  | 'shipping_cost'
  | 'cod_fee'
  | 'tax'
  | 'tax_percent'
  | 'discounts'
  | 'lines'
> &
  Partial<Pick<Order, 'options'>>;

/** One line or charge. Amounts are in minor units, and the rate is in basis points. */
export interface Part {
  /** Before discounts and VAT. */
  price: number;
  net: number;
  vat: number;
  rate: number;
}

export const BASIS_POINTS = 10_000;

export const rateOf = (percent: string | null): number | null =>
  percent ? Math.max(0, Math.round(Number(percent) * 100)) : null;

export const percentOf = (rate: number): string => (rate / 100).toFixed(2);

export const vatOn = (net: number, rate: number): number => fractionOf(net, rate, BASIS_POINTS);

export const withoutVat = (gross: number, rate: number): number =>
  fractionOf(gross, BASIS_POINTS, BASIS_POINTS + rate);

export const grossOf = ({ net, vat }: Pick<Part, 'net' | 'vat'>): number => net + vat;
