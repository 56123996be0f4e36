import type { Instant } from '@sanad/contracts';
import { IsId, IsItem, OptionalField, Problem } from '@sanad/http';
import { parseRangeEnd } from '@sanad/time';

export const isWhole = (value: unknown, least: number, most: number): value is number =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most;

export const IsLocation = (): PropertyDecorator => IsId('A branch, or a place that was added to the store');

export class PlaceFilter {
  @OptionalField(IsItem()) item?: string;
  @OptionalField(IsLocation()) location?: string;
}

export const AS_OF = "An RFC 3339 time, or a day of the store's, which means its end";

export function asOf(text: string, zone: string): Instant {
  const end = parseRangeEnd(text, zone);
  if (end) return new Date(Date.parse(end) - 1).toISOString();
  throw Problem.of('stock_date_invalid', { field: 'as_of' });
}
