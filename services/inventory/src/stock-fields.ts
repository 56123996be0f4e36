import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { Instant } from '@sanad/contracts';
import { IsId, Maybe, Problem } from '@sanad/http';
import { parseRangeEnd } from '@sanad/time';
import { Matches } from 'class-validator';

export const MAX_UNITS = 1_000_000;

export const ITEM = /^[^\p{C}\s](?:[^\p{C}]{0,98}[^\p{C}\s])?$/u;
export const ITEM_RULE = 'must be an id of 1 to 100 characters, as a string, with no space at either end';

export const isWhole = (value: unknown, least: number, most: number): value is number =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most;

export const IsItem = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, description: '`PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own' }),
    Matches(ITEM, { message: `$property ${ITEM_RULE}` }),
  );

export const IsLocation = (): PropertyDecorator => IsId('A branch, or a place that was added to the store');

export class PlaceFilter {
  @Maybe(IsItem()) item?: string;
  @Maybe(IsLocation()) location?: string;
}

export const AS_OF = "An RFC 3339 time, or a day of the store's, which means its end";

export function asOf(text: string, zone: string): Instant {
  const end = parseRangeEnd(text, zone);
  if (end) return new Date(Date.parse(end) - 1).toISOString();
  const message = 'as_of must be a day such as 2026-01-31, or an RFC 3339 time (in a URL, write + as %2B)';
  throw Problem.invalid({ field: 'as_of', message });
}
