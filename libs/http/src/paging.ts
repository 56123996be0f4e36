import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsInt, IsString, Max, Min } from 'class-validator';
import { Optional } from './fields';
import { Problem } from './problem';

export function IsLimit(maximum: number): PropertyDecorator {
  const rule = { message: `limit must be a whole number from 1 to ${maximum}` };
  return applyDecorators(
    ApiPropertyOptional({ type: 'integer', minimum: 1, maximum, default: 50 }),
    Type(() => Number),
    IsInt(rule),
    Min(1, rule),
    Max(maximum, rule),
  );
}

export class PageQuery {
  @IsLimit(200) limit = 50;

  @ApiPropertyOptional({ description: 'The `next_cursor` of the page before' })
  @Optional()
  @IsString()
  cursor?: string;
}

export interface Page<T> {
  data: T[];
  next_cursor: string | null;
}

export const toCursor = (place: string): string => Buffer.from(place).toString('base64url');

export const badCursor = (): Problem => Problem.invalidField('cursor', 'was not given out by this list');

/** The position that a cursor holds, or null for the first page. `shape` keeps anything else away from SQL. */
export function fromCursor(cursor: string | undefined, shape: RegExp): string | null {
  if (!cursor) return null;
  const place = Buffer.from(cursor, 'base64url').toString();
  if (!shape.test(place)) throw badCursor();
  return place;
}

/** Makes a page of rows fetched with a limit of `limit + 1`. */
export function toPage<Row>(rows: Row[], limit: number, placeOf: (row: Row) => string): Page<Row>;
export function toPage<Row, T>(
  rows: Row[],
  limit: number,
  placeOf: (row: Row) => string,
  show: (row: Row) => T,
): Page<T>;
export function toPage<Row>(
  rows: Row[],
  limit: number,
  placeOf: (row: Row) => string,
  show = (row: Row): unknown => row,
): Page<unknown> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { data: rows.slice(0, limit).map(show), next_cursor: last ? toCursor(placeOf(last)) : null };
}
