import { OmitType } from '@nestjs/swagger';
import type { Instant } from '@sanad/contracts';
import { fromCursor, IsLimit, IsText, OptionalField, PageQuery, Problem } from '@sanad/http';
import { parseInstant, parseRangeEnd, RIYADH } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { StoreCopy } from './store-copy.entity';

export class PeriodQuery extends PageQuery {
  @OptionalField(IsText("At or after this RFC 3339 time, or on or after this day of the store's", 64))
  from?: string;
  @OptionalField(IsText("At or before this RFC 3339 time, or on or before this day of the store's", 64))
  to?: string;
}

/** For a list of short rows that an export reads whole. */
export class LongPeriodQuery extends OmitType(PeriodQuery, ['limit']) {
  @IsLimit(1_000) limit = 50;
}

/** `end` is the first instant after it. */
export async function periodOf(
  manager: EntityManager,
  storeId: string,
  { from, to }: PeriodQuery,
): Promise<{ start: Instant | null; end: Instant | null }> {
  if (!from && !to) return { start: null, end: null };
  const zone = (await manager.findOneBy(StoreCopy, { id: storeId }))?.timezone ?? RIYADH;
  const start = from ? (parseInstant(from, zone) ?? refuseTime('from')) : null;
  const end = to ? (parseRangeEnd(to, zone) ?? refuseTime('to')) : null;
  if (start && end && start >= end) throw Problem.of('period_reversed', { field: 'from' });
  return { start, end };
}

function refuseTime(field: string): never {
  throw Problem.of('time_unreadable', { field });
}

/** A row's place in a list that goes by time and id. */
export const placeOf = (at: Date, id: string): string => `${at.getTime()} ${id}`;

export function placeIn(cursor: string | undefined): { at: Date; id: string } | null {
  const [millis, id] = fromCursor(cursor, /^-?\d{1,14} [\w.-]{1,64}$/)?.split(' ') ?? [];
  return id ? { at: new Date(Number(millis)), id } : null;
}

/** The time and id that the next row of a list, oldest first, comes after. */
export function afterPlace(cursor: string | undefined, start: Instant | null): [Date | string, string] {
  const { at = start ?? '-infinity', id = '' } = placeIn(cursor) ?? {};
  return [at, id];
}
